import { listed } from "../../kit/wording";
import { say } from "./say";

/** The storybook's own words. */
export const storybookText = {
  title: "The Newborn World",
  subtitle: say("A myth of the First City"),
  toldBy: (names: string[]) => say("as told by {names}", { names: listed(names) }),
  teller: (name: string) => say("So told {name}", { name }),
  aloud: (name: string) => say("{name} told this aloud, and it was not written down.", { name }),
  silent: (name: string) => say("{name} kept silent about the rest.", { name }),
  untold: say("No teller saw it happen, but so it was."),
  noEnding: say("Here the tale breaks off. Nobody has told what became of the First City."),
  rose: say("rose"),
  tellers: say("The tellers, and what they wished for"),
  prevailed: say("prevailed"),
  unrisen: say("never rose"),
  colophon: say("Told on Longtable."),
  fingerprint: say("Fingerprint"),
};
