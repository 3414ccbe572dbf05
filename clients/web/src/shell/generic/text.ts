import { say } from "../../kit/language";
import { listed } from "../../kit/wording";

/** What to do: as the main button asks for it, and as the reason why that button waits. */
export interface Instruction {
  ask: string;
  first: string;
}

const contents = (holds: string[]) => holds.join(", ") || say("empty");
const anyOf = ([first = "", ...rest]: string[]) =>
  rest.reduce((some, next) => say("{some}, or {next}", { some, next }), first);

/** The generic screen's words, which load with it. */
export const text = {
  players: say("Players"),
  table: say("On the table"),
  yours: say("Only you see this"),
  hand: say("Your hand"),
  news: say("Latest news"),
  you: say("You"),
  thinking: say("To move"),
  winner: say("Winner"),
  score: say("Score"),
  chosen: say("Chosen"),
  none: say("None"),
  yes: say("Yes"),
  no: say("No"),
  die: (face: number) => say("A die showing {face}", { face }),
  cardBack: say("Unknown card"),
  unknownRank: (kind: string) => say("{kind}, otherwise unknown", { kind }),
  unknownKind: (rank: string) => say("{rank}, of an unknown kind", { rank }),
  board: say("The board"),
  cell: (row: number, column: number, holds: string[]) =>
    say("Row {row}, column {column}: {holds}", {
      row: row + 1,
      column: column + 1,
      holds: contents(holds),
    }),
  namedCell: (name: string, holds: string[]) =>
    say("{name}: {holds}", { name, holds: contents(holds) }),
  boardNotes: {
    keys: say("The arrow keys move between cells, and Enter chooses one."),
    offered: say("It can be chosen."),
    last: say("It was part of the last move."),
    alert: say("It is under threat."),
  },
  moreMoves: say("More moves"),
  moves: say("Which move?"),
  move: (labels: string[]) =>
    labels.length > 2
      ? say("Your move: choose one")
      : say("Your move: {moves}", { moves: anyOf(labels) }),
  may: (labels: string[]) => say("If you like: {moves}", { moves: anyOf(labels) }),
  mayWhile: (names: string[], labels: string[]) =>
    labels.length > 1
      ? say("Waiting for {names}. You may act meanwhile", { names: listed(names) })
      : say("Waiting for {names}. If you like: {moves}", {
          names: listed(names),
          moves: anyOf(labels),
        }),
  nothingToDo: say("Nothing to do for now"),
  pick: (field: string, min: number, max: number) =>
    min === max
      ? say("{field}: choose {min}", { field, min })
      : say("{field}: choose {min} to {max}", { field, min, max }),
  tapCards: (min: number, max: number): Instruction => {
    if (min === 1 && max === 1) return { ask: say("Tap a card"), first: say("Tap a card first.") };
    return min === max
      ? { ask: say("Tap {max} cards", { max }), first: say("Tap {max} cards first.", { max }) }
      : {
          ask: say("Tap {min} to {max, plural, one {# card} other {# cards}}", { min, max }),
          first: say("Tap {min} to {max, plural, one {# card} other {# cards}} first.", {
            min,
            max,
          }),
        };
  },
  tapPlayers: (min: number, max: number): Instruction => {
    if (max === 1) return { ask: say("Tap a player"), first: say("Tap a player first.") };
    return min === max
      ? { ask: say("Tap {max} players", { max }), first: say("Tap {max} players first.", { max }) }
      : {
          ask: say("Tap {min} to {max} players", { min, max }),
          first: say("Tap {min} to {max} players first.", { min, max }),
        };
  },
  tapCells: (min: number, max: number): Instruction => {
    if (max === 1) return { ask: say("Tap a space"), first: say("Tap a space first.") };
    return min === max
      ? { ask: say("Tap {max} spaces", { max }), first: say("Tap {max} spaces first.", { max }) }
      : {
          ask: say("Tap {min} to {max} spaces", { min, max }),
          first: say("Tap {min} to {max} spaces first.", { min, max }),
        };
  },
  tapPiece: { ask: say("Tap a piece"), first: say("Tap a piece first.") },
  tapDestination: { ask: say("Tap where it goes"), first: say("Tap where it goes first.") },
  tapSquare: { ask: say("Tap a square"), first: say("Tap a square first.") },
  chooseOnTable: { ask: say("Choose on the table"), first: say("Choose on the table first.") },
  incomplete: (field: string) => say("Fill in “{field}” first.", { field }),
  notNow: say("That has no part in this move."),
  notYourTurn: (names: string[]) =>
    say("Not yet: we are waiting for {names}.", { names: listed(names) }),
  paused: say("The game is paused"),
  over: say("The game is over"),
};
