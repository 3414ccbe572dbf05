import type { Battle } from "./battle";
import type { CardView, TargetView } from "./view.generated";

const KILL = 10_000;

/** A rough worth, used only to suggest a target or a card. */
export function worthOf({ target, impacts }: TargetView): number {
  const own = impacts.filter(({ unit }) => unit === target);
  return (
    impacts.length + own.reduce((sum, { amount, lethal }) => sum + (lethal ? KILL : amount), 0)
  );
}

/** The favoured unit if the card can be aimed at it, or else the one on whom it does most. */
export function bestTarget({ targets }: CardView, favoured?: string): TargetView | undefined {
  return (
    targets.find(({ target }) => target === favoured) ??
    targets.toSorted((a, b) => worthOf(b) - worthOf(a))[0]
  );
}

/** Whether I hold magic that would do something now. */
export function hasSpell({ cards }: Battle): boolean {
  return cards.some(({ power, futile }) => power !== null && !futile);
}

export function damageTo({ target, impacts }: TargetView): number | undefined {
  return impacts.find(({ kind, unit }) => kind === "damage" && unit === target)?.amount;
}
