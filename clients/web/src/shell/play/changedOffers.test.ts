import { expect, test } from "vitest";
import { ChangedOffers } from "./changedOffers";

const take = (step: number, terms: number) => ({
  type: "take",
  label: "Take",
  choose: {},
  prompt: step + terms * 2 ** 32,
});

test("only terms that were replaced under the finger hold a tap back, and only briefly", () => {
  const changed = new ChangedOffers();
  changed.see([take(1, 7)], 0);
  expect(changed.isTooFresh(take(1, 7), 1)).toBe(false);
  changed.see([take(1, 8)], 5000);
  changed.see([take(1, 8)], 5600);
  expect(changed.isTooFresh(take(1, 8), 5600)).toBe(true);
  expect(changed.isTooFresh(take(1, 8), 5800)).toBe(false);
  changed.see([take(2, 0)], 6000);
  expect(changed.isTooFresh(take(2, 0), 6001)).toBe(false);
});
