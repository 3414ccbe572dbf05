import { request } from "../../protocol/http";
import type {
  ArchiveReply,
  ClubReply,
  InvitationReply,
  InvitedReply,
  OpenTablesReply,
  PastGame,
  StandingsReply,
  TableReply,
} from "../../protocol/messages.generated";

export const createClub = (profile: string, name: string) =>
  request<ClubReply>("/api/clubs", { body: { name }, profile });
export const previewClub = (invitation: string) =>
  request<InvitedReply>("/api/clubs/preview", { body: { invitation } });
export const joinClub = (profile: string, invitation: string) =>
  request<ClubReply>("/api/clubs/join", { body: { invitation }, profile });

/** One club's routes, as one of its members. */
export function clubApi(profile: string, id: string) {
  const ask = <Reply>(rest: string, method?: "POST" | "PUT" | "DELETE", body?: object) =>
    request<Reply>(`/api/clubs/${id}${rest}`, { method, body, profile });
  return {
    club: () => ask<ClubReply>(""),
    rename: (name: string) => ask<ClubReply>("", "PUT", { name }),
    erase: () => ask("", "DELETE"),
    invitation: () => ask<InvitationReply>("/invitation", "POST"),
    replaceInvitations: () => ask("/invitation", "DELETE"),
    setRole: (member: string, organiser: boolean) =>
      ask(`/members/${member}`, "PUT", { organiser }),
    remove: (member: string) => ask(`/members/${member}`, "DELETE"),
    setWebhook: (webhook: { url?: string; turns: boolean }) => ask("/webhook", "PUT", webhook),
    removeWebhook: () => ask("/webhook", "DELETE"),
    tables: async () => (await ask<OpenTablesReply>("/tables")).tables,
    setTable: (game: string) => ask<TableReply>("/tables", "POST", { game }),
    strike: (code: string) => ask(`/tables/${code}`, "DELETE"),
    standings: async (member = "") =>
      (await ask<StandingsReply>(`/standings?member=${member}`)).games,
    async archive(pages: number) {
      const games: PastGame[] = [];
      let route: string | null = `/api/clubs/${id}/archive`;
      for (let page = 0; route && page < pages; page++) {
        const found: ArchiveReply = await request<ArchiveReply>(route, { profile });
        games.push(...found.games);
        route = found.next;
      }
      return { games, hasMore: route !== null };
    },
  };
}

export type ClubApi = ReturnType<typeof clubApi>;

/** What each part of a club's page is given. */
export interface ClubProps {
  club: ClubReply;
  api: ClubApi;
  isOrganiser: boolean;
  /** It changes when the page's parts should be fetched again. */
  version: string;
  /** Runs a change, and then refreshes the page or says what went wrong. */
  change: (work: () => Promise<unknown>) => Promise<void>;
}
