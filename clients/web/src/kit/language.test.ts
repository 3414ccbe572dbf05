import { expect, test } from "vitest";
import { addCatalogue, phrasebook } from "./language";

const { say, sayRich } = phrasebook("test");

test("English has plurals, and what fills a gap is never read as a message", () => {
  const cards = (count: number) => say("{count, plural, one {# card} other {# cards}}", { count });
  expect([cards(1), cards(2)]).toEqual(["1 card", "2 cards"]);
  expect(say("{a} and {b}", { a: "{b} $& <i>", b: "x" })).toBe("{b} $& <i> and x");
  expect(sayRich("Tap <b>{a}</b>", { a: "it", b: (words) => ({ words }) })).toEqual([
    "Tap ",
    { words: ["it"] },
  ]);
});

test("a translation is found by its context, can elide, and gives way if it is broken", () => {
  addCatalogue("test", {
    "verb\x04Move": "Bouger",
    "{name}’s turn": "Au tour {name__vowel, select, true {d’} other {de }}{name}",
    "Hello {name}": "Salut {name",
  });
  expect([say("Move"), say("Move", { context: "verb" })]).toEqual(["Move", "Bouger"]);
  expect(say("{name}’s turn", { name: "Émile" })).toBe("Au tour d’Émile");
  expect(say("Hello {name}", { name: "Otter" })).toBe("Hello Otter");
});
