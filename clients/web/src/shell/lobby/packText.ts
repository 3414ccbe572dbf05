import { say } from "../../kit/language";

/** `things` is the name of the game's list, such as “words”. */
export const text = {
  pack: say("Pack"),
  name: (name: string) =>
    name === "Standard" ? say("Standard", { context: "a game’s own pack" }) : name,
  inEnglish: say("This pack is in English."),
  named: (name: string) => say("Pack: {name}", { name }),
  add: (things: string) => say("Add your own {things}", { things }),
  change: (things: string, count: number) => say("Your own {things}: {count}", { things, count }),
  hostsOwn: (things: string, count: number) =>
    say("The host’s own {things}: {count}", { things, count }),
};
