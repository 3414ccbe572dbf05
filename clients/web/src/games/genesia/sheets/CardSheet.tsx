import { Button } from "../../../kit/Button";
import { useDetails } from "../../../kit/details";
import { Sheet } from "../../../kit/Sheet";
import { fieldsAfter, optionsOf } from "../../../protocol/offers";
import type { Offer } from "../../../protocol/types";
import { Card } from "../parts/Card";
import { text } from "../text";
import type { SeatDetails } from "../view.generated";
import { useWorld } from "../world";

interface CardNotesProps {
  id: string;
  /** Why it cannot be played, and what would change that. "" keeps room for a reason on its way. */
  problem?: string | false;
  remedy?: string | false;
}

/** A card, and the meaning of each of the game's terms that it uses. */
export function CardNotes({ id, problem, remedy }: CardNotesProps) {
  const { card, faces } = useWorld();
  return (
    <div class="ge-card-notes">
      <Card id={id} />
      {typeof problem === "string" && (
        <p class="ge-problem">
          {problem} {problem && remedy}
        </p>
      )}
      <dl>
        {card(id).terms.map((term) => (
          <div key={term}>
            <dt>{faces.term_names[term]}</dt> <dd>{faces.glossary[term]}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

interface CardSheetProps {
  id: string;
  onClose: () => void;
  /** Called instead of playing a card that needs a region. */
  onAim: (card: string) => void;
}

export function CardSheet({ id, onClose, onAim }: CardSheetProps) {
  const { view, me, you, offer, act, card } = useWorld();
  const { peoples } = useDetails<SeatDetails>(view);
  const [play, discard] = [offer("play"), offer("discard")];
  const isPlayable = optionsOf(play?.choose.card).includes(id);
  const needsRegion = "region" in fieldsAfter(play?.choose.card, id);
  const blocked = peoples?.find(({ people }) => people === me?.index)?.blocked;
  const problem = !isPlayable && (blocked?.[id] ?? "");
  const needed = me?.discards_needed[id] ?? 0;
  const answer = (offer: Offer | undefined) => {
    onClose();
    if (offer === play && needsRegion) onAim(id);
    else if (offer) void act(offer, { card: id });
  };
  const actions = (
    <>
      <Button
        move={{ type: "discard", card: id }}
        blocked={you?.barred.discard}
        onClick={() => answer(discard)}
      >
        {text.hand.discard(me?.discard_coins ?? 0)}
      </Button>
      <Button
        look="main"
        move={{ type: "play", card: id }}
        blocked={!isPlayable && (problem || text.hand.notNow)}
        onClick={() => answer(play)}
      >
        {needsRegion ? text.hand.aim : text.hand.play(card(id).cost)}
      </Button>
    </>
  );
  return (
    <Sheet title={text.hand.title(me?.coins ?? 0)} onClose={onClose} actions={actions}>
      <CardNotes id={id} problem={problem} remedy={needed > 0 && text.card.discardFirst(needed)} />
    </Sheet>
  );
}
