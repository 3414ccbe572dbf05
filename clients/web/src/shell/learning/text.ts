import { say } from "../../kit/language";

export const text = {
  hint: {
    ask: say("Hint"),
    thinking: say("Thinking…"),
    dismiss: say("Hide the hint"),
    notNow: say("Hints are on at this table. Players can ask for one when it is their move."),
  },
  coach: {
    title: say("How you win"),
    aboutHints: say("Not sure what to do? Tap Hint, at the top, and a good move lights up."),
    begin: say("Begin"),
    next: say("Got it"),
    skip: say("Skip the guide"),
  },
};
