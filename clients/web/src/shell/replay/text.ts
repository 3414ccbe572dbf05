import { say } from "../../kit/language";

/** The replay's words, which load with it. */
export const text = {
  title: say("Replay"),
  controls: say("Replay controls"),
  notBegun: say("This game has not begun"),
  notBegunHelp: say("There is nothing to look back on yet."),
  inert: say("This is a replay, so nothing can be changed."),
  interlude: say("New players are taking the seats."),
  beforeFork: say("Earlier players made this move, at another table."),
  play: say("Play", { context: "replay" }),
  pause: say("Pause"),
  back: say("Step back"),
  forward: say("Step forward"),
  speed: (times: number) => `${times === 0.5 ? "½" : times}×`,
  changeSpeed: (speed: string) => say("Speed: {speed}", { speed }),
  live: say("Live"),
  returnToLive: say("Return to live"),
  scrubber: say("Position in the game"),
  position: (move: number, last: number, stage?: string) =>
    stage
      ? say("{stage}, move {move} of {last}", { stage, move, last })
      : say("Move {move} of {last}", { move, last }),
  place: (move: number, stage?: string) =>
    stage ? say("{stage}, move {move}", { stage, move }) : say("Move {move}", { move }),
  counter: (move: number, last: number) => `${move}/${last}`,
  quiet: say("A move is made without a word."),
  outOfRange: (last: number) => say("That move is not in this game, which has {last}.", { last }),
  eyes: {
    title: say("Whose eyes?"),
    open: (whose: string) => say("Whose eyes: {whose}", { whose }),
    public: say("Public"),
    publicHelp: say("only what everyone saw"),
    takenOver: (name: string) => say("{name} plays on from this seat", { name }),
    secret: say("Another seat’s view is secret until the game is over."),
    noSeat: say("This table has no such seat."),
  },
  marks: {
    title: say("Turning points"),
    none: say("Nothing has turned the game yet."),
  },
  moment: {
    open: say("Share, play on and more"),
    title: (move: number) => say("Move {move}", { move }),
    link: say("A link to this moment"),
    keysTitle: say("Keys"),
    keys: [
      [say("Space", { context: "key" }), say("Play or pause")],
      ["← →", say("Step")],
      [say("Shift ← →"), say("Jump between turning points")],
      [say("Home, End"), say("The deal, the last move")],
      [say("S"), say("Speed")],
    ] as const,
  },
  moves: {
    title: say("Moves"),
    earlier: say("Earlier moves"),
    later: say("Later moves"),
    none: say("No move has been made here."),
  },
  tryAnother: {
    open: say("Try another move"),
    short: say("Try"),
    insteadOf: (move: number) => say("Try another move in place of move {move}", { move }),
    arrived: (name: string) =>
      say("You are in {name}’s seat, against bots. The arrow at the top leads back.", { name }),
  },
  playOn: {
    open: say("Play on from here"),
    title: (move: number) => say("Play on from move {move}?", { move }),
    what: (seats: number) =>
      say(
        "This sets a new table at that position, with {seats, plural, one {# open seat} other {# open seats}} for people or bots. This game stays as it is.",
        { seats },
      ),
    secrets: say(
      "Every secret dealt before that move is public: anyone can see it in this replay. The hidden piles are shuffled again.",
    ),
    confirm: say("Set the table"),
    working: say("Setting the table…"),
    tooLate: say("The game is over by this move. Go back to an earlier one."),
    tooSoon: say("You can play on from a move once the game is over."),
  },
};
