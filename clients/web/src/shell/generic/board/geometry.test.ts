import { expect, test } from "vitest";
import type { BoardWidget } from "../fields/widgets";
import { cellToward, columnName, geometryOf } from "./geometry";

const board = (more: Partial<BoardWidget>): BoardWidget => ({
  ...{ kind: "Board", grid: "square", pieces: {}, turns: [] },
  ...{ chequered: true, coordinates: true, upward: false },
  ...more,
});
const rows = (...lengths: number[]) => lengths.map((length) => Array<null>(length).fill(null));

test.each([
  [false, 0, "a1 b1 a2 b2"],
  [true, 0, "a2 b2 a1 b1"],
  [true, 180, "b1 a1 b2 a2"],
  [false, 90, "a2 a1 b2 b1"],
])("with upward %s and a turn of %i, cells are read as %s", (upward, turn, names) => {
  const { cells } = geometryOf(rows(2, 2), board({ upward }), turn);
  expect(cells.map(({ name }) => name).join(" ")).toBe(names);
});

test.each([
  ["hex", rows(4, 4, 4)],
  ["hex-rhombus", rows(4, 4, 4)],
  ["hex-centred", rows(3, 4, 3)],
] as const)("on a %s board, a middle cell touches six of other shades", (grid, value) => {
  const { cells } = geometryOf(value, board({ grid }));
  const middle = cells.find(({ name }) => name === "b2");
  const near = cells.filter(
    ({ x, y }) => middle && Math.round(Math.hypot(x - middle.x, y - middle.y)) === 100,
  );
  expect(near.filter(({ shade }) => shade !== middle?.shade)).toHaveLength(6);
});

test("arrow keys step over a gap and stop at the edge, and 0 is a piece", () => {
  const { cells } = geometryOf([[0, false, null]], board({}));
  const [first, last] = cells;
  expect(first?.holds).toEqual([0]);
  expect(first && cellToward(cells, first, [1, 0])?.name).toBe("c1");
  expect(last && cellToward(cells, last, [1, 0])).toBeUndefined();
});

test("columns are named as the server names them", () => {
  expect([0, 25, 26].map(columnName)).toEqual(["a", "z", "aa"]);
});
