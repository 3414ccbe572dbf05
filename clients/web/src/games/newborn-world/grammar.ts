/** Agreement in a pack's language, by the rules of the server's `content/grammar.py`. */

export interface Grammar {
  language: string;
  genders: string[];
  /** What the TV says for an empty gap. */
  blank: string;
  forms: Record<string, string>;
  elided?: Record<string, string>;
  elided_starts?: string[];
  unelided_starts?: string[];
}

export interface Noun {
  text: string;
  gender?: string;
  plural?: boolean;
  elided?: boolean;
}

const PLAIN = /\{()([12])()\}/g;
const AGREEING = /\{(?:([^\s{}:]+) )?([12])(?::([^{}]+))?\}/g;

/**
 * A passage as its runs of text and, between them, the index of each gap. The text agrees with
 * `nouns`, or for an empty gap with a singular of the first gender.
 */
export function splitPassage(
  passage: string,
  grammar: Grammar | undefined,
  nouns: readonly (Noun | undefined)[] = [],
): (string | number)[] {
  const parts: (string | number)[] = [];
  let [run, end] = ["", 0];
  for (const found of passage.matchAll(grammar ? AGREEING : PLAIN)) {
    const [blank, article, number, form] = found;
    const gap = Number(number) - 1;
    const noun = nouns[gap] ?? { text: "" };
    run += passage.slice(end, found.index);
    end = found.index + blank.length;
    if (grammar && form) {
      run += agreeing(grammar, form, noun, false);
      continue;
    }
    const before = grammar && article ? agreeing(grammar, article, noun, true) : "";
    parts.push(run + (/(^|[’'-])$/.test(before) ? before : `${before} `), gap);
    run = "";
  }
  return [...parts, run + passage.slice(end)];
}

const entry = (table: Record<string, string> | undefined, name: string) =>
  new Map(Object.entries(table ?? {})).get(name);

function agreeing(grammar: Grammar, form: string, noun: Noun, isBefore: boolean): string {
  const name = form.toLowerCase();
  const named = entry(grammar.forms, name);
  const elided = isBefore && isElided(grammar, noun) ? entry(grammar.elided, name) : undefined;
  const halves = (elided ?? named ?? form).split("/");
  const options = (halves[noun.plural ? halves.length - 1 : 0] ?? "").split(",");
  const given = (noun.gender ?? "").toLowerCase().replace(/\.+$/, "");
  const gender = grammar.genders.findIndex((each) => each.startsWith(given));
  const chosen = options[Math.max(gender, 0) % options.length] ?? "";
  const hasCapital = named !== undefined && form !== name;
  return hasCapital ? chosen.slice(0, 1).toUpperCase() + chosen.slice(1) : chosen;
}

function isElided(grammar: Grammar, noun: Noun): boolean {
  const starts = (start: string) => `${noun.text.toLowerCase()} `.startsWith(start);
  return (
    noun.elided ??
    ((grammar.elided_starts ?? []).some(starts) && !(grammar.unelided_starts ?? []).some(starts))
  );
}
