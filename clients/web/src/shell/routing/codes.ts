/** A watch link has one of these in place of a table's code. It shows the game, and seats nobody. */
export const isWatchId = (code: string) => /^[A-Z2-7]{26}$/.test(code);

const isCode = (letters: string) => /^[A-Z0-9]{6}$/.test(letters) || isWatchId(letters);
/** The server makes codes of these alone, which sets them apart from the words around them. */
const MADE_BY_A_SERVER = /^[BCDFGHJKMNPQRTVWXZ34679]{6}$/;

/** What a Cyrillic or Greek keyboard gives for the letter that its owner sees on the screen. */
const LOOKALIKES = "ВСНКМРТХЗΒΖΗΚΜΝΡΤΧ";
const MEANT = "BCHKMPTX3BZHKMNPTX";

/** In capitals, without invisible marks, and split at anything but a Latin letter or a digit. */
function wordsOf(typed: string): string[] {
  const plain = typed
    .replace(/\p{Cf}/gu, "")
    .replace(/\p{S}/gu, " ")
    .normalize("NFKC")
    .toUpperCase()
    .replace(/[^ -~]/g, (letter) => MEANT[LOOKALIKES.indexOf(letter)] ?? letter);
  return plain.match(/[A-Z0-9]+/g) ?? [];
}

export function unescaped(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part; // A link that was cut short may end in half an escape.
  }
}

/** The code at the start of what follows `/t/`, where a sentence or a tracking tag may run on. */
export function codeInLink(part: string): string | undefined {
  const words = wordsOf(part);
  return words.map((_, last) => words.slice(0, last + 1).join("")).find(isCode);
}

/** The code in what somebody typed or pasted: spaced out, in a message, or in a whole link. */
export function readCode(typed: string): string | undefined {
  // Some apps wrap a link in one of their own, which holds ours with its slashes escaped.
  const linked = unescaped(typed).split(/\/t\//i).slice(1).reverse().map(codeInLink).find(Boolean);
  if (linked) return linked;
  const words = wordsOf(typed);
  const pairs = words.map((word, place) => word + (words[place + 1] ?? ""));
  const inMessage = [...words, ...pairs].find((word) => MADE_BY_A_SERVER.test(word));
  return inMessage ?? [words.join("")].find(isCode);
}
