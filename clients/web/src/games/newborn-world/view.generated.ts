// Written by scripts/web_types.py from the server's models. Do not edit.

export type ViewPart = PublicView | SeatView;

export interface PublicView {
  phase:
    | "select"
    | "tell"
    | "speak"
    | "vote"
    | "tie"
    | "back"
    | "pick"
    | "embellish"
    | "era"
    | "ending"
    | "over";
  eras: number;
  spoken: boolean;
  number: number;
  event: string;
  passage: string;
  first: number;
  decree: DecreeView | null;
  corruption: number[];
  pool: string[];
  closed: {
    [k: string]: string[][];
  };
  closed_reasons: [string, string][];
  stories: StoryView[];
  silent: number[];
  backing: BackingView[];
  chronicle: ChapterView[];
  standings: StandingView[];
  winners: number[];
  ending: string | null;
}
export interface DecreeView {
  god: string;
  kind: "banish" | "forbid" | "require";
  element: "order" | "disorder" | "love" | "conflict" | "nature" | "civilization";
  text: string;
  lifted: boolean;
}
export interface StoryView {
  teller: number | null;
  /**
   * @minItems 2
   * @maxItems 2
   */
  words: [string, string];
  text: string | null;
}
export interface BackingView {
  seat: number;
  changes: string[];
}
export interface ChapterView {
  event: string;
  passage: string;
  story: StoryView;
  god: string | null;
  apex: string | null;
  changes: string[];
  embellishment: string;
}
export interface StandingView {
  agenda: string;
  met: string[];
}
export interface SeatView {
  hand: string[];
  agenda: string;
  given: string[];
  ballot: number | null;
  wants_to_stop: boolean | null;
  idle: string | null;
  barred: {
    [k: string]: string;
  };
}
