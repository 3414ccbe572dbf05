import { Tappable, type TappableProps } from "../../../kit/Button";
import { Icon, type IconName } from "../../../kit/Icon";
import { CorruptionSigil, Sigil } from "../art/Sigil";
import type { Word } from "../lore";
import { useMyth } from "../myth";
import { text } from "../text";

interface WordCardProps extends TappableProps {
  word: Word;
  /** Shown on the card's corner while it is chosen: an icon, or the number of its gap. */
  mark?: IconName | number | false;
}

/** A pack's own words may be twice as long as ours. */
function lengthOf(word: string) {
  const longestPart = Math.max(...word.split(/[ -]/).map((part) => part.length));
  if (longestPart > 14) return "very";
  return longestPart > 11 || word.length > 14 ? "rather" : undefined;
}

export function WordCard({ word, mark, ...rest }: WordCardProps) {
  return (
    <Tappable
      class={`nw-card nw-${word.element}`}
      aria-label={text.word(word.text, word.element)}
      aria-pressed={!!mark}
      {...rest}
    >
      <Sigil element={word.element} />
      <b dir="auto" lang={useMyth().lore.language} data-long={lengthOf(word.text)}>
        {word.text}
      </b>{" "}
      <small>{text.elements[word.element]}</small>
      {mark && (
        <span class="nw-mark" data-gap={typeof mark === "number" ? mark : undefined}>
          {typeof mark === "string" && <Icon name={mark} />}
        </span>
      )}
    </Tappable>
  );
}

export function CorruptionCard({ blocked }: Pick<TappableProps, "blocked">) {
  return (
    <Tappable class="nw-card nw-corruption" blocked={blocked}>
      <CorruptionSigil />
      <b>{text.corruption.name}</b>
    </Tappable>
  );
}

/** A word in running text. */
export function WordChip({ word }: { word: Word }) {
  return (
    <b class={`nw-chip nw-${word.element}`} lang={useMyth().lore.language}>
      <Sigil element={word.element} />
      {word.text}
    </b>
  );
}
