// Written by scripts/web_types.py from the server's models. Do not edit.

export type ViewPart = PublicView | SeatView;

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
  parts: PartView[];
  lethal: boolean;
  square: number | null;
}
export interface PartView {
  label: string;
  amount: number;
}
export interface SeatView {
  hand: string[];
  cards: CardView[];
  barred: {
    [k: string]: string;
  };
}
export interface CardView {
  card: string;
  why_not: string | null;
  range: number | null;
  power: number | null;
  futile: string | null;
  targets: TargetView[];
}
export interface TargetView {
  target: string;
  impacts: ImpactView[];
}
