import { describe, expect, test } from "vitest";
import type { News } from "../../protocol/types";
import { beatOf, heldBack } from "./map/beats";
import { chartOf, courseOf } from "./map/chart";
import { stacksIn } from "./map/stacks";
import { nextMoment } from "./moments";
import { eventsIn, notable, regionsNamed, sinceMyMove } from "./news";
import type { Play } from "./turns/turn";
import { unplayed } from "./turns/unplayed";
import type { MapFace } from "./view.generated";

const heard = (...items: Partial<News>[]) =>
  eventsIn(items.map((item, index) => ({ seq: index + 1, type: "", text: "", ...item })));

describe("moments", () => {
  const peace = { type: "war_or_peace", seq: 7 };
  const dawn = { type: "age", age: 2, seq: 7 };

  test("two from one record are shown in turn", () => {
    const events = heard(peace, dawn);
    const first = nextMoment(events, 0);
    const second = nextMoment(events, first?.at ?? 0);
    expect([first?.type, second?.type]).toEqual(["war_or_peace", "age"]);
    expect(nextMoment(events, second?.at ?? 0)).toBeUndefined();
  });

  test("none is left once the next draft is over", () => {
    expect(nextMoment(heard(peace, dawn, { type: "drafted", seq: 9 }), 0)).toBeUndefined();
  });
});

describe("playback", () => {
  const moved = (people: number, ...path: string[]) => ({ type: "moved", people, path, clans: 2 });

  test("clans are in neither region while they travel, and wait for their turn to", () => {
    const beats = heard(moved(1, "a", "b"), moved(1, "c", "b")).flatMap((e) => beatOf(e) ?? []);
    const now = (clans: number) => ({ owner: clans ? 1 : null, clans, city: false, guests: [] });
    const shown = (id: string, clans: number) => stacksIn(id, now(clans), heldBack(beats));
    expect([shown("a", 0), shown("b", 4), shown("c", 0)]).toEqual([
      [],
      [],
      [{ people: 1, clans: 2 }],
    ]);
  });

  test("trails start after my own last move", () => {
    const events = heard(moved(1, "a", "b"), { type: "passed", people: 0 }, moved(2, "c", "d"));
    expect(sinceMyMove(events, 0)).toMatchObject([{ people: 2 }]);
  });
});

describe("news", () => {
  test("the map can point out every region that a line names", () => {
    const events = heard(
      { type: "moved", path: ["a", "b", "c"] },
      { type: "attacked", origin: "a", target: "b" },
      { type: "conquest", target: "b" },
      { type: "founded", regions: ["c", "d"] },
      { type: "recruited", region: "a" },
      { type: "played", region: null },
    );
    expect(events.map((event) => regionsNamed(event).join(""))).toEqual([
      "ac",
      "ab",
      "b",
      "cd",
      "a",
      "",
    ]);
  });

  test("moving nobody in does not push the conquest off the screen", () => {
    const events = heard({ type: "conquest" }, { type: "advanced", clans: 0 });
    expect(notable(events)).toMatchObject([{ type: "conquest" }]);
  });

  test("a fork draws nothing that the earlier players did", () => {
    const played = (people: number) => ({ type: "played", people });
    expect(heard(played(0), { type: "table.forked" }, played(1))).toMatchObject([{ people: 1 }]);
  });
});

describe("ending a turn for cards", () => {
  const words = { status: "Play", nothing: "Nothing to play" };
  const holding = (playable: string[], discards_needed: object) =>
    unplayed({
      world: {
        offer: () => ({ choose: { card: { one: playable } } }),
        card: (name: string) => ({ name }),
      },
      me: { discards_needed },
    } as unknown as Play);

  test("a card that a discard would pay for is not given up silently", () => {
    const { warnings, status } = holding([], { Pyramids: 1 });
    expect(warnings).toEqual(["discard 1 other card to pay for Pyramids"]);
    expect(status(words)).toBe("Discard 1 other card, and you can pay for Pyramids");
  });

  test("there is nothing to play only when no card is within reach", () => {
    expect(holding(["Ziggurat"], {}).status(words)).toBe("Play");
    expect(holding([], {}).status(words)).toBe("Nothing to play");
    expect(holding([], {}).warnings).toEqual([]);
  });
});

test("a turned chart crosses the sea by its route, in either direction", () => {
  const region = (y: number) => ({ anchor: [0, y], outline: `M0,${y}Z` });
  const map = {
    continents: [{ angle: 0 }, { angle: 180 }],
    regions: { a: region(100), b: region(-100) },
    sea_routes: [{ ends: ["a", "b"], curve: "M0,80C40,40 40,-40 0,-80" }],
  } as unknown as MapFace;
  const course = courseOf(chartOf(map, 1), ["b", "a"]);
  expect([course[0], course[1], course.at(-1)].map((point) => point?.[1])).toEqual([100, 80, -100]);
  expect(Math.min(...course.map(([x]) => x))).toBe(-30);
});
