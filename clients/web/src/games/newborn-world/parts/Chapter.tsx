import { SeatName } from "../../../kit/Seat";
import { isBlank } from "../../../kit/wording";
import { useMyth } from "../myth";
import type { ChapterView } from "../view.generated";
import { Passage } from "./Passage";
import { Telling } from "./Story";

/** An event as it came true. */
export function TrueStory({ chapter }: { chapter: ChapterView }) {
  const { table, lore } = useMyth();
  return (
    <>
      <h3>{lore.event(chapter.event).title}</h3>
      <Passage passage={chapter.passage} gaps={chapter.story.words} />
      <blockquote class="nw-quote">
        <SeatName seat={table.seats[chapter.story.teller]} />
        <Telling words={chapter.story.text} />
      </blockquote>
    </>
  );
}

/** What an Apex did to the world. */
export function Changes({ chapter }: { chapter: ChapterView }) {
  const { lore } = useMyth();
  if (!chapter.apex) return null;
  const changes = lore.apex(chapter.apex).changes.filter(({ id }) => chapter.changes.includes(id));
  return (
    <>
      {changes.map((change) => (
        <p key={change.id} class="nw-law">
          {change.text}
        </p>
      ))}
      {!isBlank(chapter.embellishment) && (
        <blockquote class="nw-quote">
          <Telling words={chapter.embellishment} />
        </blockquote>
      )}
    </>
  );
}
