import type { CardFace } from "../view.generated";
import type { MotifName } from "./motifs";

export const PHASE_MOTIFS = {
  draft: "scroll",
  growth: "sprout",
  expansion: "ship",
  attack: "swords",
  end: "hourglass",
} satisfies Record<string, MotifName>;

const BY_VERB: Partial<Record<string, MotifName>> = {
  ambush: "bow",
  armour: "helm",
  births: "clans",
  build: "city",
  cheap_recruits: "clan",
  convert: "banner",
  convoy: "cart",
  ferocity: "swords",
  founders: "city",
  free_passage: "road",
  gain: "coins",
  glory: "laurel",
  income: "chest",
  invent: "lamp",
  levy: "chest",
  muster: "helm",
  outposts: "tent",
  plunder: "chest",
  prestige: "crown",
  raze: "fire",
  safe_conduct: "dove",
  score: "laurel",
  settle: "ship",
  siegecraft: "fire",
  spread: "clans",
  strike: "bow",
  thrift: "scales",
  tollgates: "gate",
  walls: "castle",
};

/** Cards whose name suggests a better picture than their effects do. */
const PORTRAITS: Partial<Record<MotifName, string>> = {
  anvil: "bronze-working guilds",
  arch: "victory-parade",
  balloon: "worlds-fair paratroopers",
  banner: "tournament propaganda feudal-levy",
  bolt: "electricity",
  book: "printing-press great-library heroic-epics",
  bridge: "toll-bridges",
  cannon: "gunpowder artillery",
  chapel: "cathedral missionaries",
  chest: "gold-reserve",
  compass: "compass",
  crown: "chiefdom",
  factory: "assembly-line",
  fire: "ancestor-cult",
  flask: "vaccines",
  gear: "patents",
  globe: "league-of-nations colonial-office",
  jar: "pottery granaries spice-route",
  mill: "windmills",
  mountain: "pilgrimage",
  pick: "copper-mine",
  plane: "aviation air-raid",
  pyramid: "pyramids",
  radar: "radar",
  rocket: "space-programme",
  scales: "barter merchant-league",
  screen: "computers",
  scroll: "writing town-charters chronicles-of-war",
  shield: "palisades chivalry trenches",
  ship: "sail steamships sea-legends",
  sprout: "irrigation crop-rotation",
  stones: "standing-stones",
  sun: "calendar",
  tank: "tanks",
  temple: "universities banking",
  tent: "river-tribes",
  towers: "skyscrapers metropolis",
  train: "railways",
  tree: "national-parks",
  wheat: "agriculture harvest-feast",
  wheel: "the-wheel",
  ziggurat: "ziggurat",
};

const BY_CARD = new Map<string, MotifName>(
  Object.entries(PORTRAITS).flatMap(([motif, cards]) =>
    cards.split(" ").map((card) => [`card.${card}`, motif as MotifName] as const),
  ),
);

/** What a card's picture shows, the main subject first. Any pack's cards get one from their effects. */
export function subjectsOf(id: string, card: CardFace): MotifName[] {
  const effects = card.effects.map(({ verb }) => BY_VERB[verb]);
  // Every invention has a lamp, so its other effect tells it apart better.
  const ranked = [BY_CARD.get(id), ...effects.filter((motif) => motif !== "lamp"), ...effects];
  const subjects = new Set(ranked.filter((motif) => motif !== undefined));
  return subjects.size ? [...subjects] : [PHASE_MOTIFS[card.phase]];
}

const EMBLEMS: Partial<Record<string, MotifName>> = {
  "objective.border-guard": "shield",
  "objective.builders": "city",
  "objective.colonists": "globe",
  "objective.conquerors": "swords",
  "objective.empire": "crown",
  "objective.enlightenment": "lamp",
  "objective.heartland": "wheat",
  "objective.lords-of-the-isles": "compass",
  "objective.multitude": "clans",
  "objective.seafarers": "ship",
  "objective.summit": "mountain",
  "objective.treasury": "chest",
};

export const emblemOf = (objective: string): MotifName => EMBLEMS[objective] ?? "target";
