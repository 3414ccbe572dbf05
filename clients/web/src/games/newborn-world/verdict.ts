import type { Lore } from "./lore";
import { text } from "./text";
import type { PublicView } from "./view.generated";

export interface LostTie {
  seat: number;
  /** The latest ascendant god that the winner's agenda holds and this seat's lacks. */
  god: string;
}

/** Explains the server's result: who met as many gods as the winner, and why they still lost. */
export function lostTies({
  standings,
  winners,
  chronicle,
}: Pick<PublicView, "standings" | "winners" | "chronicle">): LostTie[] {
  const best = standings[winners[0] ?? 0]?.met ?? [];
  const latestFirst = chronicle.flatMap(({ god }) => god ?? []).reverse();
  return standings.flatMap(({ met }, seat) => {
    const god = latestFirst.find((god) => best.includes(god) && !met.includes(god));
    return god && met.length === best.length && !winners.includes(seat) ? [{ seat, god }] : [];
  });
}

export function whyWon(game: PublicView, lore: Lore, name: (seat: number) => string): string {
  const met = game.standings[game.winners[0] ?? 0]?.met.length ?? 0;
  const ties = lostTies(game);
  const reasons = [
    met ? text.ending.most(met) : text.ending.noGods,
    ties.length > 0 && text.ending.tieRule,
    ...ties.map(({ seat, god }) => text.ending.lostTie(name(seat), lore.god(god).name)),
    met > 0 && game.winners.length > 1 && text.ending.shared,
  ];
  return reasons.filter(Boolean).join(" ");
}
