import { say } from "../../kit/language";

/** The clock's words. */
export const text = {
  title: say("Clock"),
  kind: say("Give each player time"),
  kinds: { move: say("For each move"), bank: say("For the whole game") },
  open: (length: string | undefined) =>
    length ? say("Clock: {length} a move", { length }) : say("Clock: none"),
  openBank: (bank: string) => say("Clock: {bank}", { bank }),
  /** The line break shows only where the choices are laid out in a grid. */
  bank: (whole: string, increment: string | undefined) =>
    increment ? [whole, increment].join("\n+ ") : say("{whole} each", { whole }),
  bankHelp: say(
    "Each player has a bank of time, and every move adds a little. In some games an empty bank loses; in the rest, a simple move is made.",
  ),
  otherBank: say("Another bank"),
  increment: say("Added for each move"),
  noIncrement: say("Nothing"),
  banks: say("Time left for each player"),
  overtime: say("overtime"),
  none: say("No clock"),
  help: say(
    "When a player’s time runs out, the game makes a simple move for them. Give hours or days to play at leisure.",
  ),
  other: say("Another length"),
  unit: say("Unit"),
  set: (length: string) => say("Set {length}", { length }),
  tooLong: (most: string) => say("A clock gives at most {most}.", { most }),
  units: { second: say("seconds"), minute: say("minutes"), hour: say("hours"), day: say("days") },
  lengths: {
    second: (count: number) => say("{count, plural, one {# second} other {# seconds}}", { count }),
    minute: (count: number) => say("{count, plural, one {# minute} other {# minutes}}", { count }),
    hour: (count: number) => say("{count, plural, one {# hour} other {# hours}}", { count }),
    day: (count: number) => say("{count, plural, one {# day} other {# days}}", { count }),
  },
  hours: (count: number) => say("{count} h", { count }),
  days: (count: number) => say("{count} d", { count }),
  left: say("Time left for this move"),
  hurry: (seconds: number) =>
    say("{seconds, plural, one {# second} other {# seconds}} left to move.", { seconds }),
};
