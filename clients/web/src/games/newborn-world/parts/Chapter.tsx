import { isBlank } from "../../../kit/wording";
import { useMyth } from "../myth";
import { text } from "../text";
import type { ChapterView } from "../view.generated";
import { Passage } from "./Passage";
import { Teller, Telling } from "./Story";

/** An event as it came true. */
export function TrueStory({ chapter }: { chapter: ChapterView }) {
  const { lore } = useMyth();
  return (
    <>
      <h3 lang={lore.language}>{lore.event(chapter.event).title}</h3>
      <Passage passage={chapter.passage} gaps={chapter.story.words} />
      {chapter.story.teller === null ? (
        <p class="nw-prose soft">{text.story.untold}</p>
      ) : (
        <blockquote class="nw-quote">
          <Teller story={chapter.story} />
          <Telling words={chapter.story.text} teller={chapter.story.teller} />
        </blockquote>
      )}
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
