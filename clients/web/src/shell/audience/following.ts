import { useEffect, useState } from "preact/hooks";
import type { TableView } from "../../protocol/types";
import { isWatchId } from "../routing/codes";
import { navigate } from "../routing/navigation";
import { tablePath } from "../routing/routes";

/** Time to see why the ending is about to go. */
export const REMATCH_MS = 3000;

/** An audience goes on with the group. Whoever opens an old link has come for the old game. */
export function useAudienceFollows({ code, rematch }: TableView): void {
  const [wasMadeEarlier] = useState(rematch !== null);
  useEffect(() => {
    if (!rematch || wasMadeEarlier || !isWatchId(code)) return;
    const timer = setTimeout(() => navigate(tablePath(rematch)), REMATCH_MS);
    return () => clearTimeout(timer);
  }, [code, rematch, wasMadeEarlier]);
}
