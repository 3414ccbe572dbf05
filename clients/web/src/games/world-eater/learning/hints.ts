import type { Action } from "../../../protocol/types";
import { NOTHING, type Choice } from "../plans/plan";

interface Fields {
  type: string;
  unit: string;
  card: string;
  target?: string;
  planet: string;
  to: number;
}

/** The half-made choice from which one tap makes a hinted move. */
export function choiceFor(action: Action): Choice {
  const { type, unit, card, target, planet, to } = action as unknown as Fields;
  const choices: Partial<Record<string, Choice>> = {
    move: { kind: "walk", to },
    move_and_end: { kind: "walk", to },
    march: { kind: "march", to },
    retreat: { kind: "retreat", to },
    attack: { kind: "card", card, target },
    cast: { kind: "card", card, target },
    discard: { kind: "card", card },
    summon: { kind: "summon", card, to },
    dismiss: { kind: "summon" },
    begin_summoning: { kind: "ritual" },
    travel: { kind: "travel", planet },
    fly: { kind: "fly", planet, to },
    blow: { kind: "unit", unit },
  };
  return choices[type] ?? NOTHING;
}
