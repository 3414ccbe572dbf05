import { expect, test } from "vitest";
import { accepts, fill, isComplete, toggled } from "./offers";
import type { Chooser, Offer, Value } from "./types";

const move: Offer = {
  type: "move",
  prompt: 41,
  label: "Move",
  choose: { to: { one: ["a", 2], then: { "2": { clans: { min: 1, max: 4 } } } } },
};

test.each<[Chooser, Value | undefined, boolean]>([
  [{ one: [0, 1] }, 0, true],
  [{ one: [0, 1] }, "0", false],
  [{ one: [0, 1] }, undefined, false],
  [{ some: ["a", "b"], min: 1, max: 2 }, ["b", "a"], true],
  [{ some: ["a", "b"], min: 1, max: 2 }, [], false],
  [{ some: ["a", "b"], min: 1, max: 2 }, ["a", "a"], false],
  [{ some: ["a", "b"], min: 1, max: 2 }, ["c"], false],
  [{ text: 2 }, "", true],
  [{ text: 2, min: 1 }, "", false],
  [{ text: 2 }, "\u{1f9a6}\u{1f9a6}", true],
  [{ text: 2 }, "abc", false],
  [{ min: -1, max: 4 }, -1, true],
  [{ min: -1, max: 4 }, 5, false],
  [{ min: -1, max: 4 }, 1.5, false],
])("%j given %j: %s", (chooser, value, isAccepted) => {
  expect(accepts(chooser, value)).toBe(isAccepted);
});

test("a choice can open further fields", () => {
  expect(isComplete(move, { to: "a" })).toBe(true);
  expect(isComplete(move, { to: 2 })).toBe(false);
  expect(isComplete(move, { to: 2, clans: 4 })).toBe(true);
});

test("an action cites its prompt and leaves out fields that are not on the way", () => {
  expect(fill(move, { to: "a", clans: 3 })).toStrictEqual({ type: "move", prompt: 41, to: "a" });
});

test("a tap adds or removes, and the earliest choice gives way", () => {
  expect(toggled(["a"], "b")).toEqual(["a", "b"]);
  expect(toggled(["a", "b"], "a")).toEqual(["b"]);
  expect(toggled(["a", "b"], "c", 2)).toEqual(["b", "c"]);
});
