import type { ComponentChildren } from "preact";
import { optionsOf } from "../../../protocol/offers";
import type { Chooser } from "../../../protocol/types";
import type { Battle, Unit } from "../battle";
import type { Marks } from "../board/marks";
import type { Course } from "../board/StarMap";

/** A move in the making. It is kept as a draft, so it holds only plain data. */
export type Choice =
  | { kind: "none" }
  | { kind: "unit"; unit: string }
  | { kind: "card"; card: string; target?: string }
  | { kind: "walk"; to: number }
  | { kind: "march"; to?: number }
  | { kind: "retreat"; to?: number }
  | { kind: "summon"; card?: string; to?: number }
  | { kind: "travel"; planet?: string }
  | { kind: "fly"; planet?: string; to?: number }
  | { kind: "ritual" };

export type ChoiceOf<Kind extends Choice["kind"]> = Extract<Choice, { kind: Kind }>;

export const NOTHING: Choice = { kind: "none" };

/** All that a plan is made from. */
export interface Desk {
  battle: Battle;
  choose: (choice: Choice) => void;
  cancel: () => void;
  /** Shows what is on a square of the planet in view. */
  study: (square: number) => void;
}

export type TurnDesk = Desk & { actor: Unit };

/** What the field shows and asks for at one step of a move. */
export interface Plan {
  scene: string;
  status: string;
  actions?: ComponentChildren;
  marks?: Marks;
  /** Shows this planet rather than the active unit's. */
  planet?: string;
  /** Shows the star map instead of a planet. */
  course?: Course;
  /** Takes the place of the news, under the board. */
  note?: ComponentChildren;
  hint?: string;
  /** Lies over the board. */
  overlay?: ComponentChildren;
}

export const squaresIn = (chooser: Chooser | undefined) => optionsOf(chooser).map(Number);
export const idsIn = (chooser: Chooser | undefined) => optionsOf(chooser).map(String);
