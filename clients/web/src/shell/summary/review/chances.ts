import type { Review, Series } from "../../../protocol/messages.generated";

/** Each seat's chance of winning in percent. Empty if the chances never move, as in a solo game. */
export function chanceSeries(review: Review | undefined): Series[] {
  const chances = review?.chances ?? [];
  if (new Set(chances.map(({ seats }) => seats.join())).size < 2) return [];
  return (chances[0]?.seats ?? []).map((_, seat) => ({
    label: null,
    seat,
    points: chances.map(({ seq, seats }) => [seq, Math.round(100 * (seats[seat] ?? 0))]),
  }));
}
