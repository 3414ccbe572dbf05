export type Route =
  { page: "home" } | { page: "table"; code: string; watch: boolean } | { page: "unknown" };

export function parseRoute(path: string): Route {
  if (path === "/") return { page: "home" };
  const [, code, watch] = /^\/t\/([^/]+)(\/watch)?\/?$/.exec(path) ?? [];
  return code ? { page: "table", code: code.toUpperCase(), watch: !!watch } : { page: "unknown" };
}

export const tablePath = (code: string) => `/t/${code}`;
export const watchPath = (code: string) => `/t/${code}/watch`;

/** The code in what somebody typed or pasted, which may be spaced out or a whole link. */
export function readCode(typed: string): string | undefined {
  const code = (/\/t\/([^/?#]+)/.exec(typed)?.[1] ?? typed).replace(/[\s-]/g, "").toUpperCase();
  return /^[A-Z0-9]{6}$/.test(code) ? code : undefined;
}
