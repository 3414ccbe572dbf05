import { Tappable } from "../../../kit/Button";
import { known } from "../../../kit/context";
import { useDraft } from "../../../kit/drafts";
import { useHint } from "../../../kit/learning/hint";
import { WithSheet } from "../../../kit/Sheet";
import { ActionBar, Status } from "../../../kit/Stage";
import { toast } from "../../../kit/Toast";
import { Motif } from "../art/Motif";
import { PHASE_MOTIFS } from "../art/subjects";
import { Card, SmallCard } from "../parts/Card";
import { CardNotes } from "../sheets/CardSheet";
import { text } from "../text";
import { Answer } from "../turns/controls";
import { useWorld } from "../world";

/** The pack fanned out in my hand, with one card drawn up to be read. */
export function Draft() {
  const world = useWorld();
  const { game, you, prompt, peoples, idle } = world;
  const me = known(world.me);
  const stamp = [game.age, game.round, me.index].join();
  const [lifted, lift] = useDraft<string | null>("pick", stamp, null);
  useHint(({ card }) => lift(String(card)));
  // An undo can deal this pick another pack.
  const shown = known(me.pack.find((id) => id === lifted) ?? you?.chosen ?? me.pack[0]);
  const picks = me.cards.length + me.pack.length - 1;
  const step = game.passing === "left" ? 1 : peoples.length - 1;
  const heir = world.people((me.index + step) % peoples.length).name;
  const ask = text.draft.status(game.round, picks, heir);
  const mine = game.solo ? text.asPeople(me.name, ask) : ask;
  return (
    <div class="ge-drafting">
      <Status mine={prompt > 0}>
        {prompt
          ? mine
          : text.draft.taken(you?.chosen && world.card(you.chosen).name, world.awaited)}
      </Status>
      <div class="ge-reading" aria-live="polite">
        <Card key={shown} id={shown} />
        <WithSheet
          title={world.card(shown).name}
          opener={(open) => (
            <Tappable class="ge-explain" aria-label={text.draft.explain} onClick={open} />
          )}
        >
          <CardNotes id={shown} />
        </WithSheet>
      </div>
      <Kept cards={you?.chosen ? [...me.cards, you.chosen] : me.cards} slots={picks} />
      <div key={stamp} class={`ge-fan ${game.passing}`} role="group" aria-label={text.draft.pack}>
        {me.pack.map((id, place) => (
          <SmallCard
            key={id}
            id={id}
            class={id === you?.chosen ? "taken" : ""}
            style={{ "--place": place - (me.pack.length - 1) / 2 }}
            aria-pressed={id === shown}
            onClick={() => {
              lift(id);
              if (idle) toast(idle);
            }}
          />
        ))}
      </div>
      {prompt > 0 && (
        <ActionBar>
          <Answer type="pick" values={{ card: shown }}>
            {text.draft.take(world.card(shown).name)}
          </Answer>
        </ActionBar>
      )}
    </div>
  );
}

function Kept({ cards, slots }: { cards: string[]; slots: number }) {
  const { card } = useWorld();
  return (
    <div class="ge-kept" role="group" aria-label={text.hand.label}>
      <b>{text.hand.label}</b>
      {cards.map((id) => (
        <WithSheet
          key={id}
          title={card(id).name}
          opener={(open) => (
            <Tappable class={`ge-${card(id).phase}`} onClick={open}>
              <Motif name={PHASE_MOTIFS[card(id).phase]} />
              {card(id).name}
            </Tappable>
          )}
        >
          <CardNotes id={id} />
        </WithSheet>
      ))}
      {Array.from({ length: slots - cards.length }, (_, slot) => (
        <span key={slot} class="slot" />
      ))}
    </div>
  );
}
