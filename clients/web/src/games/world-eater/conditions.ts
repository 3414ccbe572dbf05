import type { UnitView } from "./view.generated";

const CONDITIONS = ["poison", "shield", "fury", "snared", "exposed"] as const;

export function conditionsOf(unit: UnitView) {
  return CONDITIONS.filter((condition) => Boolean(unit[condition]));
}
