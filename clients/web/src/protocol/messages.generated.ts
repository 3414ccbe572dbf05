// Written by scripts/web_types.py from the server's models. Do not edit.

export type Message =
  | (
      | StateFrame
      | PatchFrame
      | DetailsFrame
      | ErrorFrame
      | PongFrame
      | PresenceFrame
      | SaidFrame
      | AudienceFrame
    )
  | Hello
  | Act
  | Details
  | Ping
  | NewTable
  | NewSeat
  | GamesReply
  | TableReply
  | SeatReply
  | ViewReply
  | InviteReply
  | WatchLinkReply
  | NewPack
  | Pasted
  | ProfilesReply
  | ProfileReply
  | SignedInReply
  | DeviceLinkReply
  | RecoveryReply
  | MyTablesReply
  | MySeatReply
  | ClubReply
  | InvitationReply
  | InvitedReply
  | TableClubReply
  | MyClubsReply
  | OpenTablesReply
  | ArchiveReply
  | StandingsReply
  | NewClaim
  | ClaimReply
  | LostSeatReply
  | Say
  | React
  | Vote
  | NewFork
  | CodeReply
  | ImportReply
  | ListedReply
  | SummaryReply
  | Stretch
  | Timeline
  | Hint
  | MoveList
  | Review
  | ForkReply;

export interface StateFrame {
  t: "state";
  seq: number;
  view: View;
  news: NewsItem[];
  now: number;
}
export interface View {
  table: TableView;
  game: {
    [k: string]: unknown;
  };
  you: OwnView | null;
}
export interface TableView {
  code: string;
  game: string;
  status: "lobby" | "playing" | "finished";
  seats: SeatInfo[];
  host: number | null;
  waiting: number[];
  result: {
    [k: string]: unknown;
  } | null;
  standings: Standings | null;
  options: {
    [k: string]: unknown;
  };
  packs: string[];
  pack: PackInfo;
  seed_hash: string;
  seeded: boolean;
  listed: boolean;
  imported: boolean;
  fork: ForkInfo | null;
  fingerprint: string | null;
  nonces: string[] | null;
  rematch: string | null;
  locked: boolean;
  spectators_muted: boolean;
  halted: ("paused" | "resting") | null;
  clock: ClockInfo | null;
  banks: BankInfo[] | null;
  channels: ChannelInfo[];
  requests: RequestInfo[];
  handovers: HandoverInfo[];
  window?: WindowInfo;
}
export interface SeatInfo {
  player: number;
  name: string;
  colour: string;
  bot: boolean;
  stand_in: boolean;
  muted: boolean;
  level: ("easy" | "normal" | "hard") | null;
  label?: string;
}
export interface Standings {
  kind: "competitive" | "cooperative" | "solo" | "abandoned";
  teams: Team[];
  out_of: number | null;
}
/**
 * Seats that won or lost together. A seat that played for itself is a team of one.
 */
export interface Team {
  name: string | null;
  seats: number[];
  place: number;
  won: boolean;
  score: number | null;
}
export interface PackInfo {
  name: string;
  hash: string | null;
  pasted: number;
}
export interface ForkInfo {
  code: string;
  at: number;
  names: string[];
}
export interface ClockInfo {
  deadline: number;
  whole: number | null;
}
/**
 * A bank has a `deadline` while it runs, and otherwise the milliseconds `left` in it.
 */
export interface BankInfo {
  left: number | null;
  deadline: number | null;
  overtime: boolean;
}
export interface ChannelInfo {
  id: string;
  title: string;
  seats: number[];
}
export interface RequestInfo {
  id: number;
  kind: "undo" | "pause" | "abandon" | "claim" | "expel";
  by: number | null;
  seat: number | null;
  name: string | null;
  text: string;
  seen: string[];
  agreed: number[];
  needed: number[];
  deadline: number | null;
}
export interface HandoverInfo {
  seq: number;
  kind: "claim" | "return" | "expel" | "remove" | "leave";
  player: number;
  text: string;
}
export interface WindowInfo {
  prompt: number;
  secret: boolean;
}
export interface OwnView {
  seat: number;
  game: {
    [k: string]: unknown;
  };
  offers: Offer[];
  controls: Offer[];
  channels?: ChannelInfo[];
  why_no_undo?: string;
  details?: {
    [k: string]: unknown;
  };
}
export interface Offer {
  type: string;
  prompt?: number;
  label: string;
  choose: {
    [k: string]: Chooser;
  };
  optional?: boolean;
}
/**
 * How one field is filled in. Build it with `one`, `some`, `text` or `number`.
 */
export interface Chooser {
  one?: (string | number)[];
  then?: {
    [k: string]: {
      [k: string]: Chooser;
    };
  };
  some?: (string | number)[];
  text?: number;
  min?: number;
  max?: number;
}
/**
 * A game may add fields of its own.
 */
