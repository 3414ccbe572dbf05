import { SeatName } from "../../kit/Seat";
import { text as shared } from "../../kit/text";
import type { SummaryReply } from "../../protocol/messages.generated";
import { totalOf } from "./story";
import { text } from "./text";

interface StandingsProps {
  table: { seats: SummaryReply["seats"]; result: object | null };
  winners: readonly number[];
}

/** Who played, who won, and any scores that the result has. */
export function Standings({ table, winners }: StandingsProps) {
  return (
    <ol class="seat-list">
      {table.seats.map((seat, place) => (
        <li key={place}>
          <span class="who grow">
            <SeatName seat={seat} />
            {seat.bot && <span class="tag">{shared.seat.bot}</span>}
          </span>
          {winners.includes(place) && <span class="tag call">{text.winner}</span>}
          <b class="summary-total">{totalOf(table, place)}</b>
        </li>
      ))}
    </ol>
  );
}
