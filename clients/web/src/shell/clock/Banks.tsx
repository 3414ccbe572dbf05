import { SeatName } from "../../kit/Seat";
import type { Connection } from "../../protocol/connection";
import type { View } from "../../protocol/types";
import { onTheDial } from "./durations";
import { useTimeLeft } from "./serverTime";
import { text } from "./text";

const URGENT_SECONDS = 10;
/** With more seats than this, a phone has room only for each one's mark. */
const MOST_NAMED = 3;

interface BanksProps {
  connection: Connection;
  view: View;
}

/** Every seat's time bank, in a strip under the status line. */
export function Banks({ connection, view }: BanksProps) {
  const { banks, seats, status } = view.table;
  if (!banks || status !== "playing") return null;
  const people = seats.filter(({ bot }) => !bot).length;
  return (
    <ul class={people > MOST_NAMED ? "banks many" : "banks"} aria-label={text.banks}>
      {seats.map(
        ({ player, bot }, seat) =>
          !bot && <Bank key={player} connection={connection} view={view} seat={seat} />,
      )}
    </ul>
  );
}

function Bank({ connection, view, seat }: BanksProps & { seat: number }) {
  const bank = view.table.banks?.[seat];
  const runningMs = useTimeLeft(connection, bank?.deadline ?? undefined);
  if (!bank) return null;

  const isRunning = bank.deadline !== null;
  const left = Math.ceil((bank.left ?? runningMs) / 1000);
  const isUrgent = isRunning && left <= URGENT_SECONDS;
  const isMine = view.you?.seat === seat;
  const look = [isRunning && "running", isUrgent && "urgent", isMine && "own"];
  return (
    <li class={look.filter(Boolean).join(" ")}>
      <SeatName seat={view.table.seats[seat]} />
      <b role={isRunning ? "timer" : undefined}>{onTheDial(left)}</b>
      {bank.overtime && <small>{text.overtime}</small>}
      {isMine && (
        <span class="unseen" aria-live="assertive">
          {isUrgent && text.hurry(URGENT_SECONDS)}
        </span>
      )}
    </li>
  );
}
