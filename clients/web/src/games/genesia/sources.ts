import type { MotifName } from "./art/motifs";
import type { Score } from "./view.generated";

/** Where points come from, in the order in which the final score counts them. */
export const SOURCES: readonly [Exclude<keyof Score, "total">, MotifName][] = [
  ["cards", "scroll"],
  ["inventions", "lamp"],
  ["war", "swords"],
  ["regions", "map"],
  ["abroad", "globe"],
  ["objective", "target"],
];
