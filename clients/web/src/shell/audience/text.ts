import { say } from "../../kit/language";
import { listed } from "../../kit/wording";

export const text = {
  watching: (count: number) => say("{count} watching", { count }),
  title: say("The audience"),
  sealed: say("The count comes once the players decide."),
  favourite: (name: string, votes: number, all: number) =>
    say(
      "Audience favourite: {name}, with {votes} of {all, plural, one {# vote} other {# votes}}.",
      { name, votes, all },
    ),
  favourites: (names: string[], votes: number) =>
    say("Audience favourites: {names}, with {votes, plural, one {# vote} other {# votes}} each.", {
      names: listed(names),
      votes,
    }),
  link: {
    open: say("Link for an audience"),
    what: say(
      "Anyone with this link can watch, react and chat. They cannot learn the table’s code or ask for a seat, so it is safe to post or stream.",
    ),
    listed: say("This table is listed on the home page, where anyone can still find its code."),
    tv: say("Show on a TV, without the code"),
    replace: say("Replace this link"),
    replaceTitle: say("Replace the audience’s link?"),
    replaceWarning: say("The old link stops working, and everyone who came by it is sent away."),
    replaceConfirm: say("Replace it"),
    scan: say("Scan to watch"),
    table: say("Watching"),
  },
};
