import "./audience.css";

import { useEffect, useState } from "preact/hooks";
import { Icon } from "../../kit/Icon";
import type { Connection } from "../../protocol/connection";
import { ReactionArt } from "../talk/Reactions";
import { text } from "./text";

const REACTION_MS = 4000;
const KINDS_SHOWN = 3;

/** How many are watching, and how they react. It stays in the status bar, off the game. */
export function Watchers({ connection }: { connection: Connection }) {
  const count = connection.watching.value;
  const reactions = useRecentReactions(connection);
  if (count === 0) return null;
  const label = text.watching(count);
  return (
    <span class="watchers" role="img" aria-label={label} title={label}>
      {reactions.map(([reaction, times]) => (
        <span key={reaction} class="cheer" data-reaction={reaction}>
          <ReactionArt reaction={reaction} />
          {times > 1 && <b>×{times}</b>}
        </span>
      ))}
      <span class="watching">
        <Icon name="eye" />
        {count}
      </span>
    </span>
  );
}

/** The commonest of the last few seconds, each with its count. */
function useRecentReactions(connection: Connection): [string, number][] {
  const [batches, setBatches] = useState<Record<string, number>[]>([]);
  useEffect(() => {
    const before = connection.reactions.peek();
    return connection.reactions.subscribe((batch) => {
      if (batch === before) return;
      setBatches((shown) => [...shown, batch]);
      setTimeout(() => setBatches((shown) => shown.slice(1)), REACTION_MS);
    });
  }, [connection]);
  const totals = new Map<string, number>();
  for (const [reaction, times] of batches.flatMap((batch) => Object.entries(batch)))
    totals.set(reaction, times + (totals.get(reaction) ?? 0));
  return [...totals].sort((a, b) => b[1] - a[1]).slice(0, KINDS_SHOWN);
}
