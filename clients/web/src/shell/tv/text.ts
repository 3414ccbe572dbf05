import { say } from "../../kit/language";

/** The television's words, which load with it. */
export const text = {
  title: say("TV"),
  scan: say("Scan to join"),
  orVisit: (site: string) => say("or open {site} and enter", { site }),
  players: say("Players"),
  nobody: say("Scan the code to take the first seat"),
  empty: say("Waiting for the players"),
  news: say("Latest news"),
  awaiting: say("Waiting for"),
  away: say("Away", { context: "heading of a list" }),
  watch: say("Scan to watch"),
  revisit: say("Scan for the replay"),
  fingerprint: say("Fingerprint"),
  sound: say("Game sounds"),
  reading: say("Read aloud"),
  rematch: say("A rematch is starting…"),
  reconnecting: say("Reconnecting…"),
};
