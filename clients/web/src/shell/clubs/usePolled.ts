import { useEffect, useRef, useState } from "preact/hooks";
import { backoff } from "../../protocol/backoff";
import { Refused } from "../../protocol/http";
import { isHidden } from "../link/visibility";

/** What `load` gives. While the page is in view it runs every `everyMs`, and when `key` changes. */
export function usePolled<T>(key: string, everyMs: number, load: () => Promise<T>) {
  const [state, setState] = useState<{ value?: T; error?: unknown }>({});
  const latest = useRef(load);
  latest.current = load;
  const isShown = !isHidden.value;
  useEffect(() => {
    let isWanted = isShown;
    const refresh = (failures: number) => {
      if (!isWanted) return;
      latest.current().then(
        (value) => {
          if (isWanted) setState({ value });
          setTimeout(() => refresh(0), everyMs);
        },
        (error: unknown) => {
          if (isWanted) setState(({ value }) => ({ value, error }));
          // A signed-out device that kept asking would use up its address's wrong secrets.
          if (!(error instanceof Refused))
            setTimeout(() => refresh(failures + 1), backoff(failures));
        },
      );
    };
    refresh(0);
    return () => {
      isWanted = false;
    };
  }, [key, everyMs, isShown]);
  return state;
}
