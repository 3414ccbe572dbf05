import type { GameView, News, Offer, Values } from "../protocol/types";

/** Answer an offer. Resolves to whether the move was stored; the shell shows any refusal. */
export type Act = (offer: Offer, values?: Values) => Promise<boolean>;

/**
 * All that a game's screen is given. A game is a folder `games/<game id>/` of modules that each
 * export a component by default and load on need:
 *
 * - `screen.tsx` takes these props, from the deal on;
 * - `guide.tsx` says how to play;
 * - `cover.tsx` is a light picture for the home page and the lobby;
 * - `learning/course.ts` exports a guided game instead: see `learning/lessons.ts`;
 * - `storybook.tsx` sets a finished game as a document to read, print or save.
 *
 * `summary.ts` exports a function instead, which says why a game ended as it did: see `Outcome`.
 *
 * The same screen serves players, spectators, the TV and replays: see `showing.ts`.
 */
export interface ScreenProps<Public = unknown, Own = unknown, Pack = unknown, Faces = unknown> {
  view: GameView<Public, Own>;
  /** The table's content pack as JSON, if it has one. */
  pack: Pack;
  /** What the game's rules add to the pack, such as card text made from effects. */
  faces: Faces;
  /** What this viewer has heard, oldest first. */
  news: readonly News[];
  act: Act;
}

/** A storybook is saved as it is first rendered, so it has no controls and no state. */
export type StorybookProps<Public = unknown, Pack = unknown, Faces = unknown> = Pick<
  ScreenProps<Public, unknown, Pack, Faces>,
  "view" | "pack" | "faces"
>;

/** What a game's `summary.ts` makes of a finished game. It is given `StorybookProps`. */
export interface Outcome {
  /** Why it ended as it did, in a sentence or two. */
  why: string;
  /** Where points come from. Each score has a part for each. */
  sources?: string[];
  /** The best first. Without these, the result's own `scores` are shown. */
  scores?: { name: string; colour: string; total: number; parts?: number[] }[];
}
