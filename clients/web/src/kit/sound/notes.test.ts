import { expect, test } from "vitest";
import { inTurn, tune } from "./notes";

const beep = (hz: number, seconds = 0.25) => [{ hz, seconds }];

test("a tune's notes follow one another from its start", () => {
  const notes = tune([1, 2, 3], 0.5, { seconds: 1, at: 1 });
  expect(notes.map(({ hz, at }) => [hz, at])).toEqual([
    [1, 1],
    [2, 1.5],
    [3, 2],
  ]);
});

test("a burst of news is heard as its last three different sounds, one after another", () => {
  const notes = inTurn([beep(1), beep(2), beep(2), beep(3, 5), beep(4)]);
  expect(notes.map(({ hz, at }) => [hz, at])).toEqual([
    [2, 0],
    [3, 0.25],
    [4, 0.7],
  ]);
});
