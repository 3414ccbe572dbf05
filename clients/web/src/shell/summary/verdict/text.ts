import { say } from "../../../kit/language";
import { listed } from "../../../kit/wording";

/** The headline of a finished game, on its own screen and in its summary. */
export const text = {
  won: (names: string[]) =>
    names.length > 1
      ? say("{names} share the win", { names: listed(names) })
      : say("{name} wins", { name: listed(names) }),
  teamsWon: (teams: string[]) => say("Victory for {teams}", { teams: listed(teams) }),
  draw: say("A draw: nobody wins"),
  ranked: (name: string, rank: string) => say("{name} earns the rank of {rank}", { name, rank }),
  allWon: say("Everyone wins"),
  allWonWith: (points: number) =>
    say("Everyone wins, with {points, plural, one {# point} other {# points}}", { points }),
  allWonOutOf: (points: number, most: number) =>
    say("Everyone wins, with {points} out of {most}", { points, most }),
  allLost: say("Everyone loses"),
  allLostWith: (points: number) =>
    say("Everyone loses, with {points, plural, one {# point} other {# points}}", { points }),
  allLostOutOf: (points: number, most: number) =>
    say("Everyone loses, with {points} out of {most}", { points, most }),
  soloLost: (name: string) => say("{name} loses", { name }),
};
