import type { Connection } from "./connection";

const TICK_MS = 500;
/** Ticks this far apart mean that the device slept. Closing a laptop's lid fires no event. */
const SLEPT_MS = 4000;
/** One waking fires several events, and only the first should check the connection. */
const SAME_WAKING_MS = 100;

/** Ties a connection to the page's sleeping and waking. Returns what unties it. */
export function followPage(connection: Connection): () => void {
  const following = new AbortController();
  const on = (target: EventTarget | undefined, type: string, listener: () => void) =>
    target?.addEventListener(type, listener, { signal: following.signal });
  let tickedAt = Date.now();
  let wokeAt = -Infinity;

  const wake = () => {
    tickedAt = Date.now();
    if (document.hidden) {
      wokeAt = -Infinity;
      connection.link.rest();
    } else if (Math.abs(tickedAt - wokeAt) > SAME_WAKING_MS) {
      wokeAt = tickedAt;
      connection.wake();
    }
  };
  const timer = setInterval(() => {
    if (Date.now() - tickedAt > SLEPT_MS) wake();
    tickedAt = Date.now();
  }, TICK_MS);

  on(document, "visibilitychange", wake);
  on(document, "resume", wake);
  on(window, "online", wake);
  // Going offline may be a change of network, which leaves the socket open and dead.
  on(window, "offline", () => !document.hidden && connection.link.check());
  on(window, "storage", () => connection.outbox.sync());
  if (document.hidden) connection.link.rest();
  return () => {
    following.abort();
    clearInterval(timer);
  };
}
