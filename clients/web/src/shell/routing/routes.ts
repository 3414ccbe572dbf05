import { codeInLink, unescaped } from "./codes";

const TABLE_PAGES = ["watch", "tv", "replay", "summary", "storybook"] as const;
type TablePage = (typeof TABLE_PAGES)[number];

export type Route =
  | { page: "home" | "profile" | "unknown" }
  | { page: "club"; id: string }
  | { page: "table" | TablePage; code: string };

export function parseRoute(path: string): Route {
  if (path === "/") return { page: "home" };
  if (path === "/profile") return { page: "profile" };
  const club = /^\/c\/(\w+)/.exec(path)?.[1];
  if (club) return { page: "club", id: club.toLowerCase() };
  const [, typed = "", rest = ""] = /^\/t\/([^/]+)(.*)$/.exec(path) ?? [];
  const code = codeInLink(unescaped(typed)) ?? typed.toUpperCase();
  const name = /[a-z]+/.exec(unescaped(rest).toLowerCase())?.[0];
  const page = name ? TABLE_PAGES.find((each) => each === name) : "table";
  return code && page ? { page, code } : { page: "unknown" };
}

/** A path without whatever a chat app or a typist has added to it. */
export function tidyPath(path: string): string {
  const route = parseRoute(path);
  if (!("code" in route)) return path;
  return route.page === "table" ? tablePath(route.code) : pagePath(route.code, route.page);
}

export const clubPath = (id: string) => `/c/${id}`;
export const tablePath = (code: string) => `/t/${code}`;
export const pagePath = (code: string, page: TablePage) => `/t/${code}/${page}`;
