/** The television's words, which load with it. */
export const text = {
  title: "TV",
  scan: "Scan to join",
  orVisit: (site: string) => `or open ${site} and enter`,
  players: "Players",
  nobody: "Scan the code to take the first seat",
  empty: "Waiting for the players",
  news: "Latest news",
  awaiting: "Waiting for",
  away: "Away",
  watch: "Scan to watch",
  revisit: "Scan for the replay",
  fingerprint: "Fingerprint",
  sound: "Game sounds",
  reading: "Read aloud",
  rematch: "A rematch is starting…",
  reconnecting: "Reconnecting…",
};
