import type { Review, Series, Standings } from "../../../protocol/messages.generated";
import { text } from "../text";

/** A line for each seat, but one for all who play together or under a team's name. */
function linesOf(standings: Standings | null, seats: number[]): Omit<Series, "points">[] {
  if (standings?.kind === "cooperative") return [{ label: text.review.everyone, seat: null }];
  return seats.flatMap((_, seat) => {
    const team = standings?.teams.find(({ name, seats }) => name && seats.includes(seat));
    return !team || team.seats[0] === seat ? [{ label: team?.name ?? null, seat }] : [];
  });
}

/**
 * The chances of winning in percent, or the expected score where the game has a top score.
 * Empty if they never move, as in a solo game.
 */
export function chanceSeries(review: Review | undefined, standings: Standings | null): Series[] {
  const chances = review?.chances ?? [];
  if (new Set(chances.map(({ seats }) => seats.join())).size < 2) return [];
  return linesOf(standings, chances[0]?.seats ?? []).map((line) => ({
    ...line,
    points: chances.map(({ seq, seats }) => [seq, scaled(seats[line.seat ?? 0] ?? 0, standings)]),
  }));
}

export function scaled(share: number, standings: Standings | null): number {
  const most = standings?.out_of;
  return most ? Math.round(10 * most * share) / 10 : Math.round(100 * share);
}
