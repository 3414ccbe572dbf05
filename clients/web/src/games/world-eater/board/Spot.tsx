import type { SVGAttributes } from "preact";

type SpotProps = Omit<SVGAttributes<SVGRectElement>, "onClick"> & { onPress: () => void };

/** A button on a board: an unpainted area over the art. */
export function Spot({ onPress, tabindex = 0, ...rest }: SpotProps) {
  const press = (event: KeyboardEvent) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    onPress();
  };
  return (
    <rect
      class="we-spot"
      role="button"
      rx="5"
      tabindex={tabindex}
      onClick={onPress}
      onKeyDown={press}
      {...rest}
    />
  );
}
