import type {
  ClaimReply,
  CodeReply,
  GamesReply,
  Hint,
  ImportReply,
  ListedReply,
  InviteReply,
  LostSeatReply,
  NewClaim,
  NewPack,
  NewSeat,
  NewTable,
  Pasted,
  SeatReply,
  TableReply,
  ViewReply,
  WatchLinkReply,
} from "./messages.generated";
import { inPageLanguage, ROOT } from "./root";
import { timeout } from "./timeout";
import type { Refusal } from "./types";
import { encode } from "./unicode";

const PASSWORD_ROUTE = "/api/password";
const TIMEOUT_MS = 15_000;
export const HINT_MS = 35_000;
/** For a request that makes the server work through a whole game. */
export const WHOLE_GAME_MS = 300_000;

export const BUSY = ["rate_limited", "overloaded", "site_unavailable"];

class Answer extends Error implements Refusal {
  readonly code: string;

  constructor({ code, message }: Refusal) {
    super(message);
    this.code = code;
  }
}

/** The server said no, and would again. */
export class Refused extends Answer {}
/** The server said "not now". After any error but these two, a request's fate is unknown. */
export class Busy extends Answer {}

interface Details {
  method?: "POST" | "PUT" | "DELETE";
  /** A file is sent as it is, and anything else as JSON. With a body, the method defaults to POST. */
  body?: object;
  token?: string;
  password?: string;
  /** The id of the profile whose cookie the server is to use. */
  profile?: string;
  patience?: number;
}

let askForPassword = () => Promise.resolve(false);

/** `ask` is called when a private server wants its password. If it gives true, we try again. */
export function whenPasswordIsNeeded(ask: () => Promise<boolean>): void {
  askForPassword = ask;
}

/** `path` is a whole URL, or a route of the server that this page came from. */
export async function request<Reply>(path: string, details: Details = {}): Promise<Reply> {
  const { body, method = body ? "POST" : "GET", token, patience = TIMEOUT_MS } = details;
  const isFile = body instanceof Blob;
  const response = await fetch(path.startsWith("/") ? inPageLanguage(ROOT + path) : path, {
    method,
    headers: {
      ...(body && !isFile && { "content-type": "application/json" }),
      ...(token && { authorization: `Bearer ${token}` }),
      ...(details.profile && { "x-longtable-profile": details.profile }),
      ...(details.password && { "x-longtable-password": encodeURIComponent(details.password) }),
    },
    body: isFile ? body : body && encode(body),
    signal: timeout(patience),
  });
  if (response.ok) return (await response.json()) as Reply;
  // A proxy may have answered in the server's place.
  const { error } = (await response.json().catch(() => ({}))) as { error?: Refusal };
  if (error?.code === "password_needed" && path !== PASSWORD_ROUTE && (await askForPassword()))
    return request(path, details);
  if (error && BUSY.includes(error.code)) throw new Busy(error);
  if (error?.code && (response.status < 500 || error.code === "store_full"))
    throw new Refused(error);
  throw new Error(`${path} answered ${response.status}`);
}

export const tableRoute = (code: string) => `/api/tables/${encodeURIComponent(code)}`;

export const fetchGames = async () => (await request<GamesReply>("/api/games")).games;
export const fetchWords = (game: string) =>
  request<Record<string, string>>(`/api/games/${encodeURIComponent(game)}/words`);
export const fetchPack = (hash: string) => request<unknown>(`/api/packs/${hash}`);
export const fetchTablePack = (code: string) => request<unknown>(`${tableRoute(code)}/pack`);
export const choosePack = (code: string, token: string, pack: NewPack) =>
  request<unknown>(`${tableRoute(code)}/pack`, { method: "PUT", body: pack, token });
export const fetchPasted = (code: string) => request<Pasted>(`${tableRoute(code)}/pasted`);
export const fetchFaces = (code: string) => request<unknown>(`${tableRoute(code)}/faces`);
export const fetchInvite = (code: string) => request<InviteReply>(`${tableRoute(code)}/invite`);
export const fetchWatchLink = (code: string) =>
  request<WatchLinkReply>(`${tableRoute(code)}/watch-link`);
export const replaceWatchLink = (code: string, token: string) =>
  request<WatchLinkReply>(`${tableRoute(code)}/watch-link`, { method: "POST", token });
export const inviteQrPath = (code: string) => `${ROOT}${tableRoute(code)}/invite.svg`;
export const givePassword = (password: string) =>
  request<unknown>(PASSWORD_ROUTE, { body: { password } });
export const createTable = (table: NewTable) => request<TableReply>("/api/tables", { body: table });
export const takeSeat = (code: string, seat: NewSeat, profile?: string) =>
  request<SeatReply>(`${tableRoute(code)}/seats`, { body: seat, profile });
export const fetchListed = async () => (await request<ListedReply>("/api/tables")).tables;
export const fetchView = (code: string, token?: string) =>
  request<ViewReply>(`${tableRoute(code)}/view`, { token });
export const fetchHint = (code: string, token: string) =>
  request<Hint>(`${tableRoute(code)}/hint`, { token, patience: HINT_MS });
export const claimSeat = (code: string, claim: NewClaim, token?: string) =>
  request<ClaimReply>(`${tableRoute(code)}/claims`, { body: claim, token });
export const withdrawClaim = (code: string, token: string) =>
  request<unknown>(`${tableRoute(code)}/claims`, { method: "DELETE", token });
export const fetchLostSeat = (code: string, token: string) =>
  request<LostSeatReply>(`${tableRoute(code)}/lost-seat`, { token });
export const takeSeatBack = (code: string, token: string) =>
  request<unknown>(`${tableRoute(code)}/lost-seat`, { method: "POST", token });
export const makeRematch = (code: string, token: string, game?: string) =>
  request<CodeReply>(`${tableRoute(code)}/rematch`, { body: { game }, token });
export const fetchPushKey = async () => (await request<{ key: string }>("/api/push")).key;
export const subscribePush = (code: string, token: string, subscription: PushSubscriptionJSON) =>
  request<unknown>(`${tableRoute(code)}/push`, { method: "PUT", body: subscription, token });
export const unsubscribePush = (code: string, token: string, endpoint: string) =>
  request<unknown>(`${tableRoute(code)}/push`, { method: "DELETE", body: { endpoint }, token });
export const deleteTable = (code: string, token: string) =>
  request<unknown>(tableRoute(code), { method: "DELETE", token });
export const importGame = (file: Blob) =>
  request<ImportReply>("/api/imports", { body: file, patience: WHOLE_GAME_MS });
