import type { ComponentChildren } from "preact";
import { isMuted, SeatName } from "../../../kit/Seat";
import { isBlank } from "../../../kit/wording";
import { useMyth } from "../myth";
import { text } from "../text";
import type { StoryView } from "../view.generated";
import { Paragraphs } from "./Paragraphs";
import { Omen } from "./Power";
import { WordChip } from "./WordCard";

/** What a player wrote, or why there is nothing to read. */
export function Telling({ words, teller }: { words: string | null; teller?: number | null }) {
  const { game, table } = useMyth();
  const { spoken } = game;
  if (words && isMuted(table, teller)) return <p class="nw-prose soft">{text.story.muted}</p>;
  if (words && !isBlank(words))
    return (
      <div class="nw-prose nw-telling">
        <Paragraphs written={words} />
      </div>
    );
  const excuse =
    words === null ? text.story.speaking : spoken ? text.story.aloud : text.story.silent;
  return <p class="nw-prose soft">{excuse}</p>;
}

export function Teller({ story: { teller } }: { story: StoryView }) {
  const { table } = useMyth();
  return teller === null ? null : <SeatName seat={table.seats[teller]} />;
}

/** The winner's last word, once the game is over. */
export function LastWords() {
  const { game } = useMyth();
  if (game.phase !== "over") return null;
  return (
    <article class="nw-page stack">
      <h3>{text.chronicle.ending}</h3>
      {game.ending === null ? (
        <p class="nw-prose soft">{text.story.noEnding}</p>
      ) : (
        <Telling words={game.ending} />
      )}
    </article>
  );
}

interface StoryCardProps {
  story: StoryView;
  note?: string | false;
  /** A button that covers the card, when it can be chosen. */
  children?: ComponentChildren;
}

export function StoryCard({ story, note, children }: StoryCardProps) {
  const { lore, you } = useMyth();
  const tag = story.teller === you?.seat ? text.story.yours : note;
  return (
    <li class="nw-story">
      <div class="nw-story-head">
        <Teller story={story} />
        {tag && <span class="tag">{tag}</span>}
        <span class="nw-story-words">
          {story.words.map((word) => (
            <WordChip key={word} word={lore.word(word)} />
          ))}
        </span>
      </div>
      <Telling words={story.text} teller={story.teller} />
      {children}
      <Omen words={story.words} />
    </li>
  );
}

/** The latest first, so that a new one appears without scrolling. */
export function StoriesSoFar() {
  const { stories } = useMyth().game;
  if (stories.length === 0) return null;
  return (
    <ul class="stack hide-while-typing" aria-label={text.story.soFar}>
      {[...stories].reverse().map((story) => (
        <StoryCard key={story.teller} story={story} />
      ))}
    </ul>
  );
}
