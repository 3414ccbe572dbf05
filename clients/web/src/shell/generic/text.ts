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
  cardBack: "Unknown card",
  unknownRank: (kind: string) => `${kind}, otherwise unknown`,
  unknownKind: (rank: string) => `${rank}, of an unknown kind`,
  board: "The board",
  cell: (row: number, column: number, holds: string[]) =>
    `Row ${row + 1}, column ${column + 1}: ${holds.join(", ") || "empty"}`,
  namedCell: (name: string, holds: string[]) => `${name}: ${holds.join(", ") || "empty"}`,
  boardNotes: {
    keys: "The arrow keys move between cells, and Enter chooses one.",
    offered: "It can be chosen.",
    last: "It was part of the last move.",
    alert: "It is under threat.",
  },
  moreMoves: "More moves",
  moves: "Which move?",
  move: (labels: string[]) =>
    `Your move: ${labels.length > 2 ? "choose one" : labels.join(", or ")}`,
  may: (labels: string[]) => `If you like: ${labels.join(", or ")}`,
  mayWhile: (names: string[], labels: string[]) =>
    labels.length > 1
      ? `Waiting for ${listed(names)}. You may act meanwhile`
      : `Waiting for ${listed(names)}. If you like: ${labels.join()}`,
  nothingToDo: "Nothing to do for now",
  pick: (field: string, min: number, max: number) =>
    `${field}: choose ${min === max ? min : `${min} to ${max}`}`,
  tapCards: (min: number, max: number) =>
    `Tap ${min === max ? "" : `${min} to `}${max === 1 && min === 1 ? "a card" : counted(max, "card")}`,
  tapPlayers: (min: number, max: number) =>
    max === 1 ? "Tap a player" : `Tap ${min === max ? max : `${min} to ${max}`} players`,
  tapCells: (min: number, max: number) =>
    max === 1 ? "Tap a space" : `Tap ${min === max ? max : `${min} to ${max}`} spaces`,
  tapPiece: "Tap a piece",
  tapDestination: "Tap where it goes",
  tapSquare: "Tap a square",
  chooseOnTable: "Choose on the table",
  first: (step: string) => `${step} first.`,
  incomplete: (field: string) => `Fill in “${field}” first.`,
  notNow: "That has no part in this move.",
  notYourTurn: (names: string[]) => `Not yet: we are waiting for ${listed(names)}.`,
  paused: "The game is paused",
  over: "The game is over",
};
