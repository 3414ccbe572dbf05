import { createContext } from "preact";
import { useContext, useEffect } from "preact/hooks";
import type { View } from "../protocol/types";
import { useAfter } from "./motion";

/**
 * How a game's screen is being shown:
 *
 * - `played`, to a seat;
 * - `watched`, to a spectator, who may tap but need not;
 * - `unattended`, to a room, with nobody at the controls;
 * - `replayed`, as it stood at record `seq`. Its drafts last until the next step.
 */
export type Showing =
  { mode: "played" | "watched" | "unattended" } | { mode: "replayed"; seq: number };

export const ShowingContext = createContext<Showing>({ mode: "played" });

export const useShowing = () => useContext(ShowingContext);

/** Whether the stage has an action bar. Without one, nothing may wait for a button there. */
export function useHasActions(): boolean {
  const { mode } = useShowing();
  return mode === "played" || mode === "watched";
}

/** In a replay a moment belongs to the record that brought it, and is over by the next. */
export function isBygone(showing: Showing, seq: number | undefined): boolean {
  return showing.mode === "replayed" && seq !== showing.seq;
}

/** In the replay of a finished game, what every seat saw at the record shown. */
export interface OpenHands {
  /** Those that have arrived. There are none unless `isOpen`. */
  views: readonly View[];
  isOpen: boolean;
  setOpen: (isOpen: boolean) => void;
  want: (isWanted: boolean) => void;
}

export const OpenHandsContext = createContext<OpenHands | undefined>(undefined);

/** Fetches every seat's view while its caller is shown. Undefined where they are still secret. */
export function useOpenHands(): OpenHands | undefined {
  const hands = useContext(OpenHandsContext);
  const want = hands?.want;
  useEffect(() => {
    want?.(true);
    return () => want?.(false);
  }, [want]);
  return hands;
}

const MOMENT_MS = 6000;

/** Ends the moment that calls it after a while, when no player is there to dismiss it. */
export function usePassing(onDone: () => void, afterMs = MOMENT_MS): void {
  const { mode } = useShowing();
  useAfter(afterMs, mode === "played" || mode === "replayed" ? undefined : mode, onDone);
}
