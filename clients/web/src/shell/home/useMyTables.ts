import { useEffect, useState } from "preact/hooks";
import { backoff } from "../../protocol/backoff";
import { Refused } from "../../protocol/http";
import type { MyTable } from "../../protocol/messages.generated";
import { fetchMyTables, myTablesRoute } from "../../protocol/profiles";
import { isHidden } from "../link/visibility";
import { dropProfile, profiles } from "../profile/profiles";

const PAGE = 6;

/** A line of one profile's list. */
export type Line = MyTable & { profile: string };

export interface Lines {
  /** For each table, a line for each of this browser's people who sits there. */
  tables: [Line, ...Line[]][];
  hasMore: boolean;
}

async function fetchPages(profile: string, first: string, pages: number) {
  const lines: Line[] = [];
  let route: string | null = first;
  try {
    for (let page = 0; route && page < pages; page++) {
      const { tables, next } = await fetchMyTables(profile, route);
      lines.push(...tables.map((table) => ({ ...table, profile })));
      route = next;
    }
  } catch (error) {
    if (!(error instanceof Refused && error.code === "bad_token")) throw error;
    dropProfile(profile);
  }
  return { lines, hasMore: route !== null };
}

async function fetchLines(ids: string[], route: string, pages: number): Promise<Lines> {
  const lists = await Promise.all(ids.map((id) => fetchPages(id, route, pages)));
  const byCode = new Map<string, [Line, ...Line[]]>();
  const sorted = lists
    .flatMap(({ lines }) => lines)
    .sort((a, b) => Number(b.waits_for_me) - Number(a.waits_for_me) || b.at - a.at);
  for (const line of sorted) byCode.set(line.code, [...(byCode.get(line.code) ?? []), line]);
  return {
    tables: [...byCode.values()].slice(0, pages * PAGE),
    hasMore: byCode.size > pages * PAGE || lists.some(({ hasMore }) => hasMore),
  };
}

/**
 * The first pages of the lists of everyone who uses this browser, as one. While the page is in
 * view they are fetched again every `everyMs`, and also whenever `version` changes.
 */
export function useMyTables(
  query: Record<string, string>,
  pages: number,
  everyMs: number,
  version: string,
): Lines | undefined {
  const [lines, setLines] = useState<Lines>();
  const route = myTablesRoute({ ...query, limit: String(PAGE) });
  const ids = profiles.value.map(({ id }) => id).join();
  const isShown = !isHidden.value;
  useEffect(() => {
    let isWanted = isShown;
    const refresh = async (failures: number) => {
      if (!isWanted) return;
      const found = await fetchLines(ids ? ids.split(",") : [], route, pages).catch(() => null);
      // eslint-disable-next-line @typescript-eslint/no-unnecessary-condition -- set while it waited
      if (found && isWanted) setLines(found);
      setTimeout(() => void refresh(found ? 0 : failures + 1), found ? everyMs : backoff(failures));
    };
    void refresh(0);
    return () => {
      isWanted = false;
    };
  }, [ids, route, pages, everyMs, version, isShown]);
  return lines;
}
