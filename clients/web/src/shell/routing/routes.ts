const TABLE_PAGES = ["watch", "tv", "replay", "summary", "storybook"] as const;
type TablePage = (typeof TABLE_PAGES)[number];

export type Route = { page: "home" | "unknown" } | { page: "table" | TablePage; code: string };

export function parseRoute(path: string): Route {
  if (path === "/") return { page: "home" };
  const [, code, name] = /^\/t\/([^/]+)(?:\/([^/]+))?\/?$/.exec(path) ?? [];
  const page = name ? TABLE_PAGES.find((each) => each === name) : "table";
  return code && page ? { page, code: code.toUpperCase() } : { page: "unknown" };
}

export const tablePath = (code: string) => `/t/${code}`;
export const pagePath = (code: string, page: TablePage) => `/t/${code}/${page}`;

/** The code in what somebody typed or pasted, which may be spaced out or a whole link. */
export function readCode(typed: string): string | undefined {
  const code = (/^[^?#]*\/t\/([^/?#]+)/.exec(typed)?.[1] ?? typed)
    .replace(/[\s-]/g, "")
    .toUpperCase();
  return /^[A-Z0-9]{6}$/.test(code) ? code : undefined;
}
