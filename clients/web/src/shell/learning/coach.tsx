import { useEffect, useState } from "preact/hooks";
import { Button, Tappable } from "../../kit/Button";
import type { Course } from "../../kit/learning/lessons";
import { Sheet } from "../../kit/Sheet";
import { useScene } from "../../kit/Stage";
import type { View } from "../../protocol/types";
import { loadCourse } from "../gameModules";
import { useLoaded } from "../loading";
import { progressAt, type Progress } from "./progress";
import { text } from "./text";

/** In a guided game: the opening sheet, the notice of the moment, and the lessons left to read. */
export function useCoach(view: View) {
  const { code, game, status } = view.table;
  const [progress, setProgress] = useState(() => progressAt(code).read());
  const isOn = progress && !progress.isSkipped && view.you !== null && status !== "lobby";
  const course = useLoaded("course", isOn ? game : "", loadCourse).value;
  if (!isOn || !course) return { unread: [] };

  const note = (change: Partial<Progress>) => {
    progressAt(code).write({ ...progress, ...change });
    setProgress({ ...progress, ...change });
  };
  const skip = () => note({ isSkipped: true });
  const begin = () => note({ hasBegun: true });
  const read = (id: string) => note({ read: [...progress.read, id] });
  const lessons = course.lessons.filter(({ id }) => !progress.read.includes(id));
  const unread = lessons.map(({ id }) => id);
  if (progress.hasBegun)
    return { unread, notice: <Lesson lessons={lessons} view={view} onRead={read} onSkip={skip} /> };

  const actions = (
    <>
      <Button onClick={skip}>{text.coach.skip}</Button>
      <Button look="main" onClick={begin}>
        {text.coach.begin}
      </Button>
    </>
  );
  const sheet = (
    <Sheet title={text.coach.title} onClose={begin} actions={actions}>
      {course.goal.map((paragraph) => (
        <p key={paragraph}>{paragraph}</p>
      ))}
      <p class="soft">{text.coach.aboutHints}</p>
    </Sheet>
  );
  return { unread, sheet };
}

interface LessonProps {
  lessons: Course["lessons"];
  view: View;
  onRead: (id: string) => void;
  onSkip: () => void;
}

function Lesson({ lessons, view, onRead, onSkip }: LessonProps) {
  const scene = useScene() ?? "";
  const lesson = lessons.find(
    ({ scenes, when }) => scenes.includes(scene) && (!when || when(view)),
  );
  useEffect(() => {
    const things = lesson?.rings ? [...document.querySelectorAll(lesson.rings)] : [];
    for (const thing of things) thing.toggleAttribute("data-taught", true);
    return () => things.forEach((thing) => thing.removeAttribute("data-taught"));
  }, [lesson, view]);
  useEffect(() => {
    document.querySelector("main [data-taught]")?.scrollIntoView({ block: "nearest" });
  }, [lesson]);
  if (!lesson) return null;
  return (
    <div key={lesson.id} class="notice lesson">
      <p>{lesson.words}</p>
      <div>
        <Tappable class="button next" onClick={() => onRead(lesson.id)}>
          {text.coach.next}
        </Tappable>
        <Button look="quiet" onClick={onSkip}>
          {text.coach.skip}
        </Button>
      </div>
    </div>
  );
}
