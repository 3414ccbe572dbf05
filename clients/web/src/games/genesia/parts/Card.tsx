import { Tappable, type TappableProps } from "../../../kit/Button";
import { CardArt } from "../art/CardArt";
import { Motif } from "../art/Motif";
import { PHASE_MOTIFS, subjectsOf } from "../art/subjects";
import { text } from "../text";
import type { CardFace } from "../view.generated";
import { useWorld } from "../world";
import { Coins } from "./Amount";

/** Only a translation or another pack says this much. A paragraph wastes some 20 characters. */
const isWordy = ({ text, effects }: CardFace) => text.length + 20 * effects.length > 220;
const isLong = (name: string) => name.length > 18 || /\S{12}/.test(name);

const frameOf = ({ age, phase }: CardFace) => `ge-age-${age} ge-${phase}`;

/** A card at a size to read. */
export function Card({ id }: { id: string }) {
  const world = useWorld();
  const card = world.card(id);
  const worth = world.me?.worth[id];
  return (
    <article class={`ge-card ${frameOf(card)}`} aria-label={card.name}>
      <div class="ge-card-head">
        <h3>{card.name}</h3>
        {card.cost ? <Coins key={id} value={card.cost} /> : <small>{text.card.free}</small>}
      </div>
      <CardArt seed={id} age={card.age} subjects={subjectsOf(id, card)} />
      <p class="ge-card-when">
        <Motif name={PHASE_MOTIFS[card.phase]} />
        {text.phases[card.phase]}
        <span>{text.card.lasts[card.lasts]}</span>
      </p>
      <div class={isWordy(card) ? "ge-card-text wordy" : "ge-card-text"}>
        {card.effects.map((effect) => (
          <p key={effect.text}>{effect.text}</p>
        ))}
        {worth !== undefined && <b>{text.card.worth(worth)}</b>}
      </div>
    </article>
  );
}

/** A card at a size to hold. Where there is room, it is a row that shows its text. */
export function SmallCard({
  id,
  note,
  children,
  class: look = "",
  ...rest
}: TappableProps & { id: string; note?: string | false }) {
  const card = useWorld().card(id);
  return (
    <Tappable class={`ge-small-card ${frameOf(card)} ${look}`} {...rest}>
      <span class="ge-card-head" aria-hidden="true">
        <Motif name={PHASE_MOTIFS[card.phase]} />
        {children ?? (card.cost > 0 && <Coins value={card.cost} />)}
      </span>
      <CardArt seed={id} age={card.age} subjects={subjectsOf(id, card).slice(0, 1)} />
      <span class="ge-card-name">
        <span class={isLong(card.name) ? "long" : undefined}>{card.name}</span>
      </span>
      <span class="ge-card-words">{card.text}</span>
      <span class="unseen">
        {text.card.facts(card)} {note}
      </span>
    </Tappable>
  );
}

/** A card as a line in a list. */
export function CardLine({ id }: { id: string }) {
  const card = useWorld().card(id);
  return (
    <li class={`ge-card-line ${frameOf(card)}`}>
      <CardArt seed={id} age={card.age} subjects={subjectsOf(id, card).slice(0, 1)} />
      <p>
        <b>{card.name}</b> {card.text}
      </p>
    </li>
  );
}
