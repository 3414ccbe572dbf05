import { expect, test } from "vitest";
import { readCode } from "./codes";
import { parseRoute, tidyPath } from "./routes";

test("a table's address may be in any letter case", () => {
  expect(parseRoute("/t/kfm4Tx")).toEqual({ page: "table", code: "KFM4TX" });
  expect(parseRoute("/t/KFM4TX/watch")).toEqual({ page: "watch", code: "KFM4TX" });
  expect(parseRoute("/t/KFM4TX/radio")).toEqual({ page: "unknown" });
  expect(parseRoute("/t/")).toEqual({ page: "unknown" });
});

test.each([
  ...[".", ").", "%3E", "!%22", "'s", "/", "/.", "%E2%80%8B", "%E3%80%82", "%E2%80"],
  ...["&utm_source=chat", "%20see%20you", ".Bring", "%5D(http:", "*", "%F0%9F%8E%B2"],
])("a link followed by %j opens its table", (added) => {
  expect(tidyPath(`/t/kfm4tx${added}`)).toBe("/t/KFM4TX");
});

test("so do a table's other pages, and its watch link", () => {
  const id = "ABCDEFGHIJKLMNOPQRSTUVW234";
  expect(tidyPath("/t/KFM%C2%AD4TX/TV).")).toBe("/t/KFM4TX/tv");
  expect(tidyPath(`/t/${id.toLowerCase()}.`)).toBe(`/t/${id}`);
  expect(readCode(`<https://example.org/t/${id}/tv>`)).toBe(id);
});

test.each([
  "\u200ekfm\u200b4tx\ufeff",
  "ＫＦＭ４ＴＸ",
  "кFм4тх",
  "K F M 4 T X.",
  "“KFM–4TX”",
  "Friday night, code: kfm4tx!",
  "the code is KFM 4TX, see you",
  "Come! (https://example.org/t/KFM4TX?fbclid=BCDFGH).",
  "https://l.example.com/?u=https%3A%2F%2Fexample.org%2Ft%2FKFM4TX&h=1",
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
