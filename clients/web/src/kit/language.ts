/** The page's language, and its sentences. docs/languages.md says how to write them. */

import type { MessageFormatElement } from "@formatjs/icu-messageformat-parser";
import { IntlMessageFormat } from "intl-messageformat";
import type { ComponentChildren } from "preact";

type Parsed = MessageFormatElement[];
type Messages = Partial<Record<string, string>>;
type Gaps<Gap> = Record<string, Gap | string | number | boolean | undefined>;
/** A gap that holds elements, or what wraps the words between a tag and its end. */
type Rich = ComponentChildren | ((inside: ComponentChildren) => ComponentChildren);

const page = typeof document === "undefined" ? undefined : document;
/** The server chooses the language, and writes the shell's catalogue into the page. */
const given = JSON.parse(page?.getElementById("words")?.textContent ?? "{}") as {
  names?: Record<string, string>;
  messages?: Messages;
};

export const LANGUAGE = page?.documentElement.lang ?? "en";
/** For `Intl`: lists, numbers and dates. */
export const LOCALE = LANGUAGE === "en" ? "en-GB" : LANGUAGE;
/** By tag, what each language calls itself. */
export const LANGUAGES = given.names ?? {};

const catalogues = new Map<string, Messages>([["shell", given.messages ?? {}]]);
const formats = new Map<string, IntlMessageFormat>();
const PLAIN_GAP = /\{(\w+)\}/g;
let parse: ((message: string) => Parsed) | undefined;

export const hasCatalogue = (game: string) => LANGUAGE === "en" || catalogues.has(game);
export const addCatalogue = (game: string, messages: Messages) => catalogues.set(game, messages);

/** What a translation can ask of a gap, as `{name__vowel}`. */
function withInitials(message: string, gaps: Gaps<unknown>): Gaps<unknown> {
  const all = { ...gaps };
  for (const [, gap = ""] of message.matchAll(/(\w+)__(?:initial|vowel)/g)) {
    const words = typeof gaps[gap] === "string" ? gaps[gap] : "";
    const initial = /[\p{L}\p{N}]/u.exec(words.toLowerCase().normalize("NFD"))?.[0] ?? "";
    all[`${gap}__initial`] = initial;
    all[`${gap}__vowel`] = /[aeiouœ]/.test(initial);
  }
  return all;
}

/** Needed by any message that the build has not parsed: a translation, or a plug-in screen's. */
export async function loadParser(): Promise<void> {
  ({ parse } = await import("@formatjs/icu-messageformat-parser"));
}

function format(message: string, parsed: Parsed | undefined, gaps: Gaps<unknown>): unknown {
  const all = withInitials(message, gaps);
  const isWords = Object.values(gaps).every((gap) => typeof gap !== "object");
  if (!parsed && isWords && !/[{<]/.test(message.replace(PLAIN_GAP, "")))
    return message.replace(PLAIN_GAP, (_, gap: string) => String(all[gap]));
  const known =
    formats.get(message) ?? new IntlMessageFormat(parsed ?? parse?.(message) ?? message, LOCALE);
  formats.set(message, known);
  return known.format(all);
}

/** The build replaces a literal by a pair, if it has more than plain gaps: see vite.messages.ts. */
function translate(
  book: string,
  source: string | [string, Parsed],
  gaps: Gaps<unknown> = {},
): unknown {
  const [english, parsed] = typeof source === "string" ? [source] : source;
  const key = typeof gaps.context === "string" ? `${gaps.context}\x04${english}` : english;
  const message = catalogues.get(book)?.[key];
  try {
    if (message) return format(message, undefined, gaps);
  } catch {
    // A translator's slip must not stop the page.
  }
  return format(english, parsed, gaps);
}

/** A game's is named by its id. Each message is one literal string in ICU's format. */
export function phrasebook(book: string) {
  return {
    say: (message: string, gaps?: Gaps<never>) => String(translate(book, message, gaps)),
    sayRich: (message: string, gaps: Gaps<Rich>) =>
      translate(book, message, gaps) as ComponentChildren,
  };
}

export const { say, sayRich } = phrasebook("shell");
