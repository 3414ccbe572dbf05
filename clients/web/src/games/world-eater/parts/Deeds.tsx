import { Tappable, type TappableProps } from "../../../kit/Button";
import type { SymbolName } from "../art/emblems";
import { Sign } from "../art/Sign";
import { text } from "../text";

/** A lesser action, beside the main one. */
export function Deed({ sign, children, ...button }: TappableProps & { sign: SymbolName }) {
  return (
    <Tappable class="we-deed" {...button}>
      <Sign name={sign} />
      {children}
    </Tappable>
  );
}

export function Cancel({ onClick }: { onClick: () => void }) {
  return (
    <Deed sign="cancel" onClick={onClick}>
      {text.cancel}
    </Deed>
  );
}
