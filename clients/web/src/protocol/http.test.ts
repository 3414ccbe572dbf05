import { expect, onTestFinished, test, vi } from "vitest";
import { createTable, Refused } from "./http";

test("a full store is a refusal whose words a page can show, though its status is 507", async () => {
  const error = { code: "store_full", message: "This server has no room for new tables." };
  vi.stubGlobal("fetch", () => Promise.resolve(Response.json({ error }, { status: 507 })));
  onTestFinished(() => void vi.unstubAllGlobals());
  const made = createTable({ game: "wager" });
  await expect(made).rejects.toBeInstanceOf(Refused);
  await expect(made).rejects.toThrow(error.message);
});
