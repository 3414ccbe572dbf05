import { SeatName } from "../../kit/Seat";
import { text as shared } from "../../kit/text";
import { teamOf, totalOf } from "./story";
import { text } from "./text";
import { verdictOf, type Finished } from "./verdict/verdict";

/** Who played, in which team, who won, and any scores that the result has. */
export function Standings({ table }: { table: Finished }) {
  const { winners } = verdictOf(table);
  return (
    <ol class="seat-list">
      {table.seats.map((seat, place) => {
        const team = teamOf(table, place)?.name;
        return (
          <li key={place}>
            <span class="who grow">
              <SeatName seat={seat} />
              {seat.bot && <span class="tag">{shared.seat.bot}</span>}
              {team && <bdi class="tag">{team}</bdi>}
            </span>
            {winners.includes(place) && <span class="tag call">{text.winner}</span>}
            <b class="summary-total">{totalOf(table, place)}</b>
          </li>
        );
      })}
    </ol>
  );
}
