// Written by scripts/web_types.py from the server's models. Do not edit.

export type ViewPart = PublicView | SeatView | SeatDetails | Faces;

export interface PublicView {
  map: string;
  ages: number;
  age: number;
  phase: "objectives" | "draft" | "growth" | "expansion" | "attack" | "end" | "over";
  asking:
    | "keep"
    | "pick"
    | "grow"
    | "expand"
    | "plot"
    | "prepare"
    | "war_or_peace"
    | "attack"
    | "siege"
    | "advance"
    | "found"
    | "last_cards"
    | "over";
  acting: number | null;
  order: number[];
  round: number;
  passing: "left" | "right";
  at_war: number[];
  front: FrontView | null;
  regions: {
    [k: string]: RegionView;
  };
  peoples: PeopleView[];
  solo: SoloView | null;
  final: FinalView | null;
}
export interface FrontView {
  origin: string;
  target: string;
}
export interface RegionView {
  owner: number | null;
  clans: number;
  city: boolean;
  guests: GuestView[];
}
export interface GuestView {
  people: number;
  clans: number;
}
export interface PeopleView {
  seat: number;
  coins: number;
  spare_clans: number;
  spare_cities: number;
  cards: number;
  played: string[];
  in_force: string[];
  conquests: number;
  progress: number;
  due: number;
  score: Score;
}
/**
 * `cards`, `inventions` and `war` are the progress points. `total` is the sum of the rest.
 */
export interface Score {
  cards: number;
  inventions: number;
  war: number;
  regions: number;
  abroad: number;
  objective: number;
  total: number;
}
export interface SoloView {
  score: number;
  rank: string;
}
/**
 * Each list has one item for each people. A people's `score` has its points in detail.
 */
export interface FinalView {
  places: number[];
  objectives: ObjectiveView[];
}
export interface ObjectiveView {
  id: string;
  met: boolean;
  goals: GoalView[];
  text: string;
}
export interface GoalView {
  label: string;
  have: number;
  need: number;
}
export interface SeatView {
  hand: string[];
  peoples: OwnPeopleView[];
  people: number;
  chosen: string | null;
  recruit_prices: {
    [k: string]: number;
  };
  by_stack: boolean;
  routes: {
    [k: string]: {
      /**
       * @minItems 3
       * @maxItems 3
       */
      [k: string]: [number, string[], [number, number][]];
    };
  };
  plot: PlotView | null;
  battles: {
    [k: string]: {
      [k: string]: BattleView[];
    };
  };
  battle_cards: {
    [k: string]: string[];
  };
  idle: string | null;
  barred: {
    [k: string]: string;
  };
}
export interface OwnPeopleView {
  people: number;
  cards: string[];
  pack: string[];
  discards_needed: {
    [k: string]: number;
  };
  worth: {
    [k: string]: number;
  };
  discard_coins: number;
  objectives: ObjectiveView[];
  city_sites: string[];
}
export interface PlotView {
  path: string[];
  /**
   * @minItems 3
   * @maxItems 3
   */
  route: [number, string[], [number, number][]];
  onward: {
    /**
     * @minItems 3
     * @maxItems 3
     */
    [k: string]: [number, string[], [number, number][]];
  };
}
export interface BattleView {
  clans: number;
  attacker_loses: number;
  defender_loses: number;
  sequel: "holds" | "city_stands" | "siege" | "cleared";
  survivors: number;
}
export interface SeatDetails {
  peoples: OwnPeopleDetails[];
  battles: {
    [k: string]: {
      [k: string]: BattleView[];
    };
  };
  unfit: {
    [k: string]: {
      [k: string]: string;
    };
  };
}
export interface OwnPeopleDetails {
  people: number;
  cards: string[];
  pack: string[];
  discards_needed: {
    [k: string]: number;
  };
  worth: {
    [k: string]: number;
  };
  discard_coins: number;
  objectives: ObjectiveView[];
  city_sites: string[];
  blocked: {
    [k: string]: string;
  };
}
export interface Faces {
  cards: {
    [k: string]: CardFace;
  };
  objectives: {
    [k: string]: ObjectiveFace;
  };
  maps: {
    [k: string]: MapFace;
  };
  ranks: RankFace[];
  glossary: {
    [k: string]: string;
  };
  term_names: {
    [k: string]: string;
  };
}
export interface CardFace {
  name: string;
  age: number;
  phase: "growth" | "expansion" | "attack" | "end";
  applies: ("income" | "growth" | "expansion" | "attack" | "end" | "final")[];
  lasts: "now" | "age" | "game";
  cost: number;
  invention: boolean;
  text: string;
  effects: EffectFace[];
  terms: string[];
}
export interface EffectFace {
  verb: string;
  text: string;
}
export interface ObjectiveFace {
  name: string;
  points: number;
  text: string;
}
export interface MapFace {
  /**
   * @minItems 4
   * @maxItems 4
   */
  view_box: [number, number, number, number];
  continents: ContinentFace[];
  regions: {
    [k: string]: RegionFace;
  };
  sea_routes: SeaRouteFace[];
}
export interface ContinentFace {
  name: string;
  homeland: string;
  angle: number;
}
export interface RegionFace {
  name: string;
  value: number;
  continent: number | null;
  homeland: boolean;
  outline: string;
  /**
   * @minItems 2
   * @maxItems 2
   */
  anchor: [number, number];
  room: number;
  neighbours: string[];
}
export interface SeaRouteFace {
  /**
   * @minItems 2
   * @maxItems 2
   */
  ends: [string, string];
  curve: string;
}
export interface RankFace {
  name: string;
  least: number;
}
