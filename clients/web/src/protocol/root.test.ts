import { expect, test, vi } from "vitest";

test("a page goes on asking for its own language after a translator has relabelled it", async () => {
  const documentElement = { lang: "fr" };
  vi.stubGlobal("document", { documentElement, querySelector: () => ({ content: "/" }) });
  const { inPageLanguage } = await import("./root");
  documentElement.lang = "de";
  expect(inPageLanguage("/api/games?a=1")).toBe("/api/games?a=1&lang=fr");
});
