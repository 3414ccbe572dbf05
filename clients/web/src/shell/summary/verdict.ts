import { nameOf } from "../../kit/Seat";
import { text as shared } from "../../kit/text";
import type { TableView } from "../../protocol/types";
import { isAbandoned } from "../table/controls";
import { text } from "./text";

/** How a game ended, and who won it. A solo game that ends with a rank is not won or lost. */
export function verdictOf(table: TableView): { verdict: string; winners: number[] } {
  const { winners = [], rank } = (table.result ?? {}) as { winners?: number[]; rank?: unknown };
  if (isAbandoned(table)) return { verdict: shared.halt.abandoned, winners: [] };
  if (table.seats.length === 1 && typeof rank === "string")
    return { verdict: text.ranked(nameOf(table, 0), rank), winners: [] };
  return { verdict: shared.generic.won(winners.map((seat) => nameOf(table, seat))), winners };
}
