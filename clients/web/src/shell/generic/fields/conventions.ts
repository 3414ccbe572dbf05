/** What the generic screen makes of a field that was not declared, from its name and its shape. */

export type Fields = Partial<Record<string, unknown>>;
type Cell = string | number | null;

const CARD_ID = /^[a-z][a-z_]*\.[a-z0-9][\w.-]*$/;
const SEAT = /(^|_)(seat|player|winner|loser|leader|dealer|bidder|owner|rival|opponent|by)$/;
const DIE = /(^|_)(die|face|roll)$/;
const BOARD = /(^|_)(board|grid)$/;

export const isRecord = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const isList = (value: unknown): value is unknown[] => Array.isArray(value);

export const isEmpty = (value: unknown): boolean =>
  value == null || value === "" || (typeof value === "object" && Object.keys(value).length === 0);

export const looksLikeCard = (value: unknown): value is string =>
  typeof value === "string" && CARD_ID.test(value);

const within = (value: unknown, least: number, most: number): value is number =>
  Number.isInteger(value) && least <= Number(value) && Number(value) <= most;

export const isSeat = (name: string, value: unknown, seats: number): value is number =>
  SEAT.test(name) && within(value, 0, seats - 1);

export const isDie = (name: string, value: unknown): value is number =>
  DIE.test(name) && within(value, 1, 6);

export const isBoard = (name: string, value: unknown): value is Cell[][] =>
  BOARD.test(name) &&
  isList(value) &&
  value.length > 0 &&
  value.every(
    (row) =>
      isList(row) &&
      row.length === (value[0] as unknown[]).length &&
      row.every((cell) => cell === null || ["string", "number"].includes(typeof cell)),
  );

/** What each item of a list is called: so `dice: 5` is a count, and `dice: [5]` a die. */
export const singular = (name: string) => name.replace(/dice$/, "die").replace(/s$/, "");

/** Every string among a view's values. */
export function stringsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value ? Object.values(value).flatMap(stringsIn) : [];
}
