import { say } from "../../kit/language";
import { listed } from "../../kit/wording";

/** The words of what the table asks and tells. */
export const text = {
  region: say("The table"),
  agree: say("Agree"),
  decline: say("Decline"),
  withdraw: say("Withdraw"),
  seen: say("What was seen"),
  waiting: (names: string[]) => say("Waiting for {names} to agree…", { names: listed(names) }),
  claimOfMine: say("That is your seat. Agree only if you are moving to another device."),
  claim: say("Anyone could be asking, even another player. Agree only if you know who it is."),
  ownersAlone: (name: string) =>
    say("Nobody can grant this but {name}, from a device that has the seat.", { name }),
  timeLeft: (name: string, time: string) =>
    say("{name} has {time} left to object.", { name, time }),
  myTimeLeft: (time: string) => say("You have {time} left to object.", { time }),
  noTimeLeft: say("The time to object is over, so the seat passes once the others agree."),
  held: say("The clock is stopped until this is answered."),
  away: (names: string[]) =>
    names.length > 1
      ? say("{names} are away, and the table is waiting.", { names: listed(names) })
      : say("{name} is away, and the table is waiting.", { name: listed(names) }),
  standIn: (names: string[]) => (names.length > 1 ? say("Let bots play") : say("Let a bot play")),
  standInFor: (names: string[]) =>
    names.length > 1
      ? say("Let bots play for {names}", { names: listed(names) })
      : say("Let a bot play for {name}", { name: listed(names) }),
  stoodIn: say("A bot is playing for you."),
  takeBack: say("Take my seat back"),
  resting: say("This table is resting until a player comes back."),
};
