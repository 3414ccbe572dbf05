import { useContext, useState } from "preact/hooks";
import { Button, Tappable } from "../../../kit/Button";
import { Icon } from "../../../kit/Icon";
import { Confirm, Sheet } from "../../../kit/Sheet";
import type { Offer } from "../../../protocol/types";
import { SurroundingsContext } from "../context";
import { text } from "../text";
import type { Move } from "./useMove";

/** Moves that are seldom made, such as resigning, out of the way of a stray tap. */
export function MoreMoves({ offers, move }: { offers: readonly Offer[]; move: Move }) {
  const { declared } = useContext(SurroundingsContext);
  const [isOpen, setOpen] = useState(false);
  const [asking, setAsking] = useState<string>();
  const questionFor = ({ type }: Offer) => {
    const widget = declared.ofMove(type);
    return widget?.kind === "SideButton" ? widget.confirm : "";
  };
  const pick = (offer: Offer) => {
    setOpen(false);
    if (questionFor(offer)) setAsking(offer.type);
    else void move.send(offer);
  };
  const asked = offers.find(({ type }) => type === asking);
  return (
    <>
      <Tappable
        class="icon-button plain-more"
        aria-label={text.moreMoves}
        title={text.moreMoves}
        move={offers.map(({ type }) => ({ type }))}
        onClick={() => setOpen(true)}
      >
        <Icon name="more" />
      </Tappable>
      {isOpen && (
        <Sheet title={text.moreMoves} onClose={() => setOpen(false)}>
          {offers.map((offer) => (
            <Button key={offer.type} move={{ type: offer.type }} onClick={() => pick(offer)}>
              {offer.label}
            </Button>
          ))}
        </Sheet>
      )}
      {asked && (
        <Confirm
          title={asked.label}
          confirm={asked.label}
          onConfirm={() => move.send(asked)}
          onClose={() => setAsking(undefined)}
        >
          <p>{questionFor(asked)}</p>
        </Confirm>
      )}
    </>
  );
}
