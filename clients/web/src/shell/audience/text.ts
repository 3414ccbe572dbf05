import { counted, listed } from "../../kit/wording";

export const text = {
  watching: (count: number) => `${count} watching`,
  title: "The audience",
  sealed: "The count comes once the players decide.",
  favourite: (name: string, votes: number, all: number) =>
    `Audience favourite: ${name}, with ${votes} of ${counted(all, "vote")}.`,
  favourites: (names: string[], votes: number) =>
    `Audience favourites: ${listed(names)}, with ${counted(votes, "vote")} each.`,
  link: {
    open: "Link for an audience",
    what: "Anyone with this link can watch, react and chat. They cannot learn the table’s code or ask for a seat, so it is safe to post or stream.",
    listed: "This table is listed on the home page, where anyone can still find its code.",
    tv: "Show on a TV, without the code",
    scan: "Scan to watch",
    table: "Watching",
  },
};
