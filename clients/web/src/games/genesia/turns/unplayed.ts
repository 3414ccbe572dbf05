import { text } from "../text";
import { idsIn, type Play } from "./turn";

/** The cards that I could still play in this turn, at once or after discarding others. */
export function unplayed({ world, me }: Pick<Play, "world" | "me">) {
  const playable = idsIn(world.offer("play")?.choose.card).map((id) => world.card(id).name);
  const short = Object.entries(me.discards_needed).map(
    ([id, count]) => [world.card(id).name, count] as const,
  );
  return {
    /** What ending the turn would give up. */
    warnings: [
      ...(playable.length ? [text.pass.play(playable)] : []),
      ...short.map(([card, count]) => text.pass.payFor(card, count)),
    ],
    /** The status of a turn that is only for cards, given its words for some and for none. */
    status: (words: { status: string; nothing: string }) => {
      if (playable.length) return words.status;
      return short[0] ? text.hand.payFor(...short[0]) : words.nothing;
    },
  };
}
