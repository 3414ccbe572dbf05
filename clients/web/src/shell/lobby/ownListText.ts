import { say } from "../../kit/language";

/** The words of the host's own list, which load with it. */
export const text = {
  readAs: say("This is how they were read. Tap the button above to correct them."),
  asRead: say("Your list, as it was read"),
  more: (count: number) => say("The list goes on for {count} more.", { count }),
  title: (things: string) => say("Your own {things}", { things }),
  field: say("Type or paste them here"),
  mixing: say("Play with"),
  mixed: say("Mine and the pack’s"),
  alone: say("Only mine"),
  use: say("Use these"),
  takeOut: say("Take mine out"),
  nothingYet: say("Type or paste some first."),
};
