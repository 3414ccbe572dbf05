import "../styles/landscape.css";

import type { ComponentChildren } from "preact";
import type { Element } from "../lore";
import { City } from "./City";
import { emblemPath } from "./emblems";

const HOURS = ["dawn", "noon", "dusk"];

/** Where each risen god is set among the stars. */
const CONSTELLATIONS = [
  [205, 112],
  [478, 108],
  [140, 100],
  [545, 100],
  [78, 116],
  [668, 104],
  [262, 98],
  [420, 94],
  [22, 98],
  [606, 92],
] as const;

const tree = (x: number, y: number) => `M${x} ${y}l9 16h-4l7 13h-10v6h-4v-6h-10l7-13h-4Z`;
const bird = (x: number, y: number) => `M${x} ${y}q6-6 11 1 5-7 11-1-6-2-11 5-5-7-11-5Z`;
const tent = (x: number, y: number) => `M${x} ${y}l12-17v-14l12 4-10 4v6l12 17Z`;
const ship = (x: number, y: number) =>
  `M${x} ${y}h30l-6 7h-18ZM${x + 15} ${y - 2}v-22l13 22ZM${x + 12} ${y - 2}v-15l-9 15Z`;
const stone = (x: number, y: number) => `M${x} ${y}v-17h-2v-5h22v5h-2v17h-5v-17h-8v17Z`;
const island = (x: number, y: number) => `M${x} ${y}l10-5 16 1 8 4-9 7-7 13-7-12Z`;

/** The mark that an element leaves on the world: one more each time a true story uses it. */
const TRACES: Record<Element, string[]> = {
  nature: [
    tree(206, 194) + tree(184, 200),
    tree(505, 194) + tree(527, 200),
    tree(160, 203),
    tree(228, 192),
  ],
  love: [bird(246, 156) + bird(226, 166), bird(452, 150), bird(474, 162), bird(176, 154)],
  conflict: [tent(96, 226), tent(66, 224), tent(126, 232), tent(36, 222)],
  civilization: [ship(600, 232), ship(660, 226), ship(636, 216), ship(690, 238)],
  order: [stone(474, 230), stone(240, 232), stone(545, 238), stone(8, 224)],
  disorder: [island(520, 158), island(110, 160), island(640, 156), island(40, 156)],
};

interface LandscapeProps {
  era: number;
  night?: boolean;
  /** The two elements of each true story so far. */
  history: readonly (readonly Element[])[];
  /** The emblems of the gods that have risen. */
  emblems?: readonly string[];
  children?: ComponentChildren;
}

/** The world as the myth has left it. */
export function Landscape({ era, night, history, emblems = [], children }: LandscapeProps) {
  const uses = (element: string) => history.flat().filter((used) => used === element).length;
  return (
    <div class={`nw-landscape ${night ? "night" : (HOURS[era - 1] ?? "")}`}>
      <svg viewBox="0 0 720 260" aria-hidden="true">
        <path
          class="stars"
          d="M30 40h.1M95 75h.1M150 22h.1M190 66h.1M250 35h.1M470 30h.1M520 70h.1M585 26h.1M640 62h.1M695 20h.1M60 150h.1M300 140h.1M450 135h.1M700 150h.1M590 140h.1"
        />
        <circle class="halo" cx="360" cy="190" r="92" />
        <circle class="sun" cx="360" cy="190" r="62" />
        {emblems.map((emblem, place) => (
          <path
            key={emblem}
            class="constellation"
            d={emblemPath(emblem)}
            transform={`translate(${CONSTELLATIONS[place]?.join(" ") ?? ""}) scale(.75)`}
          />
        ))}
        <path
          class="peaks"
          d="M0 186l44-32 30 22 48-40 52 46 34-18 60 42h190l52-38 30 16 26-12 54 36H0Z"
        />
        <path class="sea" d="M0 205h720v55H0Z" />
        <path class="ripples" d="M590 214h28m52 22h30m-74 12h40m24-34h18" />
        <path class="hills" d="M0 196c60-18 120-4 190 8s250-14 330-2c40 6 50 20 30 58H0Z" />
        <City chapters={history.length} />
        <path
          class="land"
          d="M0 218c70-6 120 18 190 10 70-8 100-14 170-14s130 6 180 18c30 8 50 16 60 28H0Z"
        />
        <path
          class="road"
          d="M357 214c-8 12 22 14 8 26-8 7-30 10-36 20h34c2-8 22-12 20-22-2-12-24-14-20-24Z"
        />
        {Object.entries(TRACES).map(([element, traces]) => (
          <path
            key={element}
            class={`trace-${element}`}
            d={traces.slice(0, uses(element)).join("")}
          />
        ))}
      </svg>
      {children}
    </div>
  );
}
