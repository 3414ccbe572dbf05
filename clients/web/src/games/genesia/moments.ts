import { ofType, type EventOf, type GameEvent } from "./news";

/** Something to stop and look at: war and peace revealed, or one age giving way to the next. */
export type Moment = EventOf<"war_or_peace" | "age">;

/** The next moment after `seen`. Those that the game has left well behind are dropped. */
export function nextMoment(events: readonly GameEvent[], seen: number): Moment | undefined {
  const from = Math.max(seen, ofType(events, "drafted").at(-1)?.at ?? 0);
  const reveal = ofType(events, "war_or_peace").at(-1);
  const dawn = ofType(events, "age").findLast(({ age }) => age > 1);
  return [reveal, dawn].find((moment) => moment && moment.at > from);
}
