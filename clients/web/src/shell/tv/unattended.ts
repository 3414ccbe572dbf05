import { useEffect } from "preact/hooks";

const LOOK_MS = 2000;
const LOOKS_PER_PAGE = 4;
/** Of a pane's height. The rest stays in view, so that the reader keeps their place. */
const PAGE_TURN = 0.7;

function scrolls(pane: Element): boolean {
  const hidden = pane.scrollHeight - pane.clientHeight;
  return hidden > 8 && ["auto", "scroll"].includes(getComputedStyle(pane).overflowY);
}

function turnPage(pane: Element): void {
  const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const isAtEnd = pane.scrollTop + pane.clientHeight >= pane.scrollHeight - 2;
  const top = isAtEnd ? 0 : pane.scrollTop + PAGE_TURN * pane.clientHeight;
  pane.scrollTo({ top, behavior: isCalm ? "instant" : "smooth" });
}

/** Nobody can scroll a television, so whatever does not fit turns its own pages. */
export function usePageTurning(): void {
  useEffect(() => {
    const readings = new WeakMap<Element, { height: number; looks: number }>();
    const timer = setInterval(() => {
      for (const pane of [...document.querySelectorAll("main, main *")].filter(scrolls)) {
        const before = readings.get(pane);
        // Something new has come, which gets a whole page's time, from the top.
        const looks = before?.height === pane.scrollHeight ? before.looks + 1 : 0;
        readings.set(pane, { height: pane.scrollHeight, looks });
        if (looks === 0) pane.scrollTo(0, 0);
        else if (looks % LOOKS_PER_PAGE === 0) turnPage(pane);
      }
    }, LOOK_MS);
    return () => clearInterval(timer);
  }, []);
}

/** Keeps the display on, where the browser allows it: on https, or on the server's own machine. */
export function useWakeLock(): void {
  useEffect(() => {
    if (!("wakeLock" in navigator)) return;
    let lock: Promise<WakeLockSentinel | undefined> | undefined;
    // The browser lets go of it whenever the page is hidden.
    const hold = () => {
      if (!document.hidden) lock = navigator.wakeLock.request().catch(() => undefined);
    };
    hold();
    document.addEventListener("visibilitychange", hold);
    return () => {
      document.removeEventListener("visibilitychange", hold);
      void lock?.then((held) => held?.release());
    };
  }, []);
}
