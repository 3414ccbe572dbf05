import { useDraft } from "../../../kit/drafts";
import { optionsOf } from "../../../protocol/offers";
import { CardSheet } from "../sheets/CardSheet";
import { text } from "../text";
import { useWorld } from "../world";
import { SmallCard } from "./Card";

/** My cards. Those that can be played stand proud, and any opens to be read, played or discarded. */
export function Hand({ onAim }: { onAim: (card: string) => void }) {
  const { me, game, offer, prompt } = useWorld();
  const [reading, read] = useDraft<string | null>("reading", game.age, null);
  if (!me) return null;
  const playable = optionsOf(offer("play")?.choose.card);
  const needs = (id: string) => (prompt ? me.discards_needed[id] : undefined) ?? 0;
  return (
    <div class="ge-hand" role="group" aria-label={text.hand.label}>
      {me.cards.map((id) => (
        <SmallCard
          key={id}
          id={id}
          class={playable.includes(id) ? "playable" : needs(id) ? "within-reach" : ""}
          note={
            playable.includes(id)
              ? text.card.playable
              : needs(id) > 0 && text.card.discardFirst(needs(id))
          }
          move={{ card: id }}
          onClick={() => read(id)}
        />
      ))}
      {me.cards.length === 0 && <p class="soft">{text.hand.empty}</p>}
      {reading && me.cards.includes(reading) && (
        <CardSheet id={reading} onClose={() => read(null)} onAim={onAim} />
      )}
    </div>
  );
}
