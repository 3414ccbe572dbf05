import { expect, test } from "vitest";
import { alarmOf, errandOf } from "./advice";
import type { Battle } from "./battle";
import { squareAfterKey } from "./board/geometry";
import { recentOf, sceneOf, shownOn, talliesOf, worthTelling, type Happening } from "./happenings";
import { remarkOn } from "./plans/reasons";
import { bestTarget } from "./targets";
import type { ImpactView, PlanetFace, PublicView, UnitView } from "./view.generated";

const impact = (kind: ImpactView["kind"], unit: string, amount: number, lethal = false) => ({
  kind,
  unit,
  amount,
  lethal,
  parts: [],
});
const told = (...types: string[]): Happening[] =>
  types.map((type, n) => ({ seq: n + 1, type, text: type }));

test("a player is shown what followed their last move, and a spectator the last few moves", () => {
  const news = told("move", "attack", "move", "summon", "move");
  expect(recentOf(news, 1).map(({ seq }) => seq)).toEqual([2, 3, 4, 5]);
  expect(recentOf(news, undefined).map(({ seq }) => seq)).toEqual([3, 4, 5]);
});

test("records of chat between moves do not push the moves out of sight", () => {
  const news = told("move", "attack", "move", "summon").map((item) => ({
    ...item,
    seq: item.seq * 50,
  }));
  expect(recentOf(news, 50).map(({ seq }) => seq)).toEqual([100, 150, 200]);
  expect(recentOf(news, undefined).map(({ seq }) => seq)).toEqual([100, 150, 200]);
});

test("wounds and healing add up for each unit, and shields do not count", () => {
  const news = [
    {
      seq: 1,
      type: "attack",
      text: "",
      impacts: [impact("damage", "husk", 150), impact("shield", "sefa", 60)],
    },
    { seq: 2, type: "upkeep", text: "", impacts: [impact("heal", "husk", 40)] },
  ];
  expect(talliesOf(news)).toEqual([{ unit: "husk", change: -110, seq: 2 }]);
});

test("news is told in order, and a death never without its cause", () => {
  const news = told("quest", "move", "attack", "death", "summon", "move", "round").map((item) =>
    item.type === "death" ? { ...item, seq: 3 } : item,
  );
  const types = (most: number) => worthTelling(news, news.slice(2), most).map(({ type }) => type);
  expect(types(8)).toEqual(["quest", "attack", "death", "summon", "move"]);
  expect(types(2)).toEqual(["attack", "death", "summon"]);
  expect(types(1)).toEqual(["attack", "death"]);
});

test("a watcher is shown the planet of the latest deed, whoever acts next", () => {
  const planets: Record<string, string> = { vorrath: "karsh", husk: "ombrel" };
  const scene = (...items: Partial<Happening>[]) =>
    sceneOf(
      items.map((item) => ({ seq: 1, type: "", text: "", ...item })),
      (unit) => planets[unit ?? ""],
    );
  const attack = { type: "attack", planet: "tessaly" };
  expect(scene(attack, { type: "upkeep", unit: "vorrath" }, { type: "round" })).toBe("tessaly");
  expect(scene(attack, { type: "proposal", planet: "karsh" })).toBe("tessaly");
  expect(scene(attack, { type: "blow", unit: "husk" })).toBe("ombrel");
  expect(scene(attack, { type: "boss", planet: "veil" })).toBe("veil");
  expect(scene({ type: "quest" })).toBeUndefined();
});

test("a blow is not drawn on the planet that its units have since travelled to", () => {
  const news = [
    { seq: 1, type: "attack", text: "", planet: "tessaly" },
    { seq: 2, type: "upkeep", text: "" },
  ];
  expect(shownOn("karsh", news).map(({ type }) => type)).toEqual(["upkeep"]);
  expect(shownOn("tessaly", news)).toEqual(news);
});

test("the alarm names the Guard's last chance, and the shield that is left", () => {
  const alarm = (turn: number, shield: number) =>
    alarmOf(
      { phase: "turn", summoning: { turn, turns: 3 }, units: { v: { shield } as UnitView } },
      { id: "v", name: "Vorrath" },
    );
  expect(alarm(0, 0)).toBeUndefined();
  expect(alarm(1, 200)).toMatch(/^Summoning 1 of 3\. Only a wound.*first 200 damage/);
  expect(alarm(2, 40)).toMatch(/last chance.*first 40 damage/);
  expect(alarm(2, 0)).not.toMatch(/shield/);
  expect(alarm(3, 200)).toMatch(/arrives as this round ends/);
});

test("the mastermind is told that artifacts are gone only when they are", () => {
  const errand = (unclaimed: number, planet: string) =>
    errandOf({ race: { unclaimed }, boss: { planet: "veil" } } as PublicView, planet);
  expect(errand(8, "veil")).toMatch(/Artifacts lie on the other planets/);
  expect(errand(4, "karsh")).toMatch(/This planet is emptied/);
  expect(errand(0, "veil")).toMatch(/Every artifact is taken/);
});

test("a kill is suggested over a larger wound, unless the player has singled someone out", () => {
  const targets = [
    { target: "husk", impacts: [impact("damage", "husk", 200)] },
    { target: "mite", impacts: [impact("damage", "mite", 90, true)] },
  ];
  const card = {
    card: "slash",
    why_not: null,
    range: 1,
    power: null,
    futile: null,
    targets,
  };
  expect(bestTarget(card)?.target).toBe("mite");
  expect(bestTarget(card, "husk")?.target).toBe("husk");
  expect(bestTarget(card, "out of range")?.target).toBe("mite");
});

test("arrow keys stop at a planet's edge instead of wrapping", () => {
  const planet = { columns: 3, rows: 2 } as PlanetFace;
  const keys = ["ArrowRight", "ArrowUp", "ArrowLeft", "ArrowDown", "Tab"];
  expect(keys.map((key) => squareAfterKey(planet, 2, key))).toEqual([2, 2, 1, 5, undefined]);
});

test("a tap on an unlit square gives the fetched reason, or a plain one while offline", async () => {
  const battle = (details: object) =>
    ({
      you: { seat: 1 },
      game: { planets: {} },
      units: [],
      unitsOn: () => [],
      planet: () => ({ walls: [] }),
      barred: () => undefined,
      askForDetails: () => Promise.resolve(details),
    }) as unknown as Battle;
  expect(await remarkOn(battle({ unfit: { move: { "*": "Too far." } } }), "ash", 3)).toBe(
    "Too far.",
  );
  expect(await remarkOn(battle({}), "ash", 3)).toBe("That cannot be chosen now.");
});