export interface NewsItem {
  seq: number;
  type: string;
  text: string;
}
export interface PatchFrame {
  t: "patch";
  seq: number;
  ops: Operation[];
  news?: NewsItem[];
  acks?: string[];
}
export interface Operation {
  op: "add" | "remove" | "replace";
  path: string;
  value?: unknown;
}
export interface DetailsFrame {
  t: "details";
  seq: number;
  game: {
    [k: string]: unknown;
  };
}
export interface ErrorFrame {
  t: "error";
  id?: string;
  code: string;
  message: string;
  final?: boolean;
}
export interface PongFrame {
  t: "pong";
  seq: number;
  now?: number;
}
export interface PresenceFrame {
  t: "presence";
  watching: number;
  connected: number[];
}
export interface SaidFrame {
  t: "said";
  channel: string;
  lines: Line[];
}
export interface Line {
  n: number;
  id: string;
  at: number;
  name: string;
  player: number | null;
  text: string;
}
export interface AudienceFrame {
  t: "audience";
  reactions: {
    [k: string]: number;
  };
  poll: PollInfo | null;
}
export interface PollInfo {
  id: string;
  question: string;
  seats: number[];
  votes: number[] | null;
}
export interface Hello {
  t: "hello";
  token?: string | null;
  since?: number | null;
  presence?: boolean;
  talk?: boolean;
  audience?: boolean;
  brief?: boolean;
}
export interface Act {
  t: "act";
  id: string;
  action: {
    [k: string]: unknown;
  };
}
export interface Details {
  t: "details";
}
export interface Ping {
  t: "ping";
}
export interface NewTable {
  game: string;
  options?: {
    [k: string]: unknown;
  } | null;
  seed?: string | null;
  pack?: string | null;
}
export interface NewSeat {
  name: string;
  colour?: string | null;
  nonce?: string | null;
  key?: string | null;
  profile?: string | null;
}
export interface GamesReply {
  games: GameInfo[];
}
export interface GameInfo {
  id: string;
  title: string;
  summary: string;
  seats: SeatRange;
  seat_roles: string[];
  draws_turn_order: boolean;
  solo_summary: string;
  options: {
    [k: string]: OptionInfo;
  };
  packs: PackOnOffer[];
  paste: PasteInfo | null;
}
export interface SeatRange {
  min: number;
  max: number;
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
export interface PackOnOffer {
  name: string;
  summary: string;
  language?: string;
  paste_hint?: string;
}
export interface PasteInfo {
  into: string;
  hint: string;
}
export interface TableReply {
  code: string;
  seed_hash: string;
}
export interface SeatReply {
  seat: number;
  token: string;
  colour: string;
}
export interface ViewReply {
  seq: number;
  view: View;
}
export interface InviteReply {
  url: string;
}
export interface WatchLinkReply {
  id: string;
  url: string;
}
export interface NewPack {
  name?: string | null;
  paste?: string;
  alone?: boolean;
}
export interface Pasted {
  lines: string[];
  alone: boolean;
}
export interface ProfilesReply {
  profiles: ProfileName[];
}
export interface ProfileName {
  id: string;
  name: string;
  site?: boolean;
}
export interface ProfileReply {
  id: string;
  name: string;
  site?: boolean;
  devices: DeviceInfo[];
}
export interface DeviceInfo {
  id: string;
  label: string;
  added: number;
  seen: number;
  current: boolean;
}
export interface SignedInReply {
  id: string;
  name: string;
  token: string;
}
export interface DeviceLinkReply {
  link: string;
  url: string;
  qr: string;
  seconds: number;
}
export interface RecoveryReply {
  recovery: string;
}
export interface MyTablesReply {
  tables: MyTable[];
  next: string | null;
}
export interface MyTable {
  code: string;
  game: string;
  title: string;
  status: "lobby" | "playing" | "finished";
  waits_for_me: boolean;
  waits: ("move" | "request" | "rematch" | "seat") | null;
  seat: number | null;
  seats: MyTableSeat[];
  paused: boolean;
  standings: Standings | null;
  rank: string | null;
  at: number;
  seq: number;
  kept: boolean;
  trouble: string | null;
}
export interface MyTableSeat {
  name: string;
  colour: string;
  bot: boolean;
}
export interface MySeatReply {
  seat: number | null;
  token: string;
}
export interface ClubReply {
  id: string;
  name: string;
  you: string;
  members: MemberInfo[];
  unattended: boolean;
  webhook: WebhookInfo | null;
  webhook_hosts: string[];
}
export interface MemberInfo {
  id: string;
  name: string;
  organiser: boolean;
}
export interface WebhookInfo {
  turns: boolean;
  state: "untried" | "working" | "failing" | "gone";
}
export interface InvitationReply {
  invitation: string;
  url: string;
  qr: string;
}
export interface InvitedReply {
  id: string;
  name: string;
  members: number;
}
export interface TableClubReply {
  club: string | null;
  id: string | null;
}
export interface MyClubsReply {
  clubs: MyClub[];
}
export interface MyClub {
  id: string;
  name: string;
  members: number;
  tables: OpenTable[];
}
export interface OpenTable {
  code: string;
  game: string;
  title: string;
  status: "lobby" | "playing" | "finished";
  seats: MyTableSeat[];
  free: number;
  standings: Standings | null;
  rank: string | null;
  at: number;
  unrated: ("abandoned" | "together" | "copied" | "seeded" | "bots" | "hints" | "no_rivals") | null;
  mine: boolean;
}
export interface OpenTablesReply {
  tables: OpenTable[];
}
export interface ArchiveReply {
  games: PastGame[];
  next: string | null;
}
export interface PastGame {
  code: string;
  game: string;
  title: string;
  status: "lobby" | "playing" | "finished";
  seats: MyTableSeat[];
  free: number;
  standings: Standings | null;
  rank: string | null;
  at: number;
  unrated: ("abandoned" | "together" | "copied" | "seeded" | "bots" | "hints" | "no_rivals") | null;
  kept: boolean;
}
export interface StandingsReply {
  games: GameStandings[];
}
export interface GameStandings {
  game: string;
  title: string;
  played: number;
  players: Standing[];
}
export interface Standing {
  id: string;
  name: string;
  place: number;
  rating: number;
  games: number;
  wins: number;
  versus: HeadToHead;
}
/**
 * How often the member who was asked about finished ahead of this one, level, and behind.
 */
export interface HeadToHead {
  ahead: number;
  level: number;
  behind: number;
}
export interface NewClaim {
  seat: number;
  name?: string | null;
  key?: string | null;
}
export interface ClaimReply {
  token: string;
  request: number;
  text: string;
}
export interface LostSeatReply {
  kind: "claim" | "return" | "expel" | "remove" | "leave";
  text: string;
  can_take_back: boolean;
  barred_seconds: number;
}
export interface Say {
  t: "say";
  id: string;
  channel: string;
  text: string;
  name?: string | null;
}
export interface React {
  t: "react";
  reaction: string;
}
export interface Vote {
  t: "vote";
  poll: string;
  seat: number;
  voter: string;
}
export interface NewFork {
  at: number;
  seat?: number | null;
  name?: string | null;
}
export interface CodeReply {
  code: string;
}
export interface ImportReply {
  code: string;
  token: string;
}
export interface ListedReply {
  tables: ListedTable[];
}
export interface ListedTable {
  code: string;
  game: string;
  status: "lobby" | "playing" | "finished";
  seats: SeatInfo[];
  free: number;
}
export interface SummaryReply {
  code: string;
  game: string;
  seats: FinalSeat[];
  result: {
    [k: string]: unknown;
  };
  standings: Standings | null;
  records: number;
  fingerprint: string;
  seed_hash: string;
  seeded: boolean;
  handovers: HandoverInfo[];
}
export interface FinalSeat {
  name: string;
  colour: string;
  bot: boolean;
}
/**
 * A view with the news up to it, and a patch for each record that follows.
 */
export interface Stretch {
  seq: number;
  at: number;
  view: View;
  news: NewsItem[];
  steps: ReplayStep[];
  last: number;
}
export interface ReplayStep {
  seq: number;
  at: number;
  ops: Operation[];
  news: NewsItem[];
}
export interface Timeline {
  first: number | null;
  last: number;
  at: number;
  marks: Mark[];
  measure: string;
  series: Series[];
}
export interface Mark {
  seq: number;
  kind: "stage" | "turning_point";
  label: string;
}
export interface Series {
  label: string | null;
  seat: number | null;
  points: [number, number][];
}
export interface Hint {
  action: {
    [k: string]: unknown;
  };
  text: string;
}
export interface MoveList {
  moves: ListedMove[];
}
export interface ListedMove {
  seq: number;
  seat: number | null;
  text: string;
}
export interface Review {
  progress: number;
  chances: Chances[];
  moments: Moment[];
  stories: LovedStory[];
}
export interface Chances {
  seq: number;
  seats: number[];
}
export interface Moment {
  seq: number;
  seat: number;
  played: {
    [k: string]: unknown;
  };
  better: {
    [k: string]: unknown;
  };
  loss: number;
  error: number;
  played_text: string;
  better_text: string;
}
export interface LovedStory {
  seq: number;
  seat: number;
  title: string;
  text: string;
  votes: number;
}
export interface ForkReply {
  code: string;
  token?: string;
}
