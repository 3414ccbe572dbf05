import { SeatName } from "../../kit/Seat";
import { text as shared } from "../../kit/text";
import { teamOf, totalOf } from "./story";
import { text } from "./text";
import { verdictOf, type Finished } from "./verdict/verdict";

/** Who played, in which team, who won, and any scores that the result has. */
export function Standings({ table }: { table: Finished }) {
  const { winners } = verdictOf(table);
  const teams = table.standings?.teams ?? [];
  const order = teams.some(({ name }) => name)
    ? teams.flatMap(({ seats }) => seats)
    : [...table.seats.keys()];
  return (
    <ol class="seat-list">
      {order.map((place) => {
        const [seat, team] = [table.seats[place], teamOf(table, place)];
        return (
          <li key={place}>
            <span class="who grow">
              <SeatName seat={seat} />
              {seat?.bot && <span class="tag">{shared.seat.bot}</span>}
              {team?.name && (
                <span class="tag">
                  <bdi>{team.name}</bdi>
                  {team.seats.length > 1 && team.score !== null && <b> · {team.score}</b>}
                </span>
              )}
            </span>
            {winners.includes(place) && <span class="tag call">{text.winner}</span>}
            <b class="summary-total">{totalOf(table, place)}</b>
          </li>
        );
      })}
    </ol>
  );
}
