import { TERRAINS, type Terrain } from "./terrains";

/** A planet seen from space, drawn around the origin. */
export function Globe({ terrain, radius }: { terrain: Terrain; radius: number }) {
  return (
    <g class={`we-globe we-${terrain}`} transform={`scale(${radius / 20})`}>
      <circle class="air" r="22.5" />
      <circle class="land" r="20" />
      <path class="marks" d={TERRAINS[terrain].globe} />
      <path class="night" d="M12-16A20 20 0 1 1-16 12 22 22 0 0 0 12-16Z" />
    </g>
  );
}

export function GlobePicture({ terrain }: { terrain: Terrain }) {
  return (
    <svg class="we-portrait" viewBox="-23 -23 46 46" aria-hidden>
      <Globe terrain={terrain} radius={20} />
    </svg>
  );
}
