import { fieldsAfter, optionsOf } from "../../protocol/offers";
import type { Offer } from "../../protocol/types";

/** The word in each of a passage's two gaps. */
export type Gaps = readonly [string | null, string | null];

export const EMPTY_GAPS: Gaps = [null, null];

export const wordsIn = (gaps: Gaps) => gaps.filter((word) => word !== null);

/** A tap takes a placed word out, or fills the first free gap, or else replaces the second. */
export function afterTap([first, second]: Gaps, word: string): Gaps {
  if (word === first) return [null, second];
  if (word === second) return [first, null];
  return first === null ? [word, second] : [first, word];
}

/** Whether the offer has a pair that agrees with the gaps filled so far. */
export function isOffered(offer: Offer, [first, second]: Gaps): boolean {
  const chooser = offer.choose.first;
  return optionsOf(chooser).some(
    (word) =>
      (first === null || word === first) &&
      (second === null || optionsOf(fieldsAfter(chooser, word).second).includes(second)),
  );
}

/** A passage as its runs of text and, between them, the index of each gap. */
export function splitPassage(passage: string): (string | number)[] {
  return passage.split(/\{([12])\}/).map((part, place) => (place % 2 ? Number(part) - 1 : part));
}
