import { useLayoutEffect, useRef } from "preact/hooks";
import { useHasActions } from "../../../kit/showing";

/** The action bar's height, with one row of buttons. */
const ACTION_BAR_REM = 4.1;

/**
 * Sets `--room` on an element to the height that its stage can show without scrolling.
 *
 * A player's action bar and notices come and go, and a board must not change size with them. So
 * room is always left for the bar, and never for a notice.
 */
export function useRoom() {
  const element = useRef<HTMLDivElement>(null);
  const hasActions = useHasActions();
  useLayoutEffect(() => {
    const main = element.current?.closest("main");
    if (!main) return undefined;
    const measure = () => {
      const footer = main.nextElementSibling?.clientHeight ?? 0;
      const room = hasActions
        ? `calc(${main.clientHeight + footer}px - ${ACTION_BAR_REM}rem)`
        : `${main.clientHeight}px`;
      element.current?.style.setProperty("--room", room);
    };
    measure();
    const sizes = new ResizeObserver(measure);
    sizes.observe(main);
    return () => sizes.disconnect();
  }, [hasActions]);
  return element;
}
