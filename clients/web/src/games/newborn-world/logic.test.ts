import { describe, expect, test } from "vitest";
import { arrivalIn } from "./arrivals";
import { afterTap, fitted, whyClosed } from "./gaps";
import { splitPassage, type Grammar, type Noun } from "./grammar";
import type { Lore } from "./lore";
import { bookmarkAt, momentsOf, nextMoment, seenOf } from "./moments";
import { lostTies } from "./verdict";
import type { ChapterView } from "./view.generated";

const chapter = (god: string | null) => ({ god, apex: god ? null : "apex" }) as ChapterView;

describe("gaps", () => {
  test("a tap fills the first free gap, empties its own, or replaces the second", () => {
    expect(afterTap([null, "b"], "a")).toEqual(["a", "b"]);
    expect(afterTap(["a", "b"], "a")).toEqual([null, "b"]);
    expect(afterTap(["a", "b"], "c")).toEqual(["a", "c"]);
  });

  test("an abstract word moves out of a solid gap, if the other word can take its place", () => {
    const isAbstract = (word: string) => word !== "oven";
    expect(fitted(["oven", "kiss"], [2], isAbstract)).toEqual(["kiss", "oven"]);
    expect(fitted(["oven", "kiss"], [1, 2], isAbstract)).toEqual(["oven", "kiss"]);
    expect(fitted(["feud", "kiss"], [2], isAbstract)).toEqual(["feud", "kiss"]);
    expect(fitted(["kiss", null], [1], isAbstract)).toEqual(["kiss", null]);
  });

  test("a closed word, or a closed pair in either order, gives its reason", () => {
    const reasons: [string, string][] = [
      ["told", "contada"],
      ["banned", "vetada"],
    ];
    const closed = { closed: { told: [["a", "b"]], banned: [["c"]] }, closed_reasons: reasons };
    expect(whyClosed(closed, ["a", null])).toBeUndefined();
    expect(whyClosed(closed, ["b", "a"])).toBe("contada");
    expect(whyClosed(closed, [null, "c"])).toBe("vetada");
    expect(whyClosed(closed, ["a", "d"])).toBeUndefined();
  });

  test("a passage may have its second gap first", () => {
    expect(splitPassage("The {2} ate the {1}.", undefined)).toEqual([
      "The ",
      1,
      " ate the ",
      0,
      ".",
    ]);
  });

  const french: Grammar = {
    language: "fr",
    genders: ["masculin", "féminin"],
    blank: "machin",
    forms: { du: "du,de la/des", e: ",e/s,es" },
    elided: { du: "de l’/des" },
    elided_starts: ["a", "h"],
    unelided_starts: ["hib"],
  };
  test.each<[Noun | undefined, string, string]>([
    [undefined, "Du ", " né dort"],
    [{ text: "hibou", gender: "m" }, "Du ", " né dort"],
    [{ text: "huître", gender: "F" }, "De l’", " née dort"],
    [{ text: "hache", gender: "féminin", elided: false }, "De la ", " née dort"],
    [{ text: "archives", gender: "f", plural: true }, "Des ", " nées dorment"],
  ])("the text around a gap agrees with %o", (noun, before, after) => {
    expect(splitPassage("{Du 1} né{1:e} {1:dort/dorment}", french, [noun])).toEqual([
      before,
      0,
      after,
    ]);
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

  test("a moment that an undo took back or changed has not been seen", () => {
    const after = (...tellers: number[]) =>
      momentsOf({
        phase: "select",
        chronicle: tellers.map((teller) => ({
          ...chapter("time"),
          story: { teller, words: ["a", "b"], text: "" },
        })),
      });
    const bookmark = bookmarkAt(after(0, 1), 3);
    expect(seenOf(after(0, 1, 2), bookmark)).toBe(3);
    expect(seenOf(after(0), bookmark)).toBe(2);
    expect(seenOf(after(0, 2), bookmark)).toBe(2);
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

test("a god says something new each time that it rises, even in a pack with one line for it", () => {
  const gods: Record<string, object> = {
    a: { id: "a", name: "Ennu", arrival: "First.", returns: ["{god} again."] },
    b: { id: "b", name: "Mim", arrival: "Only." },
  };
  const lore = { powerOf: ({ god }: ChapterView) => gods[god ?? ""] } as Lore;
  const chronicle = ["a", "b", "a", "a", "b"].map(chapter);
  const said = chronicle.map((_, index) => arrivalIn(lore, chronicle, index));
  expect(said.slice(0, 3)).toEqual(["First.", "Only.", "Ennu again."]);
  expect(said[3]).toContain("Ennu has now risen 3 times");
  expect(said[4]).toContain("Mim has now risen 2 times");
});
