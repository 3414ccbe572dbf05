import type { Action } from "../../../protocol/types";
import type { Choice } from "../turns/turn";

/** The half-made choice from which one tap makes a hinted move. */
export function choiceFor(action: Action): Choice {
  const { card, from, to, region, clans, regions } = action as Choice & { region?: string };
  switch (action.type) {
    case "war":
    case "peace":
      return { doing: action.type };
    case "recruit":
      return { doing: "recruit", to: region, clans };
    case "move":
      return { doing: "move", from, to, clans };
    case "play":
      return region ? { doing: "aim", card, to: region } : {};
    default:
      return { from, to, clans, regions };
  }
}
