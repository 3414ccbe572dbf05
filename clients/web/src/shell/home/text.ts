import { say } from "../../kit/language";
import { listed } from "../../kit/wording";

export const text = {
  yourTables: say("Your tables"),
  onlyHere: say("Keep your games if you lose this device"),
  pastGames: say("Your past games"),
  search: say("Search your past games"),
  searchHint: say("A player, a game or a code"),
  noMatch: say("None of your past games matches that."),
  more: say("Show more"),
  moreOf: (shelf: string) => say("Show more: {shelf}", { shelf }),
  waits: {
    move: say("Your move"),
    request: say("Answer needed"),
    rematch: say("Rematch"),
    seat: say("Seat taken"),
  },
  turnOf: (names: string[]) => say("For {names}", { names: listed(names) }),
  states: {
    lobby: say("Not begun"),
    playing: say("In play"),
    paused: say("Paused"),
    abandoned: say("Abandoned"),
    lost: say("Seat lost"),
    changed: say("Rules changed"),
    closed: say("Will not open"),
    gone: say("Deleted"),
    swept: say("No longer kept"),
  },
  atTable: (names: string[], code: string) =>
    say("{names}, at {code}", { names: listed(names), code }),
  importedAs: (code: string) => say("Imported as {code}", { code }),
  returnAs: (names: string[], code: string) =>
    say("As {names}, at {code}", { names: listed(names), code }),
  forget: (code: string) => say("Forget table {code}", { code }),
  forgetTitle: say("Forget this table?"),
  forgetWarning: say("This browser will lose its place there for good. The table stays."),
  forgetConfirm: say("Forget it"),
};
