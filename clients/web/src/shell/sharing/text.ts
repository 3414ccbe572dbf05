import { say } from "../../kit/language";
import { listed } from "../../kit/wording";

/** The words of a device that several players share. */
export const text = {
  passTo: (name: string) => say("Pass to {name}", { name }),
  passOn: say("Pass to another player"),
  owes: {
    move: (name: string) => say("{name} has a move to make.", { name }),
    answer: (name: string) => say("{name} has a request to answer.", { name }),
  },
  lookAway: say("Everyone else, look away."),
  iAm: (name: string) => say("I’m {name}", { name }),
  who: say("Who has this device?"),
  waiting: (names: string[]) => say("Waiting for {names}", { names: listed(names) }),
  covered: say("Secrets are covered"),
  others: say("Or someone else"),
  gone: (name: string) => say("{name}’s seat is no longer on this device.", { name }),
};
