import { useMemo } from "preact/hooks";
import { TERRAINS } from "../art/terrains";
import type { PlanetFace } from "../view.generated";
import { at, cornerOf, SIDE, squaresOf } from "./geometry";

/** A planet's floor and walls, which never change. */
export function Ground({ planet }: { planet: PlanetFace }) {
  return useMemo(() => draw(planet), [planet]);
}

function draw(planet: PlanetFace) {
  const { columns, rows, walls, terrain } = planet;
  const { litter, wall } = TERRAINS[terrain];
  const tile = (square: number) => {
    const row = Math.floor(square / columns);
    const isOdd = (row + (square % columns)) % 2 === 1;
    return (
      <g key={square} transform={at(cornerOf(planet, square))}>
        <rect class={isOdd ? "floor odd" : "floor"} x="0.5" y="0.5" width="43" height="43" rx="3" />
        {walls.includes(square) ? (
          <>
            <rect class="foot" width={SIDE} height={SIDE} rx="5" />
            <rect class="block" x="1" y="1" width="42" height="37" rx="4" />
            <path class="mass" d={wall[0]} />
            <path class="detail" d={wall[1]} />
          </>
        ) : (
          <path class="litter" d={litter[(square * 5 + row * row) % 4]} />
        )}
      </g>
    );
  };
  return (
    <g class={`we-ground we-${terrain}`}>
      <rect class="rim" x="-2" y="-2" width={columns * SIDE + 4} height={rows * SIDE + 4} rx="6" />
      {squaresOf(planet).map(tile)}
    </g>
  );
}
