/**
 * Lets the browser's Back close what is open over a page before it leaves the page.
 *
 * Each open layer has an entry in the history, at the page's own address. A layer that is closed
 * some other way leaves its entry for the next to use, since taking one out is asynchronous and
 * would race with a link. Back passes over entries that have no layer.
 */
import { useLayoutEffect, useRef } from "preact/hooks";

const layers: { current: () => void }[] = [];

const here = () => ({
  page: location.pathname + location.hash,
  depth: (history.state as { depth?: number } | null)?.depth ?? 0,
});
let entry = here();

/** Call this after adding or replacing an entry of the history. */
export function noteHistory(): void {
  entry = here();
}

function addEntries(): void {
  while (here().depth < layers.length) history.pushState({ depth: here().depth + 1 }, "");
  noteHistory();
}

addEventListener("popstate", () => {
  const left = entry;
  noteHistory();
  if (entry.page !== left.page || entry.depth >= left.depth) return;
  const top = layers.at(-1);
  if (top) top.current();
  else history.back();
});

/** While the component that calls this is shown, Back calls `close`, which must remove it. */
export function useBack(close: () => void): void {
  const latest = useRef(close);
  latest.current = close;
  useLayoutEffect(() => {
    layers.push(latest);
    addEntries();
    return () => void layers.splice(layers.indexOf(latest), 1);
  }, []);
}
