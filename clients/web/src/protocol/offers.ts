import type { Action, Chooser, Fields, Offer, Option, Value, Values } from "./types";
import { codePoints } from "./unicode";

export function findOffer(offers: readonly Offer[] | undefined, type: string): Offer | undefined {
  return offers?.find((offer) => offer.type === type);
}

/** What a `one` or `some` chooser lists. */
export function optionsOf(chooser: Chooser | undefined): readonly Option[] {
  return chooser?.one ?? chooser?.some ?? [];
}

/** The further fields that choosing `value` opens. */
export function fieldsAfter(chooser: Chooser | undefined, value: Value | undefined): Fields {
  return (value !== undefined && chooser?.then?.[String(value)]) || {};
}

/** Every field met on the way through `fields`, given the values chosen so far. */
export function openFields(fields: Fields, values: Values): [name: string, chooser: Chooser][] {
  return Object.entries(fields).flatMap(([name, chooser]) => [
    [name, chooser],
    ...openFields(fieldsAfter(chooser, values[name]), values),
  ]);
}

export function accepts(chooser: Chooser, value: Value | undefined): boolean {
  const within = (count: number, most = Infinity) => (chooser.min ?? 0) <= count && count <= most;
  const { one, some, text, max } = chooser;
  if (one) return one.some((option) => option === value);
  if (text !== undefined) return typeof value === "string" && within(codePoints(value), text);
  if (!some) return typeof value === "number" && Number.isInteger(value) && within(value, max);
  return (
    typeof value === "object" &&
    within(value.length, max) &&
    new Set(value).size === value.length &&
    value.every((option) => some.includes(option))
  );
}

export function isComplete(offer: Offer, values: Values): boolean {
  return openFields(offer.choose, values).every(([name, chooser]) =>
    accepts(chooser, values[name]),
  );
}

/** The prompt of an offer's step. An offer whose terms have changed adds a multiple of 2³² to it. */
export function stepPrompt(offer: Offer | undefined): number {
  return (offer?.prompt ?? -1) % 2 ** 32;
}

/** The action that answers `offer`. Values for fields that are not on the way are left out. */
export function fill(offer: Offer, values: Values = {}): Action {
  const met = openFields(offer.choose, values).map(([name]) => [name, values[name]] as const);
  const cited = offer.prompt === undefined ? {} : { prompt: offer.prompt };
  return { ...Object.fromEntries(met), type: offer.type, ...cited };
}

/** A selection after a tap on `option`. Past `most`, the earliest choice gives way. */
export function toggled<T>(chosen: readonly T[], option: T, most = Infinity): T[] {
  if (chosen.includes(option)) return chosen.filter((other) => other !== option);
  return [...chosen, option].slice(-most);
}
