import { say } from "../../kit/language";
import { counted } from "../../kit/wording";

/** The clock's words. */
export const text = {
  title: say("Clock"),
  kind: "Give each player time",
  kinds: { move: "For each move", bank: "For the whole game" },
  open: (length: string | undefined) => (length ? `Clock: ${length} a move` : "Clock: none"),
  openBank: (bank: string) => `Clock: ${bank}`,
  /** The line break shows only where the choices are laid out in a grid. */
  bank: (whole: string, increment: string | undefined) =>
    increment ? `${whole}\n+ ${increment}` : `${whole} each`,
  bankHelp:
    "Each player has a bank of time, and every move adds a little. In some games an empty bank loses; in the rest, a simple move is made.",
  otherBank: "Another bank",
  increment: "Added for each move",
  noIncrement: "Nothing",
  banks: "Time left for each player",
  overtime: "overtime",
  none: "No clock",
  help: "When a player’s time runs out, the game makes a simple move for them. Give hours or days to play at leisure.",
  other: "Another length",
  unit: "Unit",
  set: (length: string) => `Set ${length}`,
  tooLong: (most: string) => `A clock gives at most ${most}.`,
  units: { second: "seconds", minute: "minutes", hour: "hours", day: "days" },
  length: (count: number, unit: string) => counted(count, unit),
  hours: (count: number) => `${count} h`,
  days: (count: number) => `${count} d`,
  left: "Time left for this move",
  hurry: (seconds: number) =>
    say("{seconds, plural, one {# second} other {# seconds}} left to move.", { seconds }),
};
