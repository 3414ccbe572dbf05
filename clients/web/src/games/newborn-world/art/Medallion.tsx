import type { Apex, God } from "../lore";
import { emblemPath } from "./emblems";
import { SIGILS } from "./Sigil";

interface MedallionProps {
  power: Pick<God, "emblem" | "elements"> | Pick<Apex, "element">;
  lit?: boolean;
}

/** A god's emblem, or an Apex's sigil, ringed in the colours of its elements. */
export function Medallion({ power, lit = false }: MedallionProps) {
  const [left, right] = "emblem" in power ? power.elements : [power.element, power.element];
  return (
    <svg class={lit ? "nw-medallion lit" : "nw-medallion"} viewBox="0 0 72 72" aria-hidden="true">
      <circle cx="36" cy="36" r="33" />
      <path class={`ring nw-${left}`} d="M36 3a33 33 0 0 0 0 66" />
      <path class={`ring nw-${right}`} d="M36 3a33 33 0 0 1 0 66" />
      {"emblem" in power ? (
        <path class="emblem" d={emblemPath(power.emblem)} transform="translate(12 12)" />
      ) : (
        <path
          class="emblem apex"
          d={SIGILS[power.element]}
          transform="translate(16.8 16.8) scale(1.6)"
        />
      )}
    </svg>
  );
}
