import { useEffect } from "preact/hooks";

const PAGE_MS = 7000;
/** Of a pane's height. The rest stays in view, so that the reader keeps their place. */
const PAGE_TURN = 0.7;

function scrolls(pane: Element): boolean {
  const hidden = pane.scrollHeight - pane.clientHeight;
  return hidden > 8 && ["auto", "scroll"].includes(getComputedStyle(pane).overflowY);
}

/** Nobody can scroll a television, so whatever does not fit turns its own pages. */
export function usePageTurning(): void {
  useEffect(() => {
    const timer = setInterval(() => {
      const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
      for (const pane of [...document.querySelectorAll("main, main *")].filter(scrolls)) {
        const isAtEnd = pane.scrollTop + pane.clientHeight >= pane.scrollHeight - 2;
        const top = isAtEnd ? 0 : pane.scrollTop + PAGE_TURN * pane.clientHeight;
        pane.scrollTo({ top, behavior: isCalm ? "instant" : "smooth" });
      }
    }, PAGE_MS);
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
