import type { Gaps } from "../gaps";
import { useMyth } from "../myth";
import { text } from "../text";
import { WordChip } from "./WordCard";

export function Passage({ passage, gaps }: { passage: string; gaps: Gaps }) {
  const { lore } = useMyth();
  return (
    <p class="nw-passage" lang={lore.language}>
      {lore.split(passage, gaps).map((part) => {
        if (typeof part === "string") return part;
        const word = gaps[part];
        return word ? (
          <WordChip key={`${part}${word}`} word={lore.word(word)} />
        ) : (
          <span key={part} class="nw-gap" role="img" aria-label={text.gap(part)}>
            {part + 1}
          </span>
        );
      })}
    </p>
  );
}
