/** Pieces in a box of 100 × 100: the outline to fill, and any lines drawn over it. */

const FOOT = "M24 88v-5q0-7 8-7h36q8 0 8 7v5Z";

export const SHAPES: Partial<Record<string, { body: string; lines?: string }>> = {
  disc: { body: "M50 14a36 36 0 1 0 0 72 36 36 0 0 0 0-72Z" },
  ring: {
    body: "M50 15a35 35 0 1 0 0 70 35 35 0 0 0 0-70Zm0 15a20 20 0 1 1 0 40 20 20 0 0 1 0-40Z",
  },
  cross: { body: "M28 17 50 39 72 17 83 28 61 50 83 72 72 83 50 61 28 83 17 72 39 50 17 28Z" },
  pawn: {
    body: "M28 88v-4q0-6 7-8 8-9 8-23h-6q-2-7 6-10a13 13 0 1 1 14 0q8 3 6 10h-6q0 14 8 23 7 2 7 8v4Z",
  },
  rook: {
    body: `M33 76l3-35-9-7V15h11v8h7v-8h10v8h7v-8h11v19l-9 7 3 35Z${FOOT}`,
    lines: "M39 41h22M35 76h30",
  },
  knight: {
    body: `M31 76q0-12 10-20 7-5 7-11-5 5-12 6l-7 7q-9 0-13-9l14-22q3-5 9-7l1-10 9 8q28 4 26 44-1 8-4 14Z${FOOT}`,
    lines: "M37 32l2-2M55 28q13 9 11 34M35 76h30",
  },
  bishop: {
    body: `M36 76l5-13q-11-5-11-17 0-12 16-24a6.5 6.5 0 1 1 8 0q16 12 16 24 0 12-11 17l5 13Z${FOOT}`,
    lines: "M57 35 48 48M43 63h14M37 76h26",
  },
  queen: {
    body: `M31 76 17 36a5.5 5.5 0 1 1 4-2l14 19-1-27a5.5 5.5 0 1 1 5-1l11 26 11-26a5.5 5.5 0 1 1 5 1l-1 27 14-19a5.5 5.5 0 1 1 4 2L69 76Z${FOOT}`,
    lines: "M34 66q16-5 32 0M35 76h30",
  },
  king: {
    body: `M31 76q-2-8-9-14-9-10-3-20 9-11 25-2l2-8v-7h-7v-8h7v-8h8v8h7v8h-7v7l2 8q16-9 25 2 6 10-3 20-7 6-9 14Z${FOOT}`,
    lines: "M45 43q4 7 5 18 1-11 5-18M33 67q17-5 34 0M35 76h30",
  },
};

/** Each colour, and what is drawn on it. */
export const COLOURS: Partial<Record<string, readonly [string, string]>> = {
  white: ["#fffdf6", "#1d1f1e"],
  black: ["#2c2b2e", "#ece7db"],
  grey: ["#a9adab", "#1d1f1e"],
  red: ["#c8372d", "#fff"],
  orange: ["#ee8b2c", "#1d1f1e"],
  yellow: ["#f2cb45", "#1d1f1e"],
  green: ["#2f7d3b", "#fff"],
  blue: ["#2f6cc4", "#fff"],
  purple: ["#7b49bd", "#fff"],
};
