/** Where each cell of a board lies. A cell is `SIDE` wide. */

import type { Option } from "../../../protocol/types";
import { isList } from "../fields/conventions";
import type { BoardWidget } from "../fields/widgets";

export const SIDE = 100;
const HEX_RADIUS = SIDE / Math.sqrt(3);
const LETTERS = "abcdefghijklmnopqrstuvwxyz";

export interface Cell {
  row: number;
  column: number;
  name: string;
  /** The ids of its pieces, from the lowest. */
  holds: Option[];
  /** Its centre. */
  x: number;
  y: number;
  /** For chequering: 0 or 1, or on hexes up to 2. */
  shade: number;
}

export interface Geometry {
  cells: Cell[];
  width: number;
  height: number;
  /** A cell's corners around its centre, as an SVG polygon's points. */
  outline: string;
}

/** The same as `cell_name` in `engine/widgets.py` gives. */
export const columnName = (column: number) =>
  LETTERS.charAt(column % LETTERS.length).repeat(1 + Math.floor(column / LETTERS.length));

/** How many half cells a row is set in by. */
function inset(grid: BoardWidget["grid"], row: number, length: number): number {
  if (grid === "hex") return row % 2;
  if (grid === "hex-rhombus") return row;
  return grid === "hex-centred" ? -length : 0;
}

function turned(x: number, y: number, degrees: number): [number, number] {
  return degrees > 0 ? turned(-y, x, degrees - 90) : [x, y];
}

const isPiece = (value: unknown): value is Option =>
  typeof value === "number" || (typeof value === "string" && value !== "");

export function geometryOf(rows: unknown, { grid, upward }: BoardWidget, turn = 0): Geometry {
  const isHex = grid !== "square";
  const [rowHeight, halfHeight] = isHex ? [1.5 * HEX_RADIUS, HEX_RADIUS] : [SIDE, SIDE / 2];
  const cells = (isList(rows) ? rows : []).flatMap((values, row) =>
    (isList(values) ? values : []).flatMap((value, column, { length }): Cell[] => {
      if (value === false) return [];
      const halves = 2 * column + inset(grid, row, length);
      const [x, y] = turned((halves * SIDE) / 2, row * rowHeight * (upward ? -1 : 1), turn);
      const shade = isHex ? ((halves % 3) + 3) % 3 : (row + column + Number(upward)) % 2;
      const name = `${columnName(column)}${row + 1}`;
      return [{ row, column, name, holds: [value].flat().filter(isPiece), x, y, shade }];
    }),
  );
  const span = (values: number[], half: number) =>
    values.length ? [Math.min(...values) - half, Math.max(...values) + half] : [0, SIDE];
  const [left = 0, right = 0] = span(
    cells.map(({ x }) => x),
    SIDE / 2,
  );
  const [top = 0, bottom = 0] = span(
    cells.map(({ y }) => y),
    halfHeight,
  );
  const [w, h] = [SIDE / 2, HEX_RADIUS];
  const corners = isHex
    ? [0, -h, w, -h / 2, w, h / 2, 0, h, -w, h / 2, -w, -h / 2]
    : [-w, -w, w, -w, w, w, -w, w];
  return {
    // In reading order as the board is turned, which is the order that a screen reader follows.
    cells: cells
      .map((cell) => ({ ...cell, x: cell.x - left, y: cell.y - top }))
      .sort((one, other) => one.y - other.y || one.x - other.x),
    width: right - left,
    height: bottom - top,
    outline: corners.map((length) => length.toFixed(1)).join(" "),
  };
}

/** The nearest cell in a direction, such as (0, -1) for up. Left and right keep to the row. */
export function cellToward(
  cells: readonly Cell[],
  from: Cell,
  [dx, dy]: readonly [number, number],
) {
  const ahead = (cell: Cell) => (cell.x - from.x) * dx + (cell.y - from.y) * dy;
  const aside = (cell: Cell) => Math.abs((cell.x - from.x) * dy + (cell.y - from.y) * dx);
  // Of the two hexes above or below, take the one that keeps the column's letter.
  const cost = (cell: Cell) => ahead(cell) + 2 * aside(cell) + Number(cell.column !== from.column);
  return cells
    .filter((cell) => ahead(cell) > 1 && (dx === 0 || aside(cell) < 1))
    .sort((one, other) => cost(one) - cost(other))[0];
}
