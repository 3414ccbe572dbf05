/** Whatever is in the file, it can run no script and reach no server. */
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; font-src data:";

const FONT_SOURCES = /src:[^;}]*?url\(["']?([^"')]+\.woff2)[^;}]*/g;

async function fetched(url: string | URL): Promise<Response> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${response.url} answered ${response.status}`);
  return response;
}

async function asDataUrl(url: URL): Promise<string> {
  const bytes = new Uint8Array(await (await fetched(url)).arrayBuffer());
  const binary = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  return `data:font/woff2;base64,${btoa(binary)}`;
}

/**
 * A style sheet's text, with its fonts inside it. The text comes from the file, because a rule's
 * `cssText` loses any shorthand that holds a variable and is then partly overridden.
 */
async function embedded({ href, ownerNode }: CSSStyleSheet): Promise<string> {
  let css = href ? await (await fetched(href)).text() : (ownerNode?.textContent ?? "");
  for (const [sources, url = ""] of [...css.matchAll(FONT_SOURCES)]) {
    const font = await asDataUrl(new URL(url, href ?? location.href));
    css = css.replace(sources, `src:url(${font})`);
  }
  return css;
}

/** `book` as a page that needs nothing else. The browser's own serialiser escapes all its text. */
export async function standalone(book: Element, title: string): Promise<string> {
  const styles = await Promise.all([...document.styleSheets].map(embedded));
  const heading = Object.assign(document.createElement("title"), { textContent: title });
  return [
    "<!doctype html>",
    `<html lang="${document.documentElement.lang}">`,
    '<meta charset="utf-8">',
    `<meta http-equiv="Content-Security-Policy" content="${POLICY}">`,
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    heading.outerHTML,
    `<style>\n${styles.join("\n")}\n</style>`,
    book.outerHTML,
    "</html>\n",
  ].join("\n");
}

/** Long enough for a phone to ask where the file should go. */
const OFFERED_MS = 60_000;

export function download(name: string, file: Blob): void {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), OFFERED_MS);
}
