import type { TableView } from "../protocol/types";
import { say } from "./language";
import { awaitedNames } from "./Seat";
import { listed } from "./wording";

/** Why each of some things cannot be chosen, as a view gives it. `*` stands for all the others. */
export type Reasons = Readonly<Partial<Record<string, string>>>;

export function reasonFor(reasons: Reasons | undefined, thing: string | number) {
  return reasons?.[thing] ?? reasons?.["*"];
}

const text = {
  over: say("The game is over."),
  notNow: (names: string[]) =>
    say("It is not your turn. Waiting for {names}.", { names: listed(names) }),
};

/** Why a seat can do nothing now: the game's own `rule` if it gives one, or else whose turn it is. */
export function whyIdle(table: TableView, rule: string | null | undefined): string {
  return table.result ? text.over : (rule ?? text.notNow(awaitedNames(table)));
}
