import { isMuted } from "../../kit/Seat";
import { wordsOf, type Page, type Passage } from "../../kit/sound/speech";
import { isBlank } from "../../kit/wording";
import { arrivalIn } from "./arrivals";
import type { Myth } from "./myth";
import { text } from "./text";

/** What the TV reads out: how the last event ended, the event in play, and its typed stories. */
export function narration({ game, lore, event, name, table }: Myth): Page {
  const number = game.chronicle.length;
  const last = game.chronicle.at(-1);
  const changes = last?.apex ? lore.apex(last.apex).changes : [];
  const passage = lore
    .split(game.passage)
    .map((part) => (typeof part === "string" ? part : lore.blank));
  // A table that tells its stories aloud has heard them already.
  const heard = game.stories.filter(({ teller }) => !game.spoken && !isMuted(table, teller));
  const told = (words: string | null | undefined) => ({
    words: words ?? "",
    language: lore.language,
  });
  const stories = heard.flatMap(({ teller, text: story }) => [
    text.reading.story(name(teller)),
    told(story),
  ]);
  const passages = [
    last && arrivalIn(lore, game.chronicle, number - 1),
    ...changes.filter(({ id }) => last?.changes.includes(id)).map((change) => change.text),
    told(last?.embellishment),
    ...(game.number > number ? [told(event.title), told(passage.join("")), ...stories] : []),
    game.winners.length > 0 ? text.ending.verdict(game.winners.map(name)) : undefined,
    game.spoken ? undefined : told(game.ending),
  ];
  const isSaid = (each: Passage | undefined): each is Passage => !isBlank(wordsOf(each ?? ""));
  return { number, passages: passages.filter(isSaid) };
}
