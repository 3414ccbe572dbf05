import { useEffect, useState } from "preact/hooks";

const SETTLING_MS = 500;

/** True at first: a button may come up under a thumb that is on its way to something else. */
export function useSettling(): boolean {
  const [isSettling, setSettling] = useState(true);
  useEffect(() => {
    const timer = setTimeout(() => setSettling(false), SETTLING_MS);
    return () => clearTimeout(timer);
  }, []);
  return isSettling;
}
