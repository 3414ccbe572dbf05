import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { Button, Tappable } from "../../kit/Button";
import type { Course } from "../../kit/learning/lessons";
import { Sheet } from "../../kit/Sheet";
import { useScene } from "../../kit/Stage";
import type { View } from "../../protocol/types";
import { loadCourse } from "../gameModules";
import { useLoaded } from "../loading";
import type { useHints } from "./hints";
import { progressAt, type Progress } from "./progress";
import { text } from "./text";

type Hint = ReturnType<typeof useHints>;

/** In a guided game: the opening sheet, the notice of the moment, and the lessons left to read. */
export function useCoach(view: View, hint: Hint) {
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
  if (progress.hasBegun) {
    const notice = <Lesson lessons={lessons} view={view} hint={hint} onRead={read} onSkip={skip} />;
    return { unread, notice };
  }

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
  hint: Hint;
  onRead: (id: string) => void;
  onSkip: () => void;
}

/** The lesson that is due, or the hint. A hint hides only the lessons of the scene it was asked in. */
function Lesson({ lessons, view, hint, onRead, onSkip }: LessonProps) {
  const scene = useScene() ?? "";
  const due = lessons.find(({ scenes, when }) => scenes.includes(scene) && (!when || when(view)));
  const lastScene = useRef(scene);
  const askedIn = useMemo(() => hint.action && lastScene.current, [hint.action]);
  lastScene.current = scene;
  const lesson = askedIn !== undefined && due?.scenes.includes(askedIn) ? undefined : due;
  useEffect(() => {
    const things = lesson?.rings ? [...document.querySelectorAll(lesson.rings)] : [];
    for (const thing of things) thing.toggleAttribute("data-taught", true);
    return () => things.forEach((thing) => thing.removeAttribute("data-taught"));
  }, [lesson, view]);
  useEffect(() => {
    document.querySelector("main [data-taught]")?.scrollIntoView({ block: "nearest" });
  }, [lesson]);
  if (!lesson) return <>{hint.notice}</>;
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
