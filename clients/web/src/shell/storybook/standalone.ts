/** Whatever is in the file, it can run no script and reach no server. */
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; font-src data:";

async function asDataUrl(url: string): Promise<string> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  const bytes = new Uint8Array(await response.arrayBuffer());
  const binary = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  return `data:font/woff2;base64,${btoa(binary)}`;
}

async function embedded(rule: CSSRule): Promise<string> {
  if (!(rule instanceof CSSFontFaceRule)) return rule.cssText;
  const sources = rule.style.getPropertyValue("src");
  const url = /url\("?([^")]+\.woff2)/.exec(sources)?.[1];
  if (!url) return "";
  const address = new URL(url, rule.parentStyleSheet?.href ?? location.href).href;
  return rule.cssText.replace(sources, `url(${await asDataUrl(address)})`);
}

/** `book` as a page that needs nothing else. The browser's own serialiser escapes all its text. */
export async function standalone(book: Element, title: string): Promise<string> {
  const rules = [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules]);
  const styles = await Promise.all(rules.map(embedded));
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

export function download(name: string, html: string): void {
  const href = URL.createObjectURL(new Blob([html], { type: "text/html" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), OFFERED_MS);
}
