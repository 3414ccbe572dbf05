import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { GameView, Option, SeatInfo } from "../../protocol/types";

/** One thing to explain, once. The first unread lesson that fits the moment is shown. */
export interface Lesson<Public, Own> {
  id: string;
  words: string;
  /** The `scene`s of the stage in which it may be shown. */
  scenes: readonly string[];
  when?: (view: GameView<Public, Own>) => unknown;
  /** A CSS selector for what it is about, which gets a ring. */
  rings?: string;
}

/** A guided game: what `games/<game id>/learning/course.ts` exports by default. */
export interface Course<Public = unknown, Own = unknown> {
  /** The settings that make the game short. */
  options: Record<string, Option>;
  /** In seat order: the learner, and the level of each bot. */
  seats: readonly ("learner" | NonNullable<SeatInfo["level"]>)[];
  /** How you win, in a few paragraphs. It comes before anything else. */
  goal: readonly string[];
  lessons: readonly Lesson<Public, Own>[];
}

/** The ids of the lessons still to be read. There are none outside a guided game. */
export const UnreadContext = createContext<readonly string[]>([]);

/** For a screen that shows something only to go with a lesson. */
export const useUnread = () => useContext(UnreadContext);
