import { counted, listed } from "../../../kit/wording";

/** The headline of a finished game, on its own screen and in its summary. */
export const text = {
  won: (names: string[]) => `${listed(names)} ${names.length > 1 ? "share the win" : "wins"}`,
  teamsWon: (teams: string[]) => `Victory for ${listed(teams)}`,
  draw: "A draw: nobody wins",
  ranked: (name: string, rank: string) => `${name} earns the rank of ${rank}`,
  allWon: "Everyone wins",
  allWonWith: (points: number) => `Everyone wins, with ${counted(points, "point")}`,
  allWonOutOf: (points: number, most: number) => `Everyone wins, with ${points} out of ${most}`,
  allLost: "Everyone loses",
  allLostWith: (points: number) => `Everyone loses, with ${counted(points, "point")}`,
  allLostOutOf: (points: number, most: number) => `Everyone loses, with ${points} out of ${most}`,
  soloLost: (name: string) => `${name} loses`,
};
