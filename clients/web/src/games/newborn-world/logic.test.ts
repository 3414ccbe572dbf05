import { describe, expect, test } from "vitest";
import type { Offer } from "../../protocol/types";
import { afterTap, isOffered, splitPassage } from "./gaps";
import { momentsOf, nextMoment } from "./moments";
import { lostTies } from "./verdict";
import type { ChapterView } from "./view.generated";

const chapter = (god: string | null) => ({ god, apex: god ? null : "apex" }) as ChapterView;

describe("gaps", () => {
  test("a tap fills the first free gap, empties its own, or replaces the second", () => {
    expect(afterTap([null, "b"], "a")).toEqual(["a", "b"]);
    expect(afterTap(["a", "b"], "a")).toEqual([null, "b"]);
    expect(afterTap(["a", "b"], "c")).toEqual(["a", "c"]);
  });

  test("only what the offer lists can be placed", () => {
    const first = { one: ["a"], then: { a: { second: { one: ["b"] } } } };
    const offer: Offer = { type: "tell", label: "", choose: { first } };
    expect(isOffered(offer, ["a", null])).toBe(true);
    expect(isOffered(offer, [null, "b"])).toBe(true);
    expect(isOffered(offer, ["b", null])).toBe(false);
    expect(isOffered(offer, ["a", "c"])).toBe(false);
  });

  test("a passage may have its second gap first", () => {
    expect(splitPassage("The {2} ate the {1}.")).toEqual(["The ", 1, " ate the ", 0, "."]);
  });
});

describe("moments", () => {
  test("an Apex has an outcome only once it is decided", () => {
    const chronicle = [chapter("time"), chapter(null)];
    expect(momentsOf({ chronicle, phase: "embellish" }).at(-1)?.kind).toBe("ascent");
    expect(momentsOf({ chronicle, phase: "select" }).map(({ kind }) => kind)).toEqual([
      "agenda",
      "ascent",
      "ascent",
      "outcome",
    ]);
  });

  test("a browser that has seen none is not shown the whole game again", () => {
    expect(nextMoment(1, 0, true)).toBe(0);
    expect(nextMoment(9, 0, true)).toBe(7);
    expect(nextMoment(9, 0, false)).toBe(8);
  });

  test("a spectator has no agenda to see", () => {
    expect(nextMoment(1, 0, false)).toBe(1);
  });
});

test("each lost tie names the latest god that told the agendas apart", () => {
  const standings = [["a", "d"], ["b", "d"], ["a", "c"], ["d"], ["b", "d"]].map((met) => ({
    agenda: "",
    met,
  }));
  const chronicle = ["b", "a", "c", "b", null, "d"].map(chapter);
  expect(lostTies({ standings, chronicle, winners: [1, 4] })).toEqual([
    { seat: 0, god: "b" },
    { seat: 2, god: "d" },
  ]);
});
