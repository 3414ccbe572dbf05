// Written by scripts/web_types.py from the server's models. Do not edit.

export type DevMessage = Snapshot;

export interface Snapshot {
  version: number;
  loaded_at: number;
  game: DevGame | null;
  deal: Deal | null;
  moves: LoggedMove[];
  held: number;
  at: number;
  shown: Shown | null;
  problems: Problem[];
}
export interface DevGame {
  title: string;
  min_seats: number;
  max_seats: number;
  settings: {
    [k: string]: OptionInfo;
  };
  screen_stamp: string;
}
/**
 * A choice among `one`, with a label for each, or a number from `min` to `max`.
 */
export interface OptionInfo {
  label: string;
  default: string | number | null;
  one?: (string | number | boolean)[];
  labels?: string[];
  min?: number;
  max?: number;
}
export interface Deal {
  seats: number;
  seed: string;
  options: {
    [k: string]: unknown;
  };
}
export interface LoggedMove {
  seat: number;
  action: {
    [k: string]: unknown;
  };
  text: string;
}
/**
 * The position at which the slider stands.
 */
export interface Shown {
  state: StateField[];
  steps: string[];
  answers: string[];
  waiting: number[];
  screens: SeatScreen[] | null;
}
export interface StateField {
  name: string;
  value: string;
  changed: boolean;
}
export interface SeatScreen {
  view: {
    [k: string]: unknown;
  };
  news: {
    [k: string]: unknown;
  }[];
}
export interface Problem {
  during: "load" | "deal" | "move" | "view" | "bot" | "result";
  move: number | null;
  refused: boolean;
  message: string;
  places: Place[];
}
export interface Place {
  file: string;
  line: number;
  function: string;
  source: string;
}
