import { useEffect, useRef, useState } from "preact/hooks";

const TICK_MS = 600;

export const isStill = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Call `done` after a while. The wait starts again when `key` changes, and never ends without one. */
export function useAfter(ms: number, key: number | undefined, done: () => void): void {
  const latest = useRef(done);
  latest.current = done;
  useEffect(() => {
    if (key === undefined) return;
    const timer = setTimeout(() => latest.current(), ms);
    return () => clearTimeout(timer);
  }, [ms, key]);
}

/** A number that counts its way to each new value. */
export function useTicking(value: number): number {
  const [shown, setShown] = useState(value);
  const reached = useRef(value);
  useEffect(() => {
    const [from, began] = [reached.current, performance.now()];
    if (from === value) return;
    let frame = requestAnimationFrame(function tick() {
      const share = Math.min(1, (performance.now() - began) / TICK_MS);
      reached.current = Math.round(from + (value - from) * share);
      setShown(reached.current);
      if (share < 1) frame = requestAnimationFrame(tick);
    });
    return () => cancelAnimationFrame(frame);
  }, [value]);
  return isStill() ? value : shown;
}
