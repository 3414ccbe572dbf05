import type { PublicView } from "./view.generated";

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

/** Two words, swapped if that takes an abstract one out of a gap that needs something solid. */
export function fitted(
  gaps: Gaps,
  solid: readonly number[],
  isAbstract: (word: string) => boolean,
): Gaps {
  const [first, second] = gaps;
  if (first === null || second === null) return gaps;
  const misfits = (words: string[]) =>
    words.filter((word, place) => solid.includes(place + 1) && isAbstract(word)).length;
  return misfits([second, first]) < misfits([first, second]) ? [second, first] : gaps;
}

/** Why no story can use the words placed so far, if none can. */
export function whyClosed(
  game: Pick<PublicView, "closed" | "closed_reasons">,
  gaps: Gaps,
): string | undefined {
  const isPlaced = (words: string[]) => words.every((word) => gaps.includes(word));
  return game.closed_reasons.find(([key]) => game.closed[key]?.some(isPlaced))?.[1];
}
