import { isRecord } from "../fields/conventions";
import { humanise } from "../fields/humanise";
import { own } from "../fields/widgets";
import { text } from "../text";

export interface Face {
  /** A number or a letter, drawn large. */
  rank?: string;
  title: string;
  text?: string;
  /** A path in a 24 × 24 box. */
  emblem?: string;
  hue: number;
  /** A file in the game's `screen/` folder. */
  picture?: string;
  /** Its kind is not known, so it has no colour. */
  isGrey?: boolean;
}

const UNKNOWN = "?";
/** A game with screens of its own may keep anything else under the name `picture`. */
const PICTURE_FILE = /^.+\.(svg|png|jpe?g|webp|gif|avif)$/i;

const SUITS: Partial<Record<string, { hue: number; emblem?: string }>> = {
  heart: {
    hue: 2,
    emblem: "M12 21C4 14.5 2.5 11.5 2.5 8.5a5 5 0 0 1 9.5-2 5 5 0 0 1 9.5 2c0 3-1.5 6-9.5 12.5Z",
  },
  diamond: { hue: 20, emblem: "m12 2 8 10-8 10-8-10Z" },
  spade: {
    hue: 230,
    emblem:
      "M12 2c7 6 9 8.5 9 11.5a4.2 4.2 0 0 1-7.7 2.2L15 22H9l1.7-6.3A4.2 4.2 0 0 1 3 13.5C3 10.5 5 8 12 2Z",
  },
  club: {
    hue: 140,
    emblem:
      "M8.5 9.8a4.5 4.5 0 1 1 7 0 4.5 4.5 0 1 1-2.3 6.4L15 22H9l1.8-5.8a4.5 4.5 0 1 1-2.3-6.4Z",
  },
  sun: {
    hue: 26,
    emblem:
      "M12 7a5 5 0 1 0 0 10 5 5 0 0 0 0-10Zm0-6 2 4.5h-4Zm0 22-2-4.5h4ZM1 12l4.5-2v4Zm22 0-4.5 2v-4ZM4.2 4.2 8.8 6 6 8.8Zm15.6 15.6L15.2 18l2.8-2.8Zm0-15.6L18 8.8 15.2 6ZM4.2 19.8 6 15.2 8.8 18Z",
  },
  moon: { hue: 265, emblem: "M11 2.5A9.6 9.6 0 1 0 21.5 14 8 8 0 0 1 11 2.5Z" },
  star: { hue: 345, emblem: "m12 1 2.8 8.2L23 12l-8.2 2.8L12 23l-2.8-8.2L1 12l8.2-2.8Z" },
  wave: {
    hue: 195,
    emblem:
      "M2 7c3.5-5 6.5 0 10 0s6-4 10-2v4c-4-2-6.5 2-10 2S5.5 6 2 11Zm0 8c3.5-5 6.5 0 10 0s6-4 10-2v4c-4-2-6.5 2-10 2s-6.5-5-10 0Z",
  },
  red: { hue: 2 },
  orange: { hue: 26 },
  yellow: { hue: 50 },
  green: { hue: 130 },
  blue: { hue: 215 },
  purple: { hue: 275 },
};

function hueOf(word: string): number {
  let hue = 0;
  for (const letter of word) hue = (hue * 31 + 137 * letter.charCodeAt(0)) % 360;
  return hue;
}

/** How light, in per cent, this hue can be as text on a pale card. Yellow must be the darkest. */
export function depthOf(hue: number): number {
  const part = (centre: number) => {
    const away = Math.abs(((hue - centre + 540) % 360) - 180);
    return Math.min(1, Math.max(0, 2 - away / 60)) ** 2;
  };
  return 46 - 24 * Math.sqrt(0.21 * part(0) + 0.72 * part(120) + 0.07 * part(240));
}

/** What `faces()["cards"]` says of a card, or else of the card that it is a copy of. */
export function describedIn(faces: unknown, id: string) {
  const cards = isRecord(faces) && isRecord(faces.cards) ? faces.cards : {};
  return [own(cards, id), own(cards, id.split(".", 2).join("."))].find(isRecord);
}

/** A card's look. `sun.7` has a suit and a rank, `word.old_oak` a title, and a third part is a copy's number. */
export function faceOf(id: string, faces: unknown): Face {
  const [kind = "", name = kind] = id.split(".");
  const suit = own(SUITS, kind.replace(/s$/, ""));
  const said = (field: string) => {
    const value = describedIn(faces, id)?.[field];
    return typeof value === "string" || typeof value === "number" ? String(value) : undefined;
  };
  const isGrey = kind === UNKNOWN;
  const look = {
    hue: suit?.hue ?? hueOf(kind),
    emblem: suit?.emblem,
    picture: said("picture")?.match(PICTURE_FILE)?.[0],
    isGrey,
  };
  const title = said("title");
  if (title) return { ...look, title, rank: said("rank"), text: said("text") };
  if (!/^(\d{1,3}|\w{1,2}|\?)$/.test(name))
    return { ...look, title: humanise(suit ? `${kind}_${name}` : name), text: said("text") };
  const isPlain = kind === "card" || kind === id || isGrey;
  return {
    ...look,
    rank: name.toUpperCase(),
    title: isPlain ? "" : humanise(kind),
    text: said("text"),
  };
}

export const isBack = ({ title, rank }: Face) => rank === UNKNOWN && !title;

/** Whether the card needs the larger size. */
export const isWordy = (face: Face) => Boolean(face.text);

export function nameOfFace(face: Face): string {
  if (isBack(face)) return text.cardBack;
  if (face.rank === UNKNOWN) return text.unknownRank(face.title);
  if (face.isGrey) return text.unknownKind(face.rank ?? face.title);
  return [face.rank, face.title].filter(Boolean).join(" ");
}
