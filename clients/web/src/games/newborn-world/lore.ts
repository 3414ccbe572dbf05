import { known } from "../../kit/context";
import { splitPassage, type Grammar, type Noun } from "./grammar";
import type { ChapterView, DecreeView } from "./view.generated";

export type Element = DecreeView["element"];
export type Effect = Pick<DecreeView, "kind" | "element">;

export const ELEMENTS: readonly Element[] = [
  "order",
  "disorder",
  "love",
  "conflict",
  "nature",
  "civilization",
];

export interface Word extends Noun {
  id: string;
  element: Element;
  abstract?: boolean;
}

export interface God {
  id: string;
  name: string;
  elements: [Element, Element];
  emblem: string;
  arrival: string;
  returns?: string[];
  effect: Effect;
}

export interface Apex {
  id: string;
  name: string;
  element: Element;
  arrival: string;
  returns?: string[];
  changes: { id: string; text: string }[];
}

export interface Agenda {
  id: string;
  name: string;
  text: string;
  gods: string[];
}

export interface MythEvent {
  id: string;
  era: number;
  stage: "introduction" | "crisis" | "response" | "conclusion";
  title: string;
  question: string;
  /** The gaps, from 1, that need something that can be touched. */
  solid?: number[];
}

export interface Pack {
  words: Word[];
  gods: God[];
  apexes: Apex[];
  agendas: Agenda[];
  events: MythEvent[];
  grammar?: Grammar;
}

export interface Faces {
  /** By id, what each god and Apex is called after its name. */
  titles: Record<string, string>;
}

/** What two words raise. */
export type Power = God | Apex;

export const isGod = (power: Power): power is God => "emblem" in power;
export const isCorruption = (card: string) => card.startsWith("corruption.");

export function elementsOf(power: Power): [Element, Element] {
  return isGod(power) ? power.elements : [power.element, power.element];
}

function finder<T extends { id: string }>(entries: readonly T[]): (id: string) => T {
  const byId = new Map(entries.map((entry) => [entry.id, entry]));
  return (id) => known(byId.get(id), id);
}

/** The faces of the cards that a view names by id. */
export function readLore(pack: Pack) {
  const powers: Power[] = [...pack.gods, ...pack.apexes];
  const word = finder(pack.words);
  const pairName = (elements: readonly Element[]) => [...elements].sort().join(" and ");
  const ofPair = finder(powers.map((power) => ({ id: pairName(elementsOf(power)), power })));
  const raisedBy = (words: readonly string[]) =>
    ofPair(pairName(words.map((id) => word(id).element))).power;
  return {
    gods: pack.gods,
    apexes: pack.apexes,
    /** The language of the words, the events and the stories. */
    language: pack.grammar?.language ?? "en",
    blank: pack.grammar?.blank ?? "blank",
    split: (passage: string, words: readonly (string | null)[] = []) =>
      splitPassage(
        passage,
        pack.grammar,
        words.map((id) => (id === null ? undefined : word(id))),
      ),
    word,
    god: finder(pack.gods),
    apex: finder(pack.apexes),
    agenda: finder(pack.agendas),
    event: finder(pack.events),
    raisedBy,
    powerOf: (chapter: ChapterView) => raisedBy(chapter.story.words),
  };
}

export type Lore = ReturnType<typeof readLore>;
