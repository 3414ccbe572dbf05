import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { SeatInfo, TableView } from "../protocol/types";
import { isolated } from "./wording";

/** Each colour has a shape of its own, so that nobody has to tell seats apart by colour. */
const SHAPES = {
  red: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18Z",
  blue: "M4 4h16v16H4Z",
  green: "M12 3 22 20H2Z",
  gold: "m12 2 3 6.5 7 1-5 5 1.2 7-6.2-3.4-6.2 3.4L7 14.5l-5-5 7-1Z",
  violet: "m12 2 10 10-10 10L2 12Z",
  teal: "M7 3.5h10l5 8.5-5 8.5H7L2 12Z",
  orange: "M8.5 3h7v5.5H21v7h-5.5V21h-7v-5.5H3v-7h5.5Z",
  pink: "M12 2c3 4 7.5 8 7.5 12.5a7.5 7.5 0 0 1-15 0C4.5 10 9 6 12 2Z",
};

export type Colour = keyof typeof SHAPES;
export const COLOURS = Object.keys(SHAPES) as Colour[];

const isNamed = (colour: string): colour is Colour => Object.hasOwn(SHAPES, colour);

/** A seat's colour as a CSS value. Other programs may sit down with any #rrggbb. */
export function seatColour(colour: string): string {
  return isNamed(colour) ? `var(--seat-${colour})` : colour;
}

/** A seat's shape as a path in a 24 × 24 box, for drawing on a board. */
export function seatShape(colour: string): string {
  const borrowed = COLOURS[parseInt(colour.slice(1), 16) % COLOURS.length];
  return SHAPES[isNamed(colour) ? colour : (borrowed ?? "red")];
}

/** Why a seat's person is not at it: they are not connected, or a bot plays for them. */
export type Absence = "away" | "standIn";

/** The seats whose person is absent, by colour. Every mark shows it, so no game needs to. */
export const AbsenceContext = createContext<ReadonlyMap<string, Absence>>(new Map());

const BADGES = {
  away: "M26 19.5A7.5 7.5 0 0 1 16.5 10 7.5 7.5 0 1 0 26 19.5Z",
  standIn: "M11.5 13.5h6V10h2v3.5h6v11h-14ZM14.5 17v4H17v-4ZM20 17v4h2.5v-4Z",
};

/** With `plain` it stands for a colour, and not for whoever has it. */
export function SeatMark({ colour, plain = false }: { colour: string; plain?: boolean }) {
  const absences = useContext(AbsenceContext);
  const absence = plain ? undefined : absences.get(colour);
  return (
    <svg class="seat-mark" viewBox="0 0 24 24" aria-hidden="true" data-absence={absence}>
      <path d={seatShape(colour)} style={{ fill: seatColour(colour) }} />
      {absence && <path class="absence" d={BADGES[absence]} />}
    </svg>
  );
}

export function SeatName({
  seat,
}: {
  seat: Pick<SeatInfo, "name" | "colour" | "label"> | undefined;
}) {
  if (!seat) return null;
  return (
    <span class="seat-name">
      <SeatMark colour={seat.colour} />
      <bdi translate={false}>{seat.label ?? seat.name}</bdi>
    </span>
  );
}

/** A seat's name, ready to go into a sentence. */
export function nameOf(table: TableView, seat: number): string {
  return isolated(table.seats[seat]?.label ?? table.seats[seat]?.name ?? "");
}

/** Whether what this seat wrote is hidden. The server hides only what it writes while muted. */
export const isMuted = ({ seats, host }: TableView, seat: number | null | undefined) =>
  typeof seat === "number" && seat !== host && seats[seat]?.muted === true;

export function awaitedNames(table: TableView): string[] {
  return table.waiting.map((seat) => nameOf(table, seat));
}
