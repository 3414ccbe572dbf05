import { MOTIFS, type MotifName } from "./motifs";

interface DrawnProps {
  name: MotifName;
  /** Its centre and size, in the units of the picture that it is part of. */
  x?: number;
  y?: number;
  size: number;
  class?: string;
}

/** A motif inside a larger picture. */
export function Drawn({ name, x = 0, y = 0, size, class: look = "" }: DrawnProps) {
  const [body, lines] = MOTIFS[name];
  const place = `translate(${x - size / 2} ${y - size / 2}) scale(${size / 24})`;
  return (
    <g class={`ge-drawn ${look}`} transform={place}>
      <path d={body} />
      <path d={lines} fill="none" />
    </g>
  );
}

/** A motif as an icon. Whatever holds it must say what it means. */
export function Motif({ name }: { name: MotifName }) {
  return (
    <svg class="ge-motif" viewBox="-12 -12 24 24" aria-hidden="true">
      <Drawn name={name} size={24} />
    </svg>
  );
}
