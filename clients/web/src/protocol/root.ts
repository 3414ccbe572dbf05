const page = typeof document === "undefined" ? undefined : document;
const named = page?.querySelector<HTMLMetaElement>("meta[name=longtable-root]");

/**
 * The path that this page's server is under, such as "/games". It is empty at the root of a site,
 * in another site's page and in Node. The server writes it into index.html, in place of "./".
 */
export const ROOT = named?.content.replace(/^\.|\/$/g, "") ?? "";

/** A path from the address bar, as it would be if the server were at the root of its site. */
export const withoutRoot = (path: string) =>
  `${path}/`.startsWith(`${ROOT}/`) ? path.slice(ROOT.length) || "/" : path;

/** Read once, as a browser's translator rewrites `<html lang>`. */
const language = named && page?.documentElement.lang;

/** An address on this page's own server, asking for the page's language. */
export function inPageLanguage(address: string): string {
  if (!language || language === "en") return address;
  return `${address}${address.includes("?") ? "&" : "?"}lang=${language}`;
}
