import { counted } from "../../kit/wording";

/** The summary's words, which load with it. */
export const text = {
  title: "Summary",
  notOver: "This game is not over",
  notOverHelp: "Its summary will be here when it ends.",
  winner: "winner",
  occasion: (game: string, date: Date, moves: number) =>
    `${game}, ${date.toLocaleDateString("en-GB", { dateStyle: "long" })}, in ${counted(moves, "move")}`,
  scores: { source: "Points from", total: "Total" },
  review: {
    title: "Review",
    working: (percent: number) => `Looking for the moves that mattered… ${percent}%`,
    chances: "Chance of winning",
    expected: "Expected score",
    everyone: "Everyone",
    chancesAre: "An estimate, made with everyone’s cards in view.",
    percent: (value: number) => `${value}%`,
    moments: "The moves that changed it most",
    estimate: "These are estimates. Each move is judged only on what its player could know.",
    noMoments: "No single move stood out as a clear mistake, by our estimate.",
    played: "Played",
    better: "Looks better",
    loss: (name: string, points: number) =>
      `It cut ${name}’s chance of winning by about ${points} percentage points.`,
    sharedLoss: (points: number) =>
      `It cut everyone’s chance of winning by about ${points} percentage points.`,
    scoreLoss: (points: number) => `It cut the expected score by about ${points}.`,
    see: "See it",
    stories: "The best-loved stories",
    muted: "This story is hidden, as the host has muted its teller.",
    votes: (name: string, votes: number) => `Told by ${name}, and given ${counted(votes, "vote")}.`,
  },
  picture: {
    share: "Share",
    failed: "This browser could not draw the picture.",
    chances: "Estimated chance of winning",
    expected: "Expected score",
    member: (name: string, team: string) => `${name} (${team})`,
    credit: "Longtable",
  },
  course: "How it went",
  chart: (measure: string) =>
    `Chart of ${measure.toLowerCase()} over the game. The slider below reads out any move.`,
  watchHere: "Replay from here",
  changed: {
    title: "This game’s rules have changed",
    whatIsKept:
      "The result and the download are exactly as you played them. The board and the replay are closed, as the new rules would show a different game.",
    nothingLost: "No move is lost. Tell whoever runs this server.",
    course: (move: number, moves: number) => `How it went, up to move ${move} of ${moves}`,
  },
  proof: {
    title: "Check this game",
    fingerprint: "Fingerprint",
    fingerprintProves:
      "It names exactly this game. If a saved copy gives another fingerprint, someone has changed a move, a name or the deal.",
    seedHash: "Seed hash",
    seedProves:
      "It was fixed before anyone sat down, and each player’s phone then added a random number. If every player’s summary finds their own, the server did not choose the deal. It does not prove that nobody looked: the server sees every card.",
    myShareKept:
      "This is the hash that your phone saw first, and your random number is in the deal.",
    myShareMissing:
      "This deal does not have the hash or the random number that your phone recorded when it sat down.",
    noShare: "This device added no random number to the deal, so it has none to check.",
    seeded:
      "Whoever set this table chose its seed, and so could know the whole deal. The hash proves only that it was not changed afterwards.",
    how: "To check both, and every move against the rules, download the game and run",
    command: (file: string) => `longtable verify ${file}`,
    download: "Download the game",
  },
};
