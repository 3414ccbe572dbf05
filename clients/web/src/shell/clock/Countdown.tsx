import type { Connection } from "../../protocol/connection";
import type { View } from "../../protocol/types";
import { onTheDial } from "./durations";
import { useTimeLeft } from "./serverTime";
import { text } from "./text";

const URGENT_SECONDS = 10;

/** The time left for the moves that are owed, by the server's clock. */
export function Countdown({ connection, view }: { connection: Connection; view: View }) {
  const { clock, waiting } = view.table;
  const leftMs = useTimeLeft(connection, clock?.deadline);
  // Where only the banks limit a move, they show its time.
  if (!clock?.whole) return null;

  const whole = Math.ceil(clock.whole / 1000);
  const left = Math.min(whole, Math.ceil(leftMs / 1000));
  const urgentFrom = Math.min(URGENT_SECONDS, Math.floor(whole / 2));
  const isUrgent = left <= urgentFrom;
  const isMine = view.you !== null && waiting.includes(view.you.seat);
  return (
    <>
      <span class={isUrgent ? "countdown urgent" : "countdown"} role="timer" aria-label={text.left}>
        {onTheDial(left)}
        <i style={{ scale: `${left / whole} 1` }} />
      </span>
      <span class="unseen" aria-live="assertive">
        {isUrgent && isMine && text.hurry(urgentFrom)}
      </span>
    </>
  );
}
