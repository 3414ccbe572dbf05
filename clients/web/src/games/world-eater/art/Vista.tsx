import { useId } from "preact/hooks";
import { Globe } from "./Globe";
import { Stamp } from "./Sign";
import type { Terrain } from "./terrains";

const STARS = Array.from({ length: 110 }, (_, n) => {
  return `M${((n * n * 37 + n * 101) % 900) - 450} ${((n * n * 17 + n * 59) % 300) - 150}h.01`;
}).join("");
const TEETH = Array.from({ length: 18 }, (_, n) => n * 20);
const GUARD = [
  [-128, 8, 26],
  [-98, 34, 18],
  [-152, 40, 15],
  [-104, -24, 13],
] as const;

/** How things stand between the World Eater and the world before it. */
export type Omen = "looming" | "devouring" | "banished";

export function Vista({ omen, terrain = "omni" }: { omen: Omen; terrain?: Terrain }) {
  const glow = useId();
  return (
    <svg
      class={`we-vista we-colours ${omen}`}
      viewBox="-180 -80 360 160"
      preserveAspectRatio="xMidYMid meet"
      aria-hidden
    >
      <radialGradient id={glow}>
        <stop offset=".3" class="bright" />
        <stop offset="1" class="faded" />
      </radialGradient>
      <path class="stars" d={STARS} />
      <g transform={omen === "looming" ? "translate(56 0)" : undefined}>
        <circle r="150" fill={`url(#${glow})`} />
        {omen !== "banished" && (
          <g class="maw">
            {TEETH.map((turn) => (
              <path
                key={turn}
                class="mane"
                d="M-13-62Q-4-84 16-100 8-80 13-62Z"
                transform={`rotate(${turn})`}
              />
            ))}
            <circle class="throat" r="66" />
            {TEETH.map((turn) => (
              <path
                key={turn}
                class="tooth"
                d={`M-9-65 2-${turn % 40 ? 50 : 38} 9-65Z`}
                transform={`rotate(${turn})`}
              />
            ))}
          </g>
        )}
        <g class="prey">
          <Globe terrain={terrain} radius={omen === "banished" ? 52 : 27} />
        </g>
      </g>
      {omen !== "devouring" &&
        GUARD.map(([x, y, size]) => <Stamp key={x} name="star" x={x} y={y} size={size} />)}
    </svg>
  );
}
