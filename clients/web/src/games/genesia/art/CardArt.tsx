import { Drawn } from "./Motif";
import type { MotifName } from "./motifs";
import { scatter } from "./scatter";

/** By age: dunes and pyramids, hills and keeps, roofs and chimneys. Each is wider than a card. */
export const SKYLINES = [
  "M0 44q12-6 24-2l12-16 12 15 7-9 9 11q20-8 40-1h6v-4h4v-4h4v-4h7v4h4v4h4v4q14-5 27 0v20H0Z",
  "M0 42q10-9 20-7V25h3v2h2v-2h3v7h8v-9l3-6 3 6v14q14 1 24 6 22-14 44-6v-8l3-11 3 11v3h9l4 6q16-3 31 4v20H0Z",
  "M0 44V34h8V24h9v14h5V18h4v-6h1v6h5v22h7V30h10v12h16v-6l7 3v-3l7 3V24h3l1 17h14V28h8v-9h9v19h6V26h10v14h8v-8h10v10h12v20H0Z",
];

interface CardArtProps {
  /** Varies the scenery. */
  seed: string;
  age: number;
  subjects: readonly MotifName[];
}

export function CardArt({ seed, age, subjects: [subject, second] }: CardArtProps) {
  const chance = scatter(seed);
  const side = chance < 0.5 ? -1 : 1;
  return (
    <svg
      class="ge-art"
      viewBox="0 0 100 56"
      preserveAspectRatio="xMidYMid slice"
      aria-hidden="true"
    >
      <rect class="sky" x="-20" width="140" height="56" />
      <circle class="glow" cx="50" cy="30" r="38" />
      <circle class="glow" cx="50" cy="30" r="26" />
      <circle class="sun" cx={50 + side * 35} cy={11 + chance * 8} r="5" />
      <path class="far" d={SKYLINES[age - 1]} transform={`translate(${-chance * 60} 0)`} />
      <path class="near" d={`M0 ${46 + chance * 6}q25-7 50-3t50 ${-side * 3}V57H0Z`} />
      {second && <Drawn name={second} x={50 - side * 32} y={42} size={17} />}
      {subject && <Drawn name={subject} x={50} y={29} size={38} class="subject" />}
    </svg>
  );
}
