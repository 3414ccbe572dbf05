import { request, tableRoute, WHOLE_GAME_MS } from "./http";
import type {
  CodeReply,
  ForkReply,
  MoveList,
  Review,
  Stretch,
  SummaryReply,
  Timeline,
} from "./messages.generated";
import { ROOT } from "./root";

/** Whose view to show: a seat's, or else a spectator's. A seat's needs its token until the end. */
export interface Viewer {
  seat?: number;
  token?: string;
}

export function fetchStretch(code: string, { seat, token }: Viewer, at: number, steps: number) {
  const path = `${tableRoute(code)}/replay?at=${at}&steps=${steps}&brief=1`;
  return seat === undefined
    ? request<Stretch>(path)
    : request<Stretch>(`${path}&seat=${seat}`, { token });
}

export const fetchTimeline = (code: string) =>
  request<Timeline>(`${tableRoute(code)}/timeline`, { patience: WHOLE_GAME_MS });

export const fetchSummary = (code: string) =>
  request<SummaryReply>(`${tableRoute(code)}/summary`, { patience: WHOLE_GAME_MS });

export const forkTable = (code: string, at: number, token?: string) =>
  request<CodeReply>(`${tableRoute(code)}/forks`, { body: { at }, token, patience: WHOLE_GAME_MS });

export const forkAgainstBots = (
  code: string,
  at: number,
  seat: number,
  name?: string,
  token?: string,
) =>
  request<Required<ForkReply>>(`${tableRoute(code)}/forks`, {
    body: { at, seat, name },
    token,
    patience: WHOLE_GAME_MS,
  });

export const fetchMoves = (code: string, token: string | undefined, at: number) =>
  request<MoveList>(`${tableRoute(code)}/moves?at=${at}`, { token });

export const fetchReview = (code: string) =>
  request<Review>(`${tableRoute(code)}/review`, { patience: WHOLE_GAME_MS });

export const exportPath = (code: string) => `${ROOT}${tableRoute(code)}/log`;
