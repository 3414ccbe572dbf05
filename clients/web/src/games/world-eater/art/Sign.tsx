import { Glyph } from "../../../kit/Icon";
import { SYMBOLS, type SymbolName } from "./emblems";

export function Sign({ name }: { name: SymbolName }) {
  return <Glyph path={SYMBOLS[name]} class="we-sign" />;
}

interface StampProps {
  name: SymbolName;
  x?: number;
  y?: number;
  size: number;
}

/** A symbol inside a drawing, centred on a point. */
export function Stamp({ name, x = 0, y = 0, size }: StampProps) {
  const transform = `translate(${x - size / 2} ${y - size / 2}) scale(${size / 24})`;
  return <path class="we-stamp" d={SYMBOLS[name]} transform={transform} />;
}
