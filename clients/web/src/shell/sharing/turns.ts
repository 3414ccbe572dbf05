import type { Connection } from "../../protocol/connection";
import type { SeatInfo, View } from "../../protocol/types";
import { owesMove } from "../alerts/calls";
import { control } from "../table/controls";

/** One of the people who share this device. */
export interface Sharer {
  token: string;
  connection: Connection;
  view: View;
  place: number;
  seat: SeatInfo;
  owes: "answer" | "move" | undefined;
}

/** Undefined until the connection has brought a view, and once it has ended. */
export function sharerOf(token: string, connection: Connection): Sharer | undefined {
  const view = connection.view.value;
  const seat = view?.you && view.table.seats[view.you.seat];
  if (!view?.you || !seat || connection.ended.value) return undefined;
  // Only what the whole table knows: the cover that names this seat is there for all to see.
  const hasMove = owesMove(view);
  const owes = control(view, "agree") ? "answer" : hasMove ? "move" : undefined;
  const shown = { ...seat, name: seat.label ?? seat.name };
  return { token, connection, view, place: view.you.seat, seat: shown, owes };
}

/** Who should have the device next: answers come before moves, and both go round the table. */
export function nextOwing<S extends Pick<Sharer, "place" | "owes">>(sharers: S[], from = 0) {
  const inOrder = [...sharers].sort(
    (a, b) => Number(a.place < from) - Number(b.place < from) || a.place - b.place,
  );
  return inOrder.find(({ owes }) => owes === "answer") ?? inOrder.find(({ owes }) => owes);
}
