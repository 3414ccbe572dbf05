import "./generic.css";

import { useDraft } from "../../kit/drafts";
import { Choices } from "../../kit/fields";
import type { ScreenProps } from "../../kit/game";
import { awaitedNames, nameOf, SeatName } from "../../kit/Seat";
import { Stage, Status } from "../../kit/Stage";
import { text } from "../../kit/text";
import { findOffer } from "../../protocol/offers";
import { useGameTitle } from "../loading";
import { Facts } from "./Facts";
import { humanise } from "./humanise";
import { OfferForm } from "./OfferForm";

/** Plays any game, from nothing but its view and offers. */
export default function GenericScreen({ view, news, act }: ScreenProps) {
  const { table, you } = view;
  const offers = you?.offers ?? [];
  const title = useGameTitle(table.game);
  const [type, setType] = useDraft("offer", offers[0]?.prompt ?? 0, "");
  const offer = offers.length === 1 ? offers[0] : findOffer(offers, type);

  const line = () => {
    if (table.result)
      return text.generic.won(
        (table.result.winners as number[]).map((seat) => nameOf(table, seat)),
      );
    if (offer) return text.generic.move(offer.label);
    return offers.length ? text.generic.chooseMove : text.waitingFor(awaitedNames(table));
  };

  return (
    <Stage heading={title ?? humanise(table.game)} scene={offers.length ? "move" : table.status}>
      <Status mine={offers.length > 0}>{line()}</Status>
      <div class="page wide stack">
        <ul class="company" aria-label={text.generic.players}>
          {table.seats.map((seat) => (
            <li key={seat.player}>
              <SeatName seat={seat} />
            </li>
          ))}
        </ul>
        <p class="soft">{news.at(-1)?.text}</p>
        {offers.length > 0 && (
          <section class="panel stack">
            <h2>{text.yourMove}</h2>
            {offers.length > 1 && (
              <Choices
                label={text.generic.moves}
                options={offers.map((each) => each.type)}
                chosen={[type]}
                show={(each) => findOffer(offers, each)?.label}
                onTap={setType}
              />
            )}
            {offer && <OfferForm key={offer.type} offer={offer} act={act} />}
          </section>
        )}
        {you && <Section title={text.generic.yours} value={you.game} />}
        <Section title={text.generic.table} value={view.game} />
      </div>
    </Stage>
  );
}

function Section({ title, value }: { title: string; value: unknown }) {
  return (
    <section class="panel stack">
      <h2>{title}</h2>
      <Facts value={value} />
    </section>
  );
}
