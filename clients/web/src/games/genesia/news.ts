import type { News } from "../../protocol/types";

export interface Change {
  people: number;
  region: string;
  change: number;
}

interface Front {
  people: number;
  defender: number;
  origin: string;
  target: string;
}

/** The fields of the news that the screens draw. The rest is only ever read out. */
type Details =
  | { type: "moved" | "advanced"; people: number; path: string[]; clans: number }
  | { type: "recruited"; people: number; region: string; clans: number }
  | { type: "played"; people: number; card: string; region: string | null; clans: Change[] }
  | ({ type: "attacked"; attacker_loses: number; defender_loses: number } & Front)
  | ({ type: "captured"; clans: number } & Front)
  | { type: "founded"; people: number; regions: string[] }
  | { type: "war_or_peace"; war: number[]; unable: number[] }
  | { type: "progress"; people: number; age: number; cards: number; inventions: number }
  | { type: "age"; age: number; order: number[]; coins: number[] }
  | { type: "conquest" | "spared"; people: number; target: string }
  | { type: "discarded" | "passed" | "no_target"; people: number }
  | { type: "phase" | "drafted" | "packs_passed" | "no_war" | "final" };

/** `at` orders events, several of which can share a record. */
export type GameEvent = Details & { at: number; text: string };
export type EventOf<Type> = GameEvent & { type: Type };

const MOST_IN_A_RECORD = 1000;
const MOST_RECENT = 8;

/** The `at` just before a record's first event. */
export const before = (seq: number) => seq * MOST_IN_A_RECORD - 1;

export function eventsIn(news: readonly News[]): GameEvent[] {
  let place = 0;
  // News from before a fork names earlier players, who would be drawn in the new ones' colours.
  return news
    .slice(news.findLastIndex(({ type }) => type === "table.forked") + 1)
    .filter((item) => !item.type.startsWith("table."))
    .map((item, index, all) => {
      place = item.seq === all[index - 1]?.seq ? place + 1 : 0;
      return { ...item, at: item.seq * MOST_IN_A_RECORD + place } as GameEvent;
    });
}

export function ofType<Type extends GameEvent["type"]>(events: readonly GameEvent[], type: Type) {
  return events.filter((event): event is EventOf<Type> => event.type === type);
}

/** Everything worth a line of its own. */
export function notable(events: readonly GameEvent[]): GameEvent[] {
  return events.filter(
    (event) =>
      !["passed", "phase", "packs_passed", "drafted"].includes(event.type) &&
      (event.type !== "advanced" || event.clans > 0),
  );
}

/** The regions that an event's text names. */
export function regionsNamed(event: GameEvent | undefined): string[] {
  if (!event) return [];
  if ("path" in event) return [...event.path.slice(0, 1), ...event.path.slice(-1)];
  if ("origin" in event) return [event.origin, event.target];
  if ("target" in event) return [event.target];
  if ("regions" in event) return event.regions;
  return "region" in event && event.region ? [event.region] : [];
}

/** What has happened in this age since I last did anything. */
export function sinceMyMove(events: readonly GameEvent[], me: number | undefined): GameEvent[] {
  const last = events.findLastIndex(
    (event) => event.type === "age" || ("people" in event && event.people === me),
  );
  return notable(events.slice(last + 1)).slice(-MOST_RECENT);
}
