import { useState } from "preact/hooks";
import { useAfter } from "../../../kit/motion";
import type { SymbolName } from "../art/emblems";
import { Sign } from "../art/Sign";
import { useBattle } from "../battle";

const SHOWN_MS = 3200;
const SIGNS: Partial<Record<string, SymbolName>> = {
  artifact: "gem",
  found: "spark",
  retreat: "flee",
  death: "skull",
  summoning: "eye",
  summoning_broken: "cancel",
  travel: "compass",
  vote: "compass",
};

/** Gives the big news a moment over the board, without taking a tap. */
export function Flash({ planet: id }: { planet: string }) {
  const { news, planet, unitsOn } = useBattle();
  const latest = news.findLast(({ type }) => type in SIGNS);
  const seq = latest?.seq ?? 0;
  const [shown, setShown] = useState(seq);
  useAfter(SHOWN_MS, seq, () => setShown(seq));
  if (!latest || seq <= shown) return null;
  const { columns, rows } = planet(id);
  const unitsIn = (row: number) =>
    unitsOn(id).filter(({ square }) => Math.floor(square / columns) === row).length;
  // It covers a row of the board, so it goes to the end where it hides fewer units.
  const end = unitsIn(0) > unitsIn(rows - 1) ? "low" : "high";
  return (
    <p key={seq} class={`we-flash ${end} ${latest.type}`} aria-hidden>
      <Sign name={SIGNS[latest.type] ?? "star"} />
      {latest.text}
    </p>
  );
}
