import { expect, test } from "vitest";
import { parseRoute, readCode } from "./routes";

test("a table's address may be in any letter case", () => {
  expect(parseRoute("/t/kfm4Tx")).toEqual({ page: "table", code: "KFM4TX" });
  expect(parseRoute("/t/KFM4TX/watch")).toEqual({ page: "watch", code: "KFM4TX" });
  expect(parseRoute("/t/KFM4TX/radio")).toEqual({ page: "unknown" });
  expect(parseRoute("/t/")).toEqual({ page: "unknown" });
});

test.each([
  " kfm 4tx ",
  "KFM-4TX",
  "http://192.168.1.4:8000/t/kfm4tx/watch",
  "https://example.org/club/t/games/t/KFM4TX",
])("%j is a code", (typed) => {
  expect(readCode(typed)).toBe("KFM4TX");
});

test.each(["", "KFM4T", "KFM4TXX", "../../api"])("%j is no code", (typed) => {
  expect(readCode(typed)).toBeUndefined();
});
