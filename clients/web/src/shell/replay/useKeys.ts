import { useLayoutEffect } from "preact/hooks";
import type { Playback } from "./usePlayback";

function isTaken(event: KeyboardEvent): boolean {
  const { target, key } = event;
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return true;
  if (!(target instanceof Element)) return false;
  const presses = key === " " && target.closest("button, summary, [role=button]");
  return !!presses || !!target.closest("dialog, textarea, input:not([type=range])");
}

/** Drives a replay from the keyboard, unless whatever has the focus uses that key itself. */
export function useKeys({ seek, step, skip, toggle, changeSpeed }: Playback): void {
  useLayoutEffect(() => {
    const listen = (event: KeyboardEvent) => {
      const travel = event.shiftKey ? skip : step;
      const keys: Partial<Record<string, () => void>> = {
        " ": toggle,
        arrowleft: () => travel(-1),
        arrowright: () => travel(1),
        home: () => seek(-Infinity),
        end: () => seek(Infinity),
        s: changeSpeed,
      };
      const respond = keys[event.key.toLowerCase()];
      if (!respond || isTaken(event)) return;
      event.preventDefault();
      respond();
    };
    addEventListener("keydown", listen);
    return () => removeEventListener("keydown", listen);
  });
}
