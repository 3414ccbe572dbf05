import { listed } from "../../kit/wording";

/** The storybook's own words. */
export const storybookText = {
  title: "The Newborn World",
  subtitle: "A myth of the First City",
  toldBy: (names: string[]) => `as told by ${listed(names)}`,
  teller: (name: string) => `So told ${name}`,
  aloud: (name: string) => `${name} told this aloud, and it was not written down.`,
  silent: (name: string) => `${name} kept silent about the rest.`,
  untold: "No teller saw it happen, but so it was.",
  noEnding: "Here the tale breaks off. Nobody has told what became of the First City.",
  rose: "rose",
  tellers: "The tellers, and what they wished for",
  prevailed: "prevailed",
  unrisen: "never rose",
  colophon: "Told on Longtable.",
  fingerprint: "Fingerprint",
};
