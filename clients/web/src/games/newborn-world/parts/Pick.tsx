import { Tappable, type TappableProps } from "../../../kit/Button";
import { Icon } from "../../../kit/Icon";

/** A button that covers the card it is in, which leaves the card's own text to be read as text. */
export function Pick({
  label,
  chosen,
  ...rest
}: TappableProps & { label: string; chosen: boolean }) {
  return (
    <Tappable class="nw-pick" aria-label={label} aria-pressed={chosen} {...rest}>
      <span class="nw-mark">{chosen && <Icon name="check" />}</span>
    </Tappable>
  );
}
