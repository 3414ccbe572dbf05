import { text } from "./text";

export const UNITS = { second: 1, minute: 60, hour: 3600, day: 86_400 };
export type Unit = keyof typeof UNITS;
export const UNIT_NAMES = Object.keys(UNITS) as Unit[];

/** The largest unit that measures `seconds` exactly. */
export const unitOf = (seconds: number) =>
  UNIT_NAMES.findLast((unit) => seconds % UNITS[unit] === 0) ?? "second";

export function inFull(seconds: number): string {
  const unit = unitOf(seconds);
  return text.lengths[unit](seconds / UNITS[unit]);
}

/** As a countdown shows it, in five characters at most. It never promises more than is left. */
export function onTheDial(seconds: number): string {
  if (seconds >= 2 * UNITS.day) return text.days(Math.floor(seconds / UNITS.day));
  if (seconds >= 100 * UNITS.minute) return text.hours(Math.floor(seconds / UNITS.hour));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
