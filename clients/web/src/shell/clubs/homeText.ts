import { say } from "../../kit/language";
import { listed } from "../../kit/wording";

/** Apart from `text`, which loads only with a club's page. */
export const homeText = {
  title: say("Your clubs"),
  heading: say("Play together often?"),
  help: say("A club keeps your group’s tables and standings."),
  start: say("Start a club"),
  atClub: (club: string) =>
    say("This table is in the club {club}, which keeps its result.", { club }),
  unratedIf: say("A bot or hints would make this game unrated."),
  join: say("Sit down"),
  waiting: (names: string[], club: string) =>
    say("With {names}, at {club}", { names: listed(names), club }),
  size: (members: number, tables: number) =>
    say("Members: {members} · Open tables: {tables}", { members, tables }),
};
