import { expect, test } from "vitest";
import type { TableView } from "../../protocol/types";
import { verdictOf } from "./verdict";

const ended = (names: string[], result: object) =>
  verdictOf({ seats: names.map((name) => ({ name })), result } as unknown as TableView);

test("a ranked solo game gives its rank, and has no winner", () => {
  expect(ended(["Otter"], { winners: [0], rank: "Wanderer" })).toEqual({
    verdict: "Otter earns the rank of Wanderer",
    winners: [],
  });
});

test("any other game is won by its winners", () => {
  expect(ended(["Otter"], { winners: [0] }).verdict).toBe("Otter wins");
  expect(ended(["Otter", "Heron"], { winners: [1], rank: "Elder" })).toEqual({
    verdict: "Heron wins",
    winners: [1],
  });
});
