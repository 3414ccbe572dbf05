import { createContext } from "preact";
import { useContext, useLayoutEffect } from "preact/hooks";
import type { Action, Offer, Values } from "../../protocol/types";

/** The move that a hint suggests, for as long as it can be made. */
export const HintContext = createContext<Action | undefined>(undefined);

/** Which moves, such as resigning, are never suggested while they are optional. */
export type Seldom = (offer: Offer) => boolean;

export const SeldomContext = createContext<(isSeldom: Seldom) => void>(() => undefined);

/** Tells the Hint button, which is drawn outside the game's screen. */
export function useSeldom(isSeldom: Seldom): void {
  const tell = useContext(SeldomContext);
  useLayoutEffect(() => tell(isSeldom), [tell, isSeldom]);
}

/** Calls `choose` with each hint, to make its choices as a player would. It must send nothing. */
export function useHint(choose: (action: Action) => void): void {
  const action = useContext(HintContext);
  useLayoutEffect(() => {
    if (action) choose(action);
    // Only a new hint may overrule what the player has chosen since.
    // eslint-disable-next-line react-hooks/exhaustive-deps
  }, [action]);
}

/** Whether every field of any of `moves` is as the hint has it. Lists may be in any order. */
export function useIsHinted(moves: readonly Values[]): boolean {
  const action = useContext(HintContext);
  if (!action) return false;
  const plain = (value: Values[string]) => JSON.stringify([value].flat().sort());
  return moves.some((move) =>
    Object.entries(move).every(([name, value]) => plain(value) === plain(action[name])),
  );
}
