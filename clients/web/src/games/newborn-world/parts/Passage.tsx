import type { Gaps } from "../gaps";
import { useMyth } from "../myth";
import { text } from "../text";
import { WordChip } from "./WordCard";

/** An article such as “l’”, which must not end a line without its word. */
const ELIDED = /\p{L}+[’']$/u;

export function Passage({ passage, gaps }: { passage: string; gaps: Gaps }) {
  const { lore } = useMyth();
  const parts = lore.split(passage, gaps);
  return (
    <p class="nw-passage" lang={lore.language}>
      {parts.map((part, place) => {
        if (typeof part === "string")
          return place === parts.length - 1 ? part : part.replace(ELIDED, "");
        const word = gaps[part];
        return (
          <span key={part} class="nw-unbroken">
            {ELIDED.exec(String(parts[place - 1]))?.[0]}
            {word ? (
              <WordChip key={word} word={lore.word(word)} />
            ) : (
              <span class="nw-gap" role="img" aria-label={text.gap(part)}>
                {part + 1}
              </span>
            )}
          </span>
        );
      })}
    </p>
  );
}
