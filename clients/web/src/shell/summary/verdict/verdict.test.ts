import { expect, test } from "vitest";
import type { Standings, Team } from "../../../protocol/messages.generated";
import { verdictOf } from "./verdict";

const seats = ["Otter", "Heron", "Vole"].map((name) => ({ name, colour: "teal", bot: false }));

function ended(kind: Standings["kind"], teams: Partial<Team>[], more = {}, rank?: string) {
  const plain = { name: null, seats: [0], place: 1, won: false, score: null };
  const standings = { kind, teams: teams.map((team) => ({ ...plain, ...team })), out_of: null };
  return verdictOf({ seats, result: { rank }, standings: { ...standings, ...more } });
}

test("a ranked solo game gives its rank, and has no winner", () => {
  expect(ended("solo", [{ won: true }], {}, "Wanderer")).toEqual({
    verdict: "Otter earns the rank of Wanderer",
    winners: [],
  });
  expect(ended("solo", [{ won: true }]).verdict).toBe("Otter wins");
  expect(ended("solo", [{}]).verdict).toBe("Otter loses");
});

test("a competitive game is won by its winners, or by their team if that has a name", () => {
  expect(ended("competitive", [{ seats: [1], won: true }, {}], {}, "Elder")).toEqual({
    verdict: "Heron wins",
    winners: [1],
  });
  const team = { seats: [1, 2], won: true };
  expect(ended("competitive", [team, {}]).verdict).toBe("Heron and Vole share the win");
  expect(ended("competitive", [{ ...team, name: "Owls" }, {}]).verdict).toBe("Victory for Owls");
  expect(ended("competitive", [{}, { seats: [1] }]).verdict).toBe("A draw: nobody wins");
});

test("a shared loss is no draw, and shows its score even if that is nothing", () => {
  const all = { seats: [0, 1, 2] };
  expect(ended("cooperative", [all]).verdict).toBe("Everyone loses");
  expect(ended("cooperative", [{ ...all, score: 0 }]).verdict).toBe(
    "Everyone loses, with 0 points",
  );
  expect(ended("cooperative", [{ ...all, score: 9, won: true }], { out_of: 12 })).toEqual({
    verdict: "Everyone wins, with 9 out of 12",
    winners: [0, 1, 2],
  });
});
