import type { PlanetFace } from "../view.generated";

/** A square's side in the board's units, which on a phone are about a pixel each. */
export const SIDE = 44;

export function cornerOf({ columns }: PlanetFace, square: number): [x: number, y: number] {
  return [(square % columns) * SIDE, Math.floor(square / columns) * SIDE];
}

export function centreOf(planet: PlanetFace, square: number): [x: number, y: number] {
  const [x, y] = cornerOf(planet, square);
  return [x + SIDE / 2, y + SIDE / 2];
}

export const at = ([x, y]: readonly [number, number]) => `translate(${x} ${y})`;

export function squaresOf({ columns, rows }: PlanetFace): number[] {
  return Array.from({ length: columns * rows }, (_, square) => square);
}

const ARROWS: Partial<Record<string, [across: number, down: number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** Where an arrow key leads, stopping at the edges. Undefined for any other key. */
export function squareAfterKey({ columns, rows }: PlanetFace, square: number, key: string) {
  const arrow = ARROWS[key];
  if (!arrow) return undefined;
  const within = (place: number, count: number) => Math.min(count - 1, Math.max(0, place));
  const row = within(Math.floor(square / columns) + arrow[1], rows);
  return row * columns + within((square % columns) + arrow[0], columns);
}
