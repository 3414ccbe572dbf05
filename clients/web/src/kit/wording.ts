import { LOCALE } from "./language";

/** A name made safe for a sentence: right-to-left letters would reorder the words around it. */
export function isolated(name: string): string {
  return /^[ -~]*$/.test(name) ? name : `\u2068${name}\u2069`;
}

export function listed(items: readonly string[]): string {
  return new Intl.ListFormat(LOCALE).format(items);
}

export function either(items: readonly string[]): string {
  return new Intl.ListFormat(LOCALE, { type: "disjunction" }).format(items);
}

export function isBlank(text: string | null): boolean {
  return !text?.trim();
}

/** The day of a time in milliseconds, such as "4 Mar 2026". */
export function dated(at: number): string {
  return new Date(at).toLocaleDateString(LOCALE, { dateStyle: "medium" });
}
