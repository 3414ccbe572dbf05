import { describe, expect, test } from "vitest";
import type { Voice } from "../kit/sound/voice";
import type { News } from "../protocol/types";
import { voice as genesia } from "./genesia/voice";
import { voice as worldEater } from "./world-eater/voice";

const RULES = import.meta.glob<string>("../../../../server/longtable/games/*/rules/**/*.py", {
  query: "?raw",
  import: "default",
  eager: true,
});

/** The types of news that a game's rules tell, so that a renamed one cannot fall silent unseen. */
function toldBy(game: string): string[] {
  return Object.entries(RULES)
    .filter(([path]) => path.includes(`/${game}/`))
    .flatMap(([, source]) => [...source.matchAll(/(?:flow\.tell\(|, flow,)\s*"(\w+)"/g)])
    .map(([, type = ""]) => type);
}

function hear(voice: Voice, item: Partial<News>, seat?: number) {
  const view = { table: { result: { winners: [1] } }, you: seat === undefined ? null : { seat } };
  return voice({ seq: 1, type: "", text: "", ...item }, view as unknown as Parameters<Voice>[1]);
}

function sounded(voice: Voice, game: string): string[] {
  const types = [...new Set(toldBy(game))];
  return types.filter((type) => hear(voice, { type })?.length).sort();
}

describe("Genesia", () => {
  test("sounds its great moments, and is quiet for moves and passes", () => {
    expect(sounded(genesia, "genesia").join(" ")).toBe(
      "age attacked captured conquest final founded no_war packs_passed played recruited war_or_peace",
    );
  });

  test("sounds war only if somebody chose it", () => {
    const peace = hear(genesia, { type: "no_war" });
    expect(hear(genesia, { type: "war_or_peace", war: [] })).toEqual(peace);
    expect(hear(genesia, { type: "war_or_peace", war: [0] })).not.toEqual(peace);
  });
});

describe("The World Eater", () => {
  test("sounds blows, finds and the summoning, and is quiet for walking", () => {
    expect(sounded(worldEater, "world_eater").join(" ")).toBe(
      "artifact attack blow boss cast chest death ending found summon summoning summoning_broken travel",
    );
  });

  test("sounds the ending as a defeat only to a loser", () => {
    const [loser, winner, spectator] = [0, 1, undefined].map((seat) =>
      hear(worldEater, { type: "ending" }, seat),
    );
    expect(spectator).toEqual(winner);
    expect(loser).not.toEqual(winner);
  });
});
