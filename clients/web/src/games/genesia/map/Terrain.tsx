import { Drawn } from "../art/Motif";
import { scatter } from "../art/scatter";
import type { Chart, Land } from "./chart";

const WAVES = "M20 40q10-10 20 0t20 0 20 0M150 150q10-10 20 0t20 0";
const SEA = 6000;

function groundOf({ continent, value, id }: Land, highest: number): string {
  if (continent !== null) return scatter(id) < 0.5 ? "meadow" : "field";
  if (value === highest) return "summit";
  return value > highest / 2 ? "highland" : "sand";
}

const SCENERY: Partial<Record<string, "tree" | "wheat" | "mountain" | "temple" | "sprout">> = {
  meadow: "tree",
  field: "wheat",
  sand: "sprout",
  highland: "mountain",
  summit: "temple",
};

/** What never changes: sea, routes, coasts and the lie of the land. */
export function Terrain({ chart }: { chart: Chart }) {
  const coasts = chart.all.map(({ outline }) => outline).join("");
  const highest = Math.max(...chart.all.map(({ value }) => value));
  return (
    <g aria-hidden="true">
      <pattern id="ge-waves" width="260" height="220" patternUnits="userSpaceOnUse">
        <path class="ge-waves" d={WAVES} />
      </pattern>
      <rect x={-SEA / 2} y={-SEA / 2} width={SEA} height={SEA} fill="url(#ge-waves)" />
      <path class="ge-shallows outer" d={coasts} />
      <path class="ge-shallows" d={coasts} />
      <path class="ge-sea-routes" d={chart.seaRoutes.map(({ curve }) => curve).join("")} />
      <path class="ge-cliffs" d={coasts} transform="translate(0 9)" />
      <path class="ge-beach" d={coasts} />
      {chart.all.map((land) => {
        const ground = groundOf(land, highest);
        const scenery = SCENERY[ground];
        const [x, y] = land.anchor;
        return (
          <g key={land.id} class={`ge-ground ${ground}`}>
            <path d={land.outline} />
            {scenery && land.continent === null && (
              <Drawn name={scenery} x={x} y={y + 16} size={52} />
            )}
            {scenery && land.continent !== null && !land.homeland && (
              <>
                <Drawn name={scenery} x={x - 20} y={y + 12} size={34} />
                <Drawn name={scenery} x={x + 16} y={y + 22} size={40} />
              </>
            )}
          </g>
        );
      })}
      {chart.ports.map(([x, y], port) => (
        <circle key={port} class="ge-port" cx={x} cy={y} r="8" />
      ))}
    </g>
  );
}
