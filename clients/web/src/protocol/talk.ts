import type { NewsItem } from "./messages.generated";
import type { Action, Line } from "./types";

export const CHAT = "table.chat";
export const REACT = "table.react";
/** How a `say` frame waits in the outbox, among the actions. */
export const SAY = "table.say";
export const SPECTATORS = "spectators";

/** A line of the table's chat, or with `reaction` a sentence about one. */
export interface TableTalk extends NewsItem {
  player: number;
  name: string;
  at: number;
  reaction?: string;
}

export const isTalk = (item: NewsItem): item is TableTalk =>
  item.type === CHAT || item.type === "table.reaction";

export const isLine = ({ type }: Action) => type === CHAT || type === SAY;

/** Each connection sends the lines again. A line replaces any known one with its number. */
export function mergeLines(known: readonly Line[], heard: readonly Line[]): Line[] {
  const byNumber = new Map([...known, ...heard].map((line) => [line.n, line]));
  return [...byNumber.values()].sort((a, b) => a.n - b.n);
}
