import { isMuted } from "../../kit/Seat";
import type { Page } from "../../kit/sound/speech";
import { isBlank } from "../../kit/wording";
import { arrivalIn } from "./arrivals";
import type { Myth } from "./myth";
import { text } from "./text";

/** What the TV reads out: how the last event ended, the event in play, and its typed stories. */
export function narration({ game, lore, event, name, table }: Myth): Page {
  const number = game.chronicle.length;
  const last = game.chronicle.at(-1);
  const changes = last?.apex ? lore.apex(last.apex).changes : [];
  const passage = lore.split(game.passage).map((part) =>
    typeof part === "string" ? part : lore.blank,
  );
  // A table that tells its stories aloud has heard them already.
  const heard = game.stories.filter(({ teller }) => !game.spoken && !isMuted(table, teller));
  const stories = heard.map(({ teller, text: story }) =>
    text.reading.story(name(teller), story ?? ""),
  );
  const passages = [
    last && arrivalIn(lore, game.chronicle, number - 1),
    ...changes.filter(({ id }) => last?.changes.includes(id)).map((change) => change.text),
    last?.embellishment,
    ...(game.number > number ? [event.title, passage.join(""), ...stories] : []),
    game.winners.length > 0 ? text.ending.verdict(game.winners.map(name)) : undefined,
    game.spoken ? undefined : game.ending,
  ];
  return { number, passages: passages.filter((each): each is string => !isBlank(each ?? null)) };
}
