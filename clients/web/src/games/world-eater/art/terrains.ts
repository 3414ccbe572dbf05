import type { PlanetFace } from "../view.generated";

export type Terrain = PlanetFace["terrain"];

interface Look {
  /** Lines strewn over the floor, each within a 44 × 44 square. */
  litter: readonly [string, string, string];
  /** What stands on a wall's square: a solid shape, and lines over it. */
  wall: readonly [string, string];
  /** Markings on the planet seen from space, within a 40 × 40 box around the origin. */
  globe: string;
}

export const TERRAINS: Record<Terrain, Look> = {
  omni: {
    litter: [
      "M9 34l-2-5M11 34v-7M13 34l2-5",
      "M30 13l-2-4M33 13l1-5M12 30h.1",
      "M31 33h.1M35 29h.1M10 11h.1",
    ],
    wall: [
      "M5 5h15v8H5ZM23 5h16v8H23ZM5 16h7v8H5ZM15 16h15v8H15ZM33 16h6v8h-6ZM5 27h17v7H5ZM25 27h14v7H25Z",
      "M7 7h6M17 18h6M27 29h5",
    ],
    globe: "M-14-8q5-7 11-3t-2 8-9-5ZM4 2q9-5 11 2T7 14 4 2ZM-11 9l4 2",
  },
  desert: {
    litter: [
      "M5 31q7-6 14-1M13 37q7-4 13 0",
      "M22 11q8-6 16 0",
      "M8 12q5-4 11-1M33 33h.1M36 29h.1",
    ],
    wall: ["M22 4 40 34H4Z", "M22 4l5 30M15 16h9M10 25h15"],
    globe: "M-17-8q8-6 16-1t17-1M-19 1q10-5 18 0t19 0M-15 11q8-5 14-1t15 0",
  },
  gas: {
    litter: [
      "M6 32h16q5 0 4-4t-6-1M12 37h16",
      "M18 10h18M24 15h14",
      "M6 13q3-6 8-2 6-3 7 3H6M32 34h5",
    ],
    wall: ["M10 32c-9-1-7-12 0-12-1-14 18-18 21-5 11-1 12 16 2 17Z", "M24 12l-6 10h8l-6 12"],
    globe: "M-15-12h30M-19-5h38M-19 4H0M-15 12h30M5 4a5 2.5 0 1 0 10 0A5 2.5 0 0 0 5 4",
  },
  glacier: {
    litter: ["M4 28l8 3 4 8M12 31l6-4", "M28 6l4 8 8 2M32 14l-4 5", "M8 14l7-7M10 18l11-11"],
    wall: ["M5 34 8 16l7 6 6-19 8 15 5-6 5 22Z", "M21 3l1 31M8 16l5 18M34 12l-3 22"],
    globe: "M-13-13l7 4 6-4 7 5 6-5M-13 13l6-5 7 4 6-4 7 5M-10 0l6-2 5 4 9-3",
  },
  magma: {
    litter: [
      "M2 30l9 2 5 6 9-1M11 32l3-7",
      "M24 3l4 8 9 2 5 6M28 11l-5 4",
      "M5 10l7 3M33 34l5-4M36 38h.1",
    ],
    wall: ["M4 34 16 8h12l12 26Z", "M16 8h12M19 9l-2 10-4 4M25 9l1 8 4 5v6M22 9v5"],
    globe: "M-17-6l9 2 5-8 7 3M-8-4l3 9-6 7M-5 5l11-2 5-9M6 3l4 10M6 3l11 1",
  },
  manmade: {
    litter: [
      "M6 6h.1M38 6h.1M6 38h.1M38 38h.1",
      "M6 6h.1M38 38h.1M26 8h11M26 12h11",
      "M4 34h10l5 5h12M38 6h.1",
    ],
    wall: [
      "M6 5h32v19H6Z",
      "M11 10h9M11 15h9M11 20h9M28 12a3 3 0 1 0 6 0 3 3 0 0 0-6 0M7 34l5-6M15 34l5-6M23 34l5-6M31 34l5-6",
    ],
    globe: "M-19 0h38M-16-10H-4v10M16 10H3V0M-8 17V6h-9M6-18v11h11M-8-17v7",
  },
  ocean: {
    litter: [
      "M5 33q3 4 7 0 3 4 7 0 3 4 7 0",
      "M20 10q3 4 7 0 3 4 7 0 2 3 5 1",
      "M6 12q3 4 7 0 3 4 7 0M28 34q3 4 7 0",
    ],
    wall: [
      "M5 31 10 15l7-2 4-8 9 4 3 10 6 12Z",
      "M3 33q4 4 9 0 5 4 10 0 5 4 10 0 5 4 9 0M21 6l-1 12M30 12l-3 9",
    ],
    globe: "M-15-8q4 4 8 0 4 4 8 0 4 4 8 0M-10 2q4 4 8 0 4 4 8 0 4 4 8 0M-12 11q4 4 8 0 4 4 8 0",
  },
  overgrown: {
    litter: [
      "M3 38q9-1 12-11M9 35q-4-4-2-8M12 32q5 2 8-1",
      "M41 6q-9 1-12 9M35 8q3 4 2 7",
      "M8 9q4-3 7 1-4 3-7-1M32 35h.1M36 32h.1",
    ],
    wall: [
      "M11 33c-10-1-10-13-3-15C5 6 17 1 23 6c9-5 18 4 13 12 8 4 5 16-4 15Z",
      "M22 36V20M22 28l-7-7M22 25l7-8M12 13h.1M31 26h.1M25 11h.1",
    ],
    globe: "M-15 10Q-2 8 0-16M-6 4q-8-2-8-9M-2-4q8 0 12-7M2 16q3-9 14-10M8 9Q4 5 6 1",
  },
};
