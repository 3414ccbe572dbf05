import { request, tableRoute, WHOLE_GAME_MS } from "./http";
import type { CodeReply, Stretch, Timeline } from "./messages.generated";

/** A seat's, or with none a spectator's. Until the game is over a seat's take its token. */
export interface Eyes {
  seat?: number;
  token?: string;
}

export function fetchStretch(code: string, { seat, token }: Eyes, at: number, steps: number) {
  const path = `${tableRoute(code)}/replay?at=${at}&steps=${steps}`;
  return seat === undefined
    ? request<Stretch>(path)
    : request<Stretch>(`${path}&seat=${seat}`, { token });
}

export const fetchTimeline = (code: string) =>
  request<Timeline>(`${tableRoute(code)}/timeline`, { patience: WHOLE_GAME_MS });

export const forkTable = (code: string, at: number) =>
  request<CodeReply>(`${tableRoute(code)}/forks`, { body: { at }, patience: WHOLE_GAME_MS });

export const exportPath = (code: string) => `${tableRoute(code)}/log`;
