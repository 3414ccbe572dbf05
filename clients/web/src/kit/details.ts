import { createContext } from "preact";
import { useContext, useEffect, useState } from "preact/hooks";

interface Seen {
  you: { details?: object } | null;
}

/** Asks the server for what a live view leaves out. A replay's view comes with its details. */
export const DetailsContext = createContext<{ details(): Promise<object> } | undefined>(undefined);

/** For a tap: gives a function that fetches the game's `seat_details`, or none while offline. */
export function useAskForDetails<Details>(view: Seen): () => Promise<Partial<Details>> {
  const source = useContext(DetailsContext);
  return async () => (source ? await source.details() : (view.you?.details ?? {}));
}

/** For a part that shows the details. It has the last view's until the new ones have arrived. */
export function useDetails<Details>(view: Seen): Partial<Details> {
  const source = useContext(DetailsContext);
  const [details, setDetails] = useState({});
  useEffect(() => {
    let isWanted = true;
    void source?.details().then((found) => isWanted && setDetails(found));
    return () => void (isWanted = false);
  }, [source, view]);
  return source ? details : (view.you?.details ?? {});
}
