import { describe, expect, test } from "vitest";
import { hear, sounded } from "../../kit/sound/testing";
import { voice } from "./voice";

describe("the voice", () => {
  test("sounds blows, finds and the summoning, and is quiet for walking", () => {
    expect(sounded(voice, "world_eater").join(" ")).toBe(
      "artifact attack blow boss cast chest death ending found summon summoning summoning_broken travel",
    );
  });

  test("sounds the ending as a defeat only to a loser", () => {
    const [loser, winner, spectator] = [0, 1, undefined].map((seat) =>
      hear(voice, { type: "ending" }, seat),
    );
    expect(spectator).toEqual(winner);
    expect(loser).not.toEqual(winner);
  });
});
