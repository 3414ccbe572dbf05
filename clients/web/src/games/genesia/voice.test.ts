import { describe, expect, test } from "vitest";
import { hear, sounded } from "../../kit/sound/testing";
import { voice } from "./voice";

describe("the voice", () => {
  test("sounds its great moments, and is quiet for moves and passes", () => {
    expect(sounded(voice, "genesia").join(" ")).toBe(
      "age attacked captured conquest final founded no_war packs_passed played recruited war_or_peace",
    );
  });

  test("sounds war only if somebody chose it", () => {
    const peace = hear(voice, { type: "no_war" });
    expect(hear(voice, { type: "war_or_peace", war: [] })).toEqual(peace);
    expect(hear(voice, { type: "war_or_peace", war: [0] })).not.toEqual(peace);
  });
});
