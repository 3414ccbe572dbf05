import { expect, test } from "vitest";
import type { Operation } from "./messages.generated";
import { applyPatch } from "./patch";

const KEYS = ["-", "constructor", "__proto__", "prototype", "toString", "length", "0", "", "~1/"];

test.each(KEYS)("the key %j is a member like any other", (key) => {
  const name = JSON.stringify(key);
  const path = `/words/${key.replaceAll("~", "~0").replaceAll("/", "~1")}`;
  const steps: [Operation, string][] = [
    [{ op: "add", path, value: { n: [1] } }, `{"a":0,${name}:{"n":[1]}}`],
    [{ op: "add", path: `${path}/n/0`, value: 2 }, `{"a":0,${name}:{"n":[2,1]}}`],
    [{ op: "replace", path: "/words/a", value: 1 }, `{"a":1,${name}:{"n":[2,1]}}`],
    [{ op: "remove", path: `${path}/n/1` }, `{"a":1,${name}:{"n":[2]}}`],
    [{ op: "replace", path, value: null }, `{"a":1,${name}:null}`],
    [{ op: "remove", path }, `{"a":1}`],
  ];
  let view = { words: { a: 0 } };
  for (const [operation, expected] of steps) {
    const [before, text] = [view, JSON.stringify(view)];
    view = applyPatch(view, [operation]);
    expect(JSON.stringify(view.words)).toBe(JSON.stringify(JSON.parse(expected)));
    expect(Object.getPrototypeOf(view.words)).toBe(Object.prototype);
    expect(JSON.stringify(before)).toBe(text);
  }
});

test("parts that a patch leaves alone are shared, so screens need not draw them again", () => {
  const before = { kept: { a: 1 }, list: [{ b: 1 }, { b: 2 }] };
  const after = applyPatch<typeof before>(before, [{ op: "replace", path: "/list/1/b", value: 3 }]);
  expect(after.kept).toBe(before.kept);
  expect(after.list[0]).toBe(before.list[0]);
  expect(after.list[1]).toEqual({ b: 3 });
});

test("a path never leads into what objects inherit", () => {
  const polluting: Operation = { op: "add", path: "/__proto__/polluted", value: 1 };
  expect(() => applyPatch({}, [polluting])).toThrow("/__proto__/polluted");
  expect("polluted" in {}).toBe(false);
});
