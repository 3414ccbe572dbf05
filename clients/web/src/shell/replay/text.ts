import { counted } from "../../kit/wording";

/** The replay's words, which load with it. */
export const text = {
  title: "Replay",
  controls: "Replay controls",
  notBegun: "This game has not begun",
  notBegunHelp: "There is nothing to look back on yet.",
  inert: "This is a replay, so nothing can be changed.",
  interlude: "New players are taking the seats.",
  beforeFork: "Earlier players made this move, at another table.",
  play: "Play",
  pause: "Pause",
  back: "Step back",
  forward: "Step forward",
  speed: (times: number) => `${times === 0.5 ? "½" : times}×`,
  changeSpeed: (speed: string) => `Speed: ${speed}`,
  live: "Live",
  returnToLive: "Return to live",
  scrubber: "Position in the game",
  position: (move: number, last: number, stage?: string) =>
    `${stage ? `${stage}, move` : "Move"} ${move} of ${last}`,
  place: (move: number, stage?: string) => (stage ? `${stage}, move ${move}` : `Move ${move}`),
  counter: (move: number, last: number) => `${move}/${last}`,
  quiet: "A move is made without a word.",
  outOfRange: (last: number) => `That move is not in this game, which has ${last}.`,
  eyes: {
    title: "Whose eyes?",
    open: (whose: string) => `Whose eyes: ${whose}`,
    public: "Public",
    publicHelp: "only what everyone saw",
    takenOver: (name: string) => `${name} plays on from this seat`,
    secret: "Another seat’s view is secret until the game is over.",
    noSeat: "This table has no such seat.",
  },
  marks: {
    title: "Turning points",
    none: "Nothing has turned the game yet.",
  },
  moment: {
    open: "Share, play on and more",
    title: (move: number) => `Move ${move}`,
    link: "A link to this moment",
    keysTitle: "Keys",
    keys: [
      ["Space", "Play or pause"],
      ["← →", "Step"],
      ["Shift ← →", "Jump between turning points"],
      ["Home, End", "The deal, the last move"],
      ["S", "Speed"],
    ] as const,
  },
  moves: {
    title: "Moves",
    earlier: "Earlier moves",
    later: "Later moves",
    none: "No move has been made here.",
  },
  tryAnother: {
    open: "Try another move",
    short: "Try",
    insteadOf: (move: number) => `Try another move in place of move ${move}`,
    arrived: (name: string) =>
      `You are in ${name}’s seat, against bots. The arrow at the top leads back.`,
  },
  playOn: {
    open: "Play on from here",
    title: (move: number) => `Play on from move ${move}?`,
    what: (seats: number) =>
      `This sets a new table at that position, with ${counted(seats, "open seat")} for people or bots. This game stays as it is.`,
    secrets:
      "Every secret dealt before that move is public: anyone can see it in this replay. The hidden piles are shuffled again.",
    confirm: "Set the table",
    working: "Setting the table…",
    tooLate: "The game is over by this move. Go back to an earlier one.",
    tooSoon: "You can play on from a move once the game is over.",
  },
};
