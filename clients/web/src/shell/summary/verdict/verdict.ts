import { text as shared } from "../../../kit/text";
import { isolated } from "../../../kit/wording";
import type { Standings, Team } from "../../../protocol/messages.generated";
import { text } from "./text";

/** A finished table, as its view or its kept summary gives it. */
export interface Finished {
  seats: readonly { name: string; label?: string; colour: string; bot: boolean }[];
  result: Record<string, unknown> | null;
  standings: Standings | null;
}

/** How a game ended, and who won it. A solo game that ends with a rank is not won or lost. */
export function verdictOf({ seats, result, standings }: Finished): {
  verdict: string;
  winners: number[];
} {
  const [first] = standings?.teams ?? [];
  if (!standings || !first) return { verdict: shared.halt.abandoned, winners: [] };
  const nameOf = (seat: number) => isolated(seats[seat]?.label ?? seats[seat]?.name ?? "");
  const won = standings.teams.filter((team) => team.won);
  const winners = won.flatMap((team) => team.seats).sort((one, other) => one - other);
  if (standings.kind === "cooperative")
    return { verdict: together(first, standings.out_of), winners };
  if (standings.kind === "solo" && typeof result?.rank === "string")
    return { verdict: text.ranked(nameOf(0), result.rank), winners: [] };
  if (won.length === 0)
    return { verdict: standings.kind === "solo" ? text.soloLost(nameOf(0)) : text.draw, winners };
  if (!won.some(({ name }) => name)) return { verdict: text.won(winners.map(nameOf)), winners };
  const names = won.flatMap(({ name, seats }) => (name ? [isolated(name)] : seats.map(nameOf)));
  return { verdict: text.teamsWon(names), winners };
}

function together({ won, score }: Team, most: number | null): string {
  if (score === null) return won ? text.allWon : text.allLost;
  if (most === null) return (won ? text.allWonWith : text.allLostWith)(score);
  return (won ? text.allWonOutOf : text.allLostOutOf)(score, most);
}
