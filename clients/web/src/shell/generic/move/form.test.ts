import { expect, test } from "vitest";
import type { Fields, Values } from "../../../protocol/types";
import { Declarations, type Widget } from "../fields/widgets";
import { afterTap, fieldFor, followUp, formOf, isReady } from "./form";
import { cellTarget } from "./targets";

const CELL: Widget = { kind: "Cell", of: "", mark: "last" };
const declared = new Declarations({ board: { kind: "Board" } as Widget, from: CELL, to: CELL });
const shown = new Set(["a1", "a2", "b1", "b2"].map((cell) => cellTarget("board", cell)));
const ROUTE: Fields = {
  from: {
    one: ["a1", "b1"],
    then: {
      a1: { to: { one: ["a2"] } },
      b1: { to: { one: ["a2", "b2"], then: { b2: { into: { one: ["q", "n"] } } } } },
    },
  },
};

function tapped(cells: string, choose = ROUTE, draft: Values = {}) {
  const offer = { type: "move", label: "Move", choose };
  let form = formOf(offer, draft, declared, shown);
  for (const target of cells.split(" ").map((cell) => cellTarget("board", cell))) {
    const field = fieldFor(form, target);
    if (field) draft = { ...draft, ...afterTap(form, field, target, true) };
    form = formOf(offer, draft, declared, shown);
  }
  return form;
}

test("a piece with one place to go waits for the second tap", () => {
  expect(isReady(tapped("a1"))).toBe(false);
  expect(isReady(tapped("a1 a2"))).toBe(true);
});

test("tapping a piece again puts it down, and tapping another picks that up", () => {
  expect(tapped("a1 a1").values.from).toBeUndefined();
  expect(tapped("a1 b1").values).toEqual({ from: "b1", to: undefined });
});

test("a hinted move is followed by tapping it, and another piece does not inherit its end", () => {
  const hint = { from: "a1", to: "a2" };
  expect(isReady(tapped("a1", ROUTE, hint))).toBe(false);
  expect(isReady(tapped("a1 a2", ROUTE, hint))).toBe(true);
  expect(isReady(tapped("b1", ROUTE, hint))).toBe(false);
});

test("a further choice is asked only where there is one", () => {
  expect(followUp(tapped("b1 a2"))).toBeUndefined();
  expect(followUp(tapped("b1 b2"))?.name).toBe("into");
  expect(isReady(tapped("b1 b2"))).toBe(false);
});

test("a single cell, or a number after the cells, waits for the button", () => {
  expect(isReady(tapped("a1", { to: { one: ["a1"] } }))).toBe(false);
  expect(isReady(tapped("a1 a2", { ...ROUTE, troops: { min: 1, max: 3 } }))).toBe(false);
});
