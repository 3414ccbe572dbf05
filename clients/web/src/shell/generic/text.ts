import { counted, listed } from "../../kit/wording";

/** The generic screen's words, which load with it. */
export const text = {
  players: "Players",
  table: "On the table",
  yours: "Only you see this",
  hand: "Your hand",
  news: "Latest news",
  you: "You",
  thinking: "To move",
  winner: "Winner",
  score: "Score",
  chosen: "Chosen",
  none: "None",
  yes: "Yes",
  no: "No",
  die: (face: number) => `A die showing ${face}`,
  cell: (row: number, column: number, holds: string) =>
    `Row ${row + 1}, column ${column + 1}: ${holds || "empty"}`,
  moves: "Which move?",
  move: (labels: string[]) =>
    `Your move: ${labels.length > 2 ? "choose one" : labels.join(", or ")}`,
  pick: (field: string, min: number, max: number) =>
    `${field}: choose ${min === max ? min : `${min} to ${max}`}`,
  tapCards: (min: number, max: number) =>
    `Tap ${min === max ? "" : `${min} to `}${max === 1 && min === 1 ? "a card" : counted(max, "card")}`,
  tapSquare: "Tap a square",
  first: (step: string) => `${step} first.`,
  incomplete: (field: string) => `Fill in “${field}” first.`,
  notNow: "That has no part in this move.",
  notYourTurn: (names: string[]) => `Not yet: we are waiting for ${listed(names)}.`,
  paused: "The game is paused",
  over: "The game is over",
};
