import { fixed } from "../map/marks";
import { text } from "../text";
import type { Turn } from "../turns/turn";
import type { World } from "../world";

/** A guided game shows the map before the first choice, with the regions of each lesson lit. */
export function surveyTurn(
  { chart, game, me, prompt }: World,
  unread: readonly string[],
): Turn | undefined {
  const scene = ["homeland", "isles"].find((lesson) => unread.includes(lesson));
  if (!scene || !me || !prompt || game.asking !== "keep") return undefined;
  const lit = chart.all.filter((land) =>
    scene === "isles" ? land.continent === null : land.homeland && land.continent === me.index,
  );
  const marks = fixed(
    lit.map(({ id }) => id),
    text.chosen,
  );
  return { scene, status: text.map.survey, marks, dock: false, purpose: "open" };
}
