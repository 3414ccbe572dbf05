import { Glyph } from "../../../kit/Icon";
import type { Element } from "../lore";

export const SIGILS: Record<Element, string> = {
  order: "M12 3.5 21.5 20h-19ZM8.8 9h6.4M5.7 14.5h12.6",
  disorder:
    "M11 12.5a1.6 1.6 0 0 1 3.2 0 3.3 3.3 0 0 1-6.6 0 5.4 5.4 0 0 1 10.8 0c0 4.5-3.5 7.5-7.4 7.5S4 17 3.5 13M7 4.5C11 2 17 3 20.5 7",
  love: "M12 20.5C6 16 3 12.5 3 9a4.6 4.6 0 0 1 9-1.4A4.6 4.6 0 0 1 21 9c0 3.5-3 7-9 11.5Z",
  conflict: "M4 4l16 16M20 4 4 20M14 19l5-5M5 14l5 5M4 7V4h3M17 4h3v3",
  nature: "M6.5 17.5C2 9 9 4 20 4c0 11-5 18-13.5 13.5ZM3.5 20.5 15 9M10 14h4",
  civilization: "M3 9l9-5.5L21 9ZM6.5 12v5.5M12 12v5.5M17.5 12v5.5M3.5 20.5h17",
};

export function Sigil({ element }: { element: Element }) {
  return <Glyph path={SIGILS[element]} class={`nw-sigil nw-${element}`} />;
}

export function SigilPair({ elements }: { elements: readonly [Element, Element] }) {
  return (
    <span class="nw-sigil-pair">
      <Sigil element={elements[0]} />
      <Sigil element={elements[1]} />
    </span>
  );
}

/** A weeping eye. */
export function CorruptionSigil() {
  return (
    <Glyph
      class="nw-sigil"
      path="M2 10c5-7 15-7 20 0-5 7-15 7-20 0ZM12 6.5c-2 2-2 5 0 7 2-2 2-5 0-7M7 14.5V18M12 15.5V22M17 14.5v5"
    />
  );
}
