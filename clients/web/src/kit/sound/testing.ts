/** For the tests of each game's voice. */

import type { News } from "../../protocol/types";
import type { Voice } from "./voice";

const RULES = import.meta.glob<string>("../../../../../server/longtable/games/*/rules/**/*.py", {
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

export function hear(voice: Voice, item: Partial<News>, seat?: number) {
  const view = { table: { result: { winners: [1] } }, you: seat === undefined ? null : { seat } };
  return voice({ seq: 1, type: "", text: "", ...item }, view as unknown as Parameters<Voice>[1]);
}

export function sounded(voice: Voice, game: string): string[] {
  const types = [...new Set(toldBy(game))];
  return types.filter((type) => hear(voice, { type })?.length).sort();
}
