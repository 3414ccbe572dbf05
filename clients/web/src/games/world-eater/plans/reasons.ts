import { reasonFor } from "../../../kit/reasons";
import { toastWhenKnown } from "../../../kit/Toast";
import type { Battle } from "../battle";
import { chestAt, unitAt } from "../board/marks";
import { text } from "../text";

/** Why a square, a planet or a unit cannot be chosen for a purpose. Offline, nobody can say. */
async function whyNot(
  { you, idle, askForDetails }: Battle,
  purpose: string,
  thing: string | number,
) {
  if (!you || idle) return idle;
  const { unfit } = await askForDetails();
  return unfit ? reasonFor(unfit[purpose], thing) : text.unfit;
}

/** Says what the rules have to say against a choice. */
export function refuse(battle: Battle, purpose: string, thing: string | number): void {
  toastWhenKnown(whyNot(battle, purpose, thing), text.unfit);
}

/** Says why a card cannot be aimed at a unit. */
export function refuseTarget(battle: Battle, card: string, unit: string): void {
  const reason = battle.askForDetails().then(({ cards }) => {
    const misses = cards?.find((other) => other.card === card)?.misses;
    return reasonFor(misses, unit) ?? text.unfit;
  });
  toastWhenKnown(reason, text.unfit);
}

/** What to say of a tap on a square that does nothing: what is there, and why that is all. */
export async function remarkOn(battle: Battle, planet: string, square: number): Promise<string> {
  const { you, active, idle, barred } = battle;
  const unit = unitAt(battle, planet, square);
  const chest = chestAt(battle, planet, square);
  if (unit) {
    // Anyone else's unit is tapped only to read about it.
    if (unit.seat !== you?.seat) return "";
    const reason =
      unit.id === active?.id
        ? barred(chest ? "open" : "move")
        : await whyNot(battle, "unit", unit.id);
    return idle ?? reason ?? "";
  }
  if (battle.planet(planet).walls.includes(square)) return text.board.about.wall;
  const isAway = battle.isMine && planet !== active?.planet;
  const reason = isAway
    ? text.board.elsewhere
    : (barred("move") ?? (await whyNot(battle, "move", square)));
  return [chest && text.board.about[chest], reason].filter(Boolean).join(" ");
}
