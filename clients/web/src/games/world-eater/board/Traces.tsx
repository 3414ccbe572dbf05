import { Stamp } from "../art/Sign";
import { isGuard, useBattle } from "../battle";
import { shownOn, talliesOf, type Happening } from "../happenings";
import { text } from "../text";
import type { ImpactView, PlanetFace } from "../view.generated";
import { at, centreOf, SIDE } from "./geometry";

interface TracesProps {
  planet: PlanetFace;
  recent: readonly Happening[];
}

/** Under the pieces: the way that each lately came, and where any fell. */
export function Tracks({ planet, recent }: TracesProps) {
  const { face } = useBattle();
  const here = recent.filter((item) => item.planet === planet.id);
  const walks = new Map(here.filter(({ path }) => path).map((item) => [item.unit, item]));
  return (
    <g class="we-tracks">
      {[...walks.values()].map(({ seq, unit = "", path = [] }) => (
        <polyline
          key={seq}
          class={isGuard(face(unit)) ? "guard" : "enemy"}
          points={path.map((square) => centreOf(planet, square).join()).join(" ")}
        />
      ))}
      {here
        .filter(({ type }) => type === "death")
        .map(({ unit, square }) => (
          <g key={unit} transform={at(centreOf(planet, square ?? 0))}>
            <Stamp name="skull" y={3} size={24} />
          </g>
        ))}
    </g>
  );
}

/** Over the pieces: who lately struck whom, and the life that each has lost or gained. */
export function Hits({ planet, recent }: TracesProps) {
  const { unit } = useBattle();
  const here = shownOn(planet.id, recent);
  const squareOf = (id: string | null | undefined) => {
    const where =
      unit(id ?? undefined) ?? recent.findLast((item) => item.type === "death" && item.unit === id);
    return where?.planet === planet.id ? (where.square ?? undefined) : undefined;
  };
  return (
    <g class="we-hits">
      {here.map(({ seq, type, unit: striker, target }) => {
        const [from, to] = [squareOf(striker), squareOf(target)];
        if (from === undefined || to === undefined) return null;
        const [start, end] = [centreOf(planet, from), centreOf(planet, to)];
        return (
          <g key={`${seq} ${type}`} class={`strike ${type}`}>
            <path d={`M${start.join()}L${end.join()}`} pathLength={1} />
            <circle cx={end[0]} cy={end[1]} r="20" />
          </g>
        );
      })}
      {talliesOf(here).map(({ unit: id, change, seq }) => {
        const square = squareOf(id);
        const isStale = change === 0 && seq !== recent.at(-1)?.seq;
        if (square === undefined || isStale) return null;
        const impact = { kind: change > 0 ? "heal" : "damage", amount: Math.abs(change) } as const;
        return <Figure key={`${id} ${seq}`} planet={planet} square={square} impact={impact} />;
      })}
    </g>
  );
}

interface FigureProps {
  planet: PlanetFace;
  square: number;
  impact: Pick<ImpactView, "kind" | "amount">;
  /** What would happen, rather than what did. */
  foreseen?: boolean;
}

/** An impact in a word or a number, over the head of whoever stands on a square. */
export function Figure({ planet, square, impact, foreseen }: FigureProps) {
  const words = text.briefImpact(impact);
  const width = 8 + words.length * 7;
  const [x, y] = centreOf(planet, square);
  const across = Math.min(Math.max(x, width / 2), planet.columns * SIDE - width / 2);
  return (
    <g transform={at([across, Math.max(7, y - 21)])}>
      <g class={`we-figure ${impact.kind} ${foreseen ? "foreseen" : "dealt"}`}>
        <rect x={-width / 2} y="-8.5" width={width} height="17" rx="5" />
        <text y="4.8">{words}</text>
      </g>
    </g>
  );
}
