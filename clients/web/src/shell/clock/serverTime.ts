import { createContext } from "preact";
import { useEffect, useState } from "preact/hooks";

/** Reads the server's clock, which the device's own may differ from. */
export const ServerTimeContext = createContext<{ serverNow(): number }>({ serverNow: Date.now });

/** The milliseconds until `deadline`, drawn again each second. */
export function useTimeLeft(server: { serverNow(): number }, deadline = 0): number {
  const [, setTicks] = useState(0);
  const leftMs = Math.max(0, deadline - server.serverNow());
  useEffect(() => {
    if (leftMs === 0) return;
    const timer = setTimeout(() => setTicks((ticks) => ticks + 1), leftMs % 1000 || 1000);
    return () => clearTimeout(timer);
  });
  return leftMs;
}
