import { createContext, type ComponentType } from "preact";
import type { ScreenProps } from "../../kit/game";
import type { Offer, SeatInfo, Values } from "../../protocol/types";
import type { Layout, Mark } from "./fields/layout";
import { Declarations } from "./fields/widgets";
import type { Move } from "./move/useMove";

type PartProps = ScreenProps & {
  move: { offer: Offer | undefined; values: Values; choose: Move["choose"] };
};

/** What a game's `screen.js` may supply. The generic screen does the rest. */
export interface Parts {
  /** The whole screen. */
  Screen?: ComponentType<PartProps>;
  /** In place of the public view's fields. */
  Board?: ComponentType<PartProps>;
  /** What is drawn on a card. */
  Face?: ComponentType<{ id: string; faces: unknown }>;
}

/** What a card, a square or a fact needs, wherever it is drawn. */
export interface Surroundings {
  seats: readonly SeatInfo[];
  /** The seat whose view this is. */
  me?: number | undefined;
  faces: unknown;
  parts: Parts;
  declared: Declarations;
  marks: readonly Mark[];
  /** What is drawn beside each player. */
  seatFacts: Layout["seats"];
  /** Whether the value of a field that was not declared is a card. */
  isCard: (value: unknown) => value is string;
  /** The address of a file in the game's `screen/` folder. */
  pictureAt: (name: string) => string;
  move?: Move;
}

export const SurroundingsContext = createContext<Surroundings>({
  seats: [],
  faces: {},
  parts: {},
  declared: new Declarations(),
  marks: [],
  seatFacts: [],
  isCard: (value): value is string => typeof value === "string",
  pictureAt: (name) => name,
});
