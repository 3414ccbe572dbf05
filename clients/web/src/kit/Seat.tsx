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

export function SeatMark({ colour }: { colour: string }) {
  return (
    <svg class="seat-mark" viewBox="0 0 24 24" aria-hidden="true">
      <path d={seatShape(colour)} style={{ fill: seatColour(colour) }} />
    </svg>
  );
}

export function SeatName({ seat }: { seat: SeatInfo | undefined }) {
  if (!seat) return null;
  return (
    <span class="seat-name">
      <SeatMark colour={seat.colour} />
      <bdi>{seat.name}</bdi>
    </span>
  );
}

/** A seat's name, ready to go into a sentence. */
export function nameOf(table: TableView, seat: number): string {
  return isolated(table.seats[seat]?.name ?? "");
}

export function awaitedNames(table: TableView): string[] {
  return table.waiting.map((seat) => nameOf(table, seat));
}
