import { createContext, type ComponentChildren } from "preact";
import { AbsenceContext, type Absence } from "../../kit/Seat";
import type { SeatInfo, TableView } from "../../protocol/types";

/** The players who are connected, or undefined where that is not known. */
export type Connected = readonly number[] | undefined;

export const ConnectedContext = createContext<Connected>(undefined);

export const isAway = (seat: SeatInfo, connected: Connected) =>
  !seat.bot && connected !== undefined && !connected.includes(seat.player);

interface PresenceProps {
  table: TableView;
  connected?: Connected;
  children: ComponentChildren;
}

/** Tells every seat mark and list inside it who is at the table. */
export function Presence({ table, connected, children }: PresenceProps) {
  const absences = new Map<string, Absence>();
  const absenceOf = (seat: SeatInfo) =>
    seat.stand_in ? "standIn" : isAway(seat, connected) ? "away" : undefined;
  for (const seat of table.status === "finished" ? [] : table.seats) {
    const absence = absenceOf(seat);
    // A mark knows only its colour, which seats at a very large table share.
    const alike = table.seats.filter(({ colour }) => colour === seat.colour);
    if (absence && alike.every((each) => absenceOf(each) === absence)) {
      absences.set(seat.colour, absence);
    }
  }
  return (
    <ConnectedContext.Provider value={connected}>
      <AbsenceContext.Provider value={absences}>{children}</AbsenceContext.Provider>
    </ConnectedContext.Provider>
  );
}
