import { text } from "../text";

/** For each face, its places in a grid of three by three. */
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

export function Die({ face }: { face: number }) {
  return (
    <svg class="plain-die" viewBox="0 0 24 24" role="img" aria-label={text.die(face)}>
      <rect x="1" y="1" width="22" height="22" rx="5" />
      {PIPS[face - 1]?.map((place) => (
        <circle
          key={place}
          cx={6.5 + 5.5 * (place % 3)}
          cy={6.5 + 5.5 * Math.floor(place / 3)}
          r="2.1"
        />
      ))}
    </svg>
  );
}
