import type { ComponentChildren } from "preact";
import { LOCALE, say, sayRich } from "../../kit/language";

/** The summary's words, which load with it. */
export const text = {
  title: say("Summary"),
  notOver: say("This game is not over"),
  notOverHelp: say("Its summary will be here when it ends."),
  winner: say("winner"),
  occasion: (game: string, date: Date, moves: number) =>
    say("{game}, {date}, in {moves, plural, one {# move} other {# moves}}", {
      game,
      date: date.toLocaleDateString(LOCALE, { dateStyle: "long" }),
      moves,
    }),
  scores: { source: say("Points from"), total: say("Total") },
  review: {
    title: say("Review"),
    working: (percent: number) =>
      say("Looking for the moves that mattered… {percent}%", { percent }),
    chances: say("Chance of winning"),
    expected: say("Expected score"),
    everyone: say("Everyone"),
    chancesAre: say("An estimate, made with everyone’s cards in view."),
    percent: (value: number) => say("{value}%", { value }),
    moments: say("The moves that changed it most"),
    estimate: say("These are estimates. Each move is judged only on what its player could know."),
    noMoments: say("No single move stood out as a clear mistake, by our estimate."),
    played: say("Played"),
    better: say("Looks better"),
    loss: (name: string, points: number) =>
      say("It cut {name}’s chance of winning by about {points} percentage points.", {
        name,
        points,
      }),
    sharedLoss: (points: number) =>
      say("It cut everyone’s chance of winning by about {points} percentage points.", { points }),
    scoreLoss: (points: number) => say("It cut the expected score by about {points}.", { points }),
    see: say("See it"),
    stories: say("The best-loved stories"),
    muted: say("This story is hidden, as the host has muted its teller."),
    votes: (name: string, votes: number) =>
      say("Told by {name}, and given {votes, plural, one {# vote} other {# votes}}.", {
        name,
        votes,
      }),
  },
  picture: {
    share: say("Share"),
    failed: say("This browser could not draw the picture."),
    chances: say("Estimated chance of winning"),
    expected: say("Expected score"),
    member: (name: string, team: string) => `${name} (${team})`,
    credit: "Longtable",
  },
  course: say("How it went"),
  chart: (measure: string) =>
    say("Chart of {measure} over the game. The slider below reads out any move.", {
      measure: measure.toLocaleLowerCase(LOCALE),
    }),
  watchHere: say("Replay from here"),
  changed: {
    title: say("This game’s rules have changed"),
    whatIsKept: say(
      "The result and the download are exactly as you played them. The board and the replay are closed, as the new rules would show a different game.",
    ),
    nothingLost: say("No move is lost. Tell whoever runs this server."),
    course: (move: number, moves: number) =>
      say("How it went, up to move {move} of {moves}", { move, moves }),
  },
  proof: {
    title: say("Check this game"),
    fingerprint: say("Fingerprint"),
    fingerprintProves: say(
      "It names exactly this game. If a saved copy gives another fingerprint, someone has changed a move, a name or the deal.",
    ),
    seedHash: say("Seed hash"),
    seedProves: say(
      "It was fixed before anyone sat down, and each player’s phone then added a random number. If every player’s summary finds their own, the server did not choose the deal. It does not prove that nobody looked: the server sees every card.",
    ),
    myShareKept: say(
      "This is the hash that your phone saw first, and your random number is in the deal.",
    ),
    myShareMissing: say(
      "This deal does not have the hash or the random number that your phone recorded when it sat down.",
    ),
    noShare: say("This device added no random number to the deal, so it has none to check."),
    seeded: say(
      "Whoever set this table chose its seed, and so could know the whole deal. The hash proves only that it was not changed afterwards.",
    ),
    how: (command: ComponentChildren) =>
      sayRich(
        "To check both, and every move against the rules, download the game and run {command}",
        { command },
      ),
    download: say("Download the game"),
  },
};
