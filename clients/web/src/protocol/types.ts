import type * as generated from "./messages.generated";

export type {
  Chooser,
  GameInfo,
  Line,
  Offer,
  OptionInfo,
  SeatInfo,
  TableView,
  View,
} from "./messages.generated";

export type ServerFrame =
  | generated.StateFrame
  | generated.PatchFrame
  | generated.DetailsFrame
  | generated.ErrorFrame
  | generated.PongFrame
  | generated.PresenceFrame
  | generated.SaidFrame
  | generated.AudienceFrame;
export type ClientFrame =
  | generated.Hello
  | generated.Act
  | generated.Say
  | generated.React
  | generated.Vote
  | generated.Details
  | generated.Ping;

/** A game may add fields of its own to its news. */
export type News = generated.NewsItem & Partial<Record<string, unknown>>;

export type Option = string | number;
export type Fields = generated.Offer["choose"];
export type Value = Option | readonly Option[];
export type Values = Readonly<Partial<Record<string, Value>>>;
export type Action = Values & { type: string; prompt?: number };

/** A view whose game parts have that game's generated types. */
export interface GameView<Public, Own> {
  table: generated.TableView;
  game: Public;
  you: (Omit<generated.OwnView, "game"> & { game: Own }) | null;
}

/** Why the server said no, in a player's words. */
export interface Refusal {
  code: string;
  message: string;
}
