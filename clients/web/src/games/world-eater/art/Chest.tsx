import { Stamp } from "./Sign";

export type ChestKind = "magic" | "artifact";

/** Drawn around the origin. */
export function Chest({ kind }: { kind: ChestKind }) {
  return (
    <g class={`we-chest ${kind}`}>
      {kind === "artifact" && <circle class="glow" r="20" />}
      <path class="box" d="M-14 12V-4q0-8 8-8H6q8 0 8 8v16Z" />
      <path class="bands" d="M-14-2h5M9-2h5M-9-11v23M9-11v23" />
      <Stamp name={kind === "magic" ? "spark" : "gem"} size={14} />
    </g>
  );
}

export function ChestPicture({ kind }: { kind: ChestKind }) {
  return (
    <svg class="we-portrait" viewBox="-20 -20 40 40" aria-hidden>
      <Chest kind={kind} />
    </svg>
  );
}
