import { listed } from "../../kit/wording";

const standIn = (names: string[]) => (names.length > 1 ? "Let bots play" : "Let a bot play");

/** The words of what the table asks and tells. */
export const text = {
  region: "The table",
  agree: "Agree",
  decline: "Decline",
  withdraw: "Withdraw",
  seen: "What was seen",
  waiting: (names: string[]) => `Waiting for ${listed(names)} to agree…`,
  claimOfMine: "That is your seat. Agree only if you are moving to another device.",
  claim: "Anyone could be asking, even another player. Agree only if you know who it is.",
  ownersAlone: (name: string) =>
    `Nobody can grant this but ${name}, from a device that has the seat.`,
  timeLeft: (name: string, time: string) => `${name} has ${time} left to object.`,
  myTimeLeft: (time: string) => `You have ${time} left to object.`,
  noTimeLeft: "The time to object is over, so the seat passes once the others agree.",
  held: "The clock is stopped until this is answered.",
  away: (names: string[]) =>
    `${listed(names)} ${names.length > 1 ? "are" : "is"} away, and the table is waiting.`,
  standIn,
  standInFor: (names: string[]) => `${standIn(names)} for ${listed(names)}`,
  stoodIn: "A bot is playing for you.",
  takeBack: "Take my seat back",
  resting: "This table is resting until a player comes back.",
};
