// Written by scripts/web_types.py from the server's models. Do not edit.

export type ViewPart = PublicView | SeatView | SeatDetails | Faces;

export interface PublicView {
  phase: "pick" | "turn" | "vote" | "recruit" | "blow" | "over";
  quest: string;
  round: number;
  turn: TurnView | null;
  order: string[];
  units: {
    [k: string]: UnitView;
  };
  protagonists: ProtagonistView[];
  auxiliaries: string[];
  reserve: string[];
  dismissed: {
    [k: string]: number;
  };
  slain: string[];
  guard_planet: string;
  planets: {
    [k: string]: PlanetView;
  };
  hands: HandSize[];
  magic_deck: number;
  population: PopulationView;
  race: RaceView;
  summoning: SummoningView;
  boss: BossView;
  travel: TravelView;
  vote: VoteView | null;
  recruit: string | null;
  blows: BlowView[];
}
export interface TurnView {
  seat: number;
  unit: string;
  stage: "move" | "combat" | "open" | "done";
  reach: number[];
  opens_on_arrival: boolean;
}
export interface UnitView {
  rank: "protagonist" | "auxiliary" | "mastermind" | "antagonist";
  seat: number;
  planet: string;
  square: number;
  life: number;
  max_life: number;
  attack: number;
  steps: number;
  reach: number[];
  nature: "light" | "dark" | "mental";
  ether: number;
  poison: number;
  shield: number;
  fury: number;
  snared: boolean;
  exposed: boolean;
  ignores_terrain: boolean;
  artifacts: string[];
}
export interface ProtagonistView {
  unit: string;
  seat: number;
  alive: boolean;
}
export interface PlanetView {
  visited: boolean;
  settled: boolean;
  magic_chests: number[];
  artifact_chests: number[];
  artifacts: string[];
}
export interface HandSize {
  attacks: number;
  magic: number;
}
export interface PopulationView {
  guard: number;
  guard_cap: number;
  antagonists: number;
  antagonist_cap: number;
}
export interface RaceView {
  mastermind: string[];
  guard: string[];
  needed: number;
  unclaimed: number;
}
export interface SummoningView {
  turn: number;
  turns: number;
}
export interface BossView {
  began: number | null;
  planet: string;
  latest_round: number;
  planets_to_settle: number;
  next_artifact_round: number | null;
  last_round: number | null;
}
export interface TravelView {
  next_planet: string | null;
  destinations: string[];
  why_not: string | null;
}
export interface VoteView {
  proposer: number;
  planet: string;
  voters: number[];
  go: number[];
  stay: number[];
}
export interface BlowView {
  unit: string;
  impacts: ImpactView[];
}
export interface ImpactView {
  kind:
    | "damage"
    | "heal"
    | "shield"
    | "fury"
    | "poison"
    | "snare"
    | "expose"
    | "cleanse"
    | "sap"
    | "push"
    | "resurrect";
  unit: string;
  amount: number;
  parts?: [string, number][];
  lethal?: boolean;
  square?: number;
}
/**
 * What a screen draws all the time. The optional fields are there on this seat's turn.
 */
export interface SeatView {
  hand: string[];
  idle: string | null;
  cards?: CardView[];
  barred?: {
    [k: string]: string;
  };
  vantages?: VantagesView;
}
export interface CardView {
  card: string;
  why_not: string | null;
  range: number | null;
  text?: string;
  power: number | null;
  futile: string | null;
  targets: TargetView[];
}
export interface TargetView {
  target: string;
  impacts: ImpactView[];
}
export interface VantagesView {
  attack: number[];
  travel: number[];
}
/**
 * The rest of the seat's view. With these, it has every field on every turn.
 */
export interface SeatDetails {
  cards: ExplainedCard[];
  barred?: {
    [k: string]: string;
  };
  vantages?: VantagesView;
  unfit: {
    [k: string]: {
      [k: string]: string;
    };
  };
}
export interface ExplainedCard {
  card: string;
  why_not: string | null;
  range: number | null;
  text?: string;
  power: number | null;
  futile: string | null;
  targets: TargetView[];
  misses: {
    [k: string]: string;
  };
}
export interface Faces {
  units: {
    [k: string]: UnitFace;
  };
  attacks: {
    [k: string]: AttackFace;
  };
  magic: {
    [k: string]: MagicFace;
  };
  artifacts: {
    [k: string]: ArtifactFace;
  };
  planets: {
    [k: string]: PlanetFace;
  };
  quests: {
    [k: string]: QuestFace;
  };
  terrains: {
    [k: string]: string;
  };
  terms: {
    [k: string]: string;
  };
  term_names: {
    [k: string]: string;
  };
}
export interface UnitFace {
  id: string;
  kind:
    | "protagonist"
    | "antagonist"
    | "auxiliary"
    | "magic"
    | "quest"
    | "artifact"
    | "planet"
    | "attack";
  colour: string;
  symbol: string;
  name: string;
  text: string;
  flavour: string;
  terms: string[];
  rank: "protagonist" | "auxiliary" | "mastermind" | "antagonist";
  role: string;
  nature: "light" | "dark" | "mental";
  life: number;
  attack: number;
  population: number;
  predator: boolean;
}
export interface AttackFace {
  id: string;
  kind:
    | "protagonist"
    | "antagonist"
    | "auxiliary"
    | "magic"
    | "quest"
    | "artifact"
    | "planet"
    | "attack";
  colour: string;
  symbol: string;
  name: string;
  text: string;
  flavour: string;
  terms: string[];
  damage: number;
  range: number;
  obstructable: boolean;
}
export interface MagicFace {
  id: string;
  kind:
    | "protagonist"
    | "antagonist"
    | "auxiliary"
    | "magic"
    | "quest"
    | "artifact"
    | "planet"
    | "attack";
  colour: string;
  symbol: string;
  name: string;
  text: string;
  flavour: string;
  terms: string[];
  nature: "light" | "dark" | "mental";
  aim: "enemy" | "ally" | "self" | "fallen";
  range: number | null;
}
export interface ArtifactFace {
  id: string;
  kind:
    | "protagonist"
    | "antagonist"
    | "auxiliary"
    | "magic"
    | "quest"
    | "artifact"
    | "planet"
    | "attack";
  colour: string;
  symbol: string;
  name: string;
  text: string;
  flavour: string;
  terms: string[];
  before_boss: string;
  super_effect: string;
}
/**
 * A square is `row * columns + column`, counted from 0 at the top left.
 */
export interface PlanetFace {
  id: string;
  kind:
    | "protagonist"
    | "antagonist"
    | "auxiliary"
    | "magic"
    | "quest"
    | "artifact"
    | "planet"
    | "attack";
  colour: string;
  symbol: string;
  name: string;
  text: string;
  flavour: string;
  terms: string[];
  terrain: "omni" | "desert" | "gas" | "glacier" | "magma" | "manmade" | "ocean" | "overgrown";
  columns: number;
  rows: number;
  walls: number[];
  magic_chests: number[];
  artifact_chests: number[];
  throne: number | null;
  muster: number[];
  artifacts: string[];
}
export interface QuestFace {
  id: string;
  kind:
    | "protagonist"
    | "antagonist"
    | "auxiliary"
    | "magic"
    | "quest"
    | "artifact"
    | "planet"
    | "attack";
  colour: string;
  symbol: string;
  name: string;
  text: string;
  flavour: string;
  terms: string[];
  places: PlaceFace[];
  paths: [string, string][];
}
export interface PlaceFace {
  planet: string;
  label: string;
  x: number;
  y: number;
  size: "small" | "medium" | "large";
}
