import type {
  GamesReply,
  InviteReply,
  NewSeat,
  NewTable,
  SeatReply,
  TableReply,
} from "./messages.generated";
import type { Refusal } from "./types";
import { encode } from "./unicode";

const TIMEOUT_MS = 15_000;

/** The server said no. Any other error means that a request's fate is unknown. */
export class Refused extends Error implements Refusal {
  readonly code: string;

  constructor({ code, message }: Refusal) {
    super(message);
    this.code = code;
  }
}

async function request<Reply>(path: string, body?: object): Promise<Reply> {
  const post = body && {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: encode(body),
  };
  const response = await fetch(path, { ...post, signal: AbortSignal.timeout(TIMEOUT_MS) });
  if (response.status >= 500) throw new Error(`${path} answered ${response.status}`);
  const reply: unknown = await response.json();
  if (!response.ok) throw new Refused((reply as { error: Refusal }).error);
  return reply as Reply;
}

const tablePath = (code: string) => `/api/tables/${encodeURIComponent(code)}`;

export const fetchGames = async () => (await request<GamesReply>("/api/games")).games;
export const fetchPack = (hash: string) => request<unknown>(`/api/packs/${hash}`);
export const fetchFaces = (code: string) => request<unknown>(`${tablePath(code)}/faces`);
export const fetchInvite = (code: string) => request<InviteReply>(`${tablePath(code)}/invite`);
export const inviteQrPath = (code: string) => `${tablePath(code)}/invite.svg`;
export const createTable = (table: NewTable) => request<TableReply>("/api/tables", table);
export const takeSeat = (code: string, seat: NewSeat) =>
  request<SeatReply>(`${tablePath(code)}/seats`, seat);
