import { say } from "../../kit/language";

export const text = {
  reconnecting: say("Reconnecting…"),
  safe: say("Your seat and moves are safe."),
  waiting: {
    move: say("Your move will be sent as soon as you are back."),
    other: say("What you sent will go as soon as you are back."),
  },
  refused: { move: say("Your move was not made."), other: say("That did not go through.") },
  offerChanged: say("That offer has just changed. Look at it again."),
  understood: say("OK"),
  feed: {
    title: say("What has happened"),
    empty: say("Nothing yet."),
    earlier: say("Earlier"),
    undone: say("taken back"),
  },
  away: {
    title: say("While you were away"),
    count: (count: number) => say("{count, plural, one {# event} other {# events}}", { count }),
    dismiss: say("Dismiss"),
  },
};
