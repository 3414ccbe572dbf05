import { text } from "./text";
import type { PublicView } from "./view.generated";

/** How long the Guard has to break the summoning, and what stands in the way. */
export function alarmOf(
  { summoning, phase, units }: Pick<PublicView, "summoning" | "phase" | "units">,
  { id, name }: { id: string; name: string },
): string | undefined {
  const { turn, turns } = summoning;
  if (turn === 0 || phase === "over") return undefined;
  if (turn === turns) return text.ritual.arriving(turn, turns);
  const shield = units[id]?.shield ?? 0;
  const urging = turn === turns - 1 ? text.ritual.lastChance : text.ritual.alarm;
  return [urging(turn, turns, name), ...(shield > 0 ? [text.ritual.shield(shield)] : [])].join(" ");
}

/** What the mastermind should do on a planet that holds no artifact. */
export function errandOf(
  { race, boss }: Pick<PublicView, "race" | "boss">,
  planet: string,
): string {
  if (race.unclaimed === 0) return text.turn.prepare;
  return planet === boss.planet ? text.turn.setOut : text.turn.leave;
}
