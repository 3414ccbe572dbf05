import type { ImpactView } from "./view.generated";

/** An item of this game's news. Which details it has depends on its type. */
export interface Happening {
  seq: number;
  type: string;
  text: string;
  unit?: string;
  target?: string | null;
  card?: string;
  planet?: string | null;
  square?: number | null;
  path?: number[];
  coin?: "heads" | "tails";
  impacts?: ImpactView[];
}

const RECORDS_FOR_PLAYERS = 12;
const RECORDS_FOR_SPECTATORS = 3;

/** What has happened since a player last moved, or in the last few moves for a spectator. */
export function recentOf(news: readonly Happening[], movedAt: number | undefined): Happening[] {
  // Records are counted, not subtracted: chat and undos take up numbers too.
  const records = [...new Set(news.map(({ seq }) => seq))];
  const most = movedAt === undefined ? RECORDS_FOR_SPECTATORS : RECORDS_FOR_PLAYERS;
  const from = Math.max(movedAt ?? 0, records.at(-most - 1) ?? 0);
  return news.filter((item) => item.seq > from);
}

export interface Tally {
  unit: string;
  /** Life gained, or lost if negative. */
  change: number;
  seq: number;
}

/** How each unit's life changed over `items`. */
export function talliesOf(items: readonly Happening[]): Tally[] {
  const tallies = new Map<string, Tally>();
  for (const { seq, impacts = [] } of items) {
    for (const { kind, unit, amount } of impacts) {
      if (kind !== "damage" && kind !== "heal") continue;
      const change = (tallies.get(unit)?.change ?? 0) + (kind === "heal" ? amount : -amount);
      tallies.set(unit, { unit, change, seq });
    }
  }
  return [...tallies.values()];
}

const ITEMS_CONSIDERED = 60;
const SMALL_TALK = ["move", "round", "discard", "upkeep", "chest", "revealed", "proposal"];
const HEADLINES = ["artifact", "death", "summoning", "summoning_broken", "fly"];

/** Whether an item matters more than advice on what to do next. */
export function isPressing({ type, impacts = [] }: Happening): boolean {
  return HEADLINES.includes(type) || impacts.some(({ kind }) => kind === "damage");
}

function weightOf(item: Happening, recent: readonly Happening[]): number {
  if (!recent.includes(item)) return SMALL_TALK.includes(item.type) ? 0 : 1;
  if (HEADLINES.includes(item.type)) return 4;
  return item.type === "round" ? 0 : SMALL_TALK.includes(item.type) ? 2 : 3;
}

/**
 * The news of the `most` weightiest moves, in the order that it happened. A move is kept or left
 * out whole, so that a death is never told without the blow that caused it.
 */
export function worthTelling(
  news: readonly Happening[],
  recent: readonly Happening[],
  most: number,
): Happening[] {
  const items = news.slice(-ITEMS_CONSIDERED);
  const weights = new Map<number, number>();
  for (const item of items)
    weights.set(item.seq, Math.max(weights.get(item.seq) ?? 0, weightOf(item, recent)));
  const kept = [...weights]
    .filter(([, weight]) => weight > 0)
    .sort(([seqA, a], [seqB, b]) => b - a || seqB - seqA)
    .slice(0, most)
    .map(([seq]) => seq);
  return items.filter(({ seq, type }) => kept.includes(seq) && type !== "round");
}

/** Their `planet` is where the Guard might go, and not where anything happened. */
const ABOUT_A_JOURNEY = ["proposal", "vote"];

/** The planet of the latest deed, if any has been done. */
export function sceneOf(
  news: readonly Happening[],
  planetOf: (unit: string | undefined) => string | undefined,
): string | undefined {
  const where = ({ type, planet, unit }: Happening) => {
    // Upkeep follows a deed in the same record, and may be of a unit on another planet.
    if (type === "upkeep" || ABOUT_A_JOURNEY.includes(type)) return undefined;
    return planet ?? planetOf(unit);
  };
  const latest = news.findLast(where);
  return latest && where(latest);
}

/** The items to draw on a planet: not the blows that its units dealt or took somewhere else. */
export function shownOn(planet: string, items: readonly Happening[]): Happening[] {
  return items.filter((item) => (item.planet ?? planet) === planet);
}
