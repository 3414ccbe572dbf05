import { counted } from "../../kit/wording";

export const text = {
  reconnecting: "Reconnecting…",
  safe: "Your seat and moves are safe.",
  waiting: {
    move: "Your move will be sent as soon as you are back.",
    other: "What you sent will go as soon as you are back.",
  },
  refused: { move: "Your move was not made.", other: "That did not go through." },
  offerChanged: "That offer has just changed. Look at it again.",
  understood: "OK",
  feed: {
    title: "What has happened",
    empty: "Nothing yet.",
    earlier: "Earlier",
    undone: "taken back",
  },
  away: {
    title: "While you were away",
    count: (count: number) => counted(count, "event"),
    dismiss: "Dismiss",
  },
};
