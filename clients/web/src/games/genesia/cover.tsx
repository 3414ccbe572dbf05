import "./styles/theme.css";

import { Drawn } from "./art/Motif";

const ISLES = [
  "M-10 118c10-22 30-30 58-30s52 4 70 22c-20 12-96 16-128 8Z",
  "M128 96c12-16 30-22 54-22s42 8 54 22c-26 10-82 10-108 0Z",
  "M246 112c16-20 40-26 66-26s50 10 60 30c-34 10-104 8-126-4Z",
];

/** Three isles for the three ages, under one sun. */
export default function Cover() {
  return (
    <svg
      class="ge-colours ge-cover"
      viewBox="0 0 360 120"
      preserveAspectRatio="xMidYMid slice"
      aria-hidden="true"
    >
      <rect width="360" height="120" fill="#e9995a" />
      <circle cx="182" cy="70" r="150" fill="#f1b56c" />
      <circle cx="182" cy="70" r="96" fill="#f7d089" />
      <circle cx="182" cy="70" r="50" fill="#fdeebf" />
      <path d="M0 72h360v48H0Z" fill="#2b8090" />
      <path d="M20 80h40m200-2h50M140 108h26m24 6h40" stroke="#8fd0cd" stroke-linecap="round" />
      {ISLES.map((isle) => (
        <path key={isle} d={isle} fill="#b9c878" stroke="#f3e6bd" stroke-width="3" />
      ))}
      <path
        d="M100 98q14-12 34-8m96 0q18-4 32 8"
        fill="none"
        stroke="#fff"
        stroke-width="2"
        stroke-linecap="round"
        stroke-dasharray="0 5"
      />
      <Drawn name="pyramid" x={54} y={76} size={60} />
      <Drawn name="tent" x={90} y={94} size={22} />
      <Drawn name="castle" x={182} y={62} size={62} />
      <Drawn name="tree" x={148} y={82} size={20} />
      <Drawn name="towers" x={304} y={72} size={64} />
      <Drawn name="ship" x={242} y={70} size={20} />
      <Drawn name="balloon" x={258} y={30} size={22} />
    </svg>
  );
}
