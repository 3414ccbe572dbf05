import { Tappable } from "../../../kit/Button";
import { WithSheet } from "../../../kit/Sheet";
import { useOpenHands } from "../../../kit/showing";
import { Status } from "../../../kit/Stage";
import { PeopleName } from "../parts/Peoples";
import { CardNotes } from "../sheets/CardSheet";
import { text } from "../text";
import type { SeatView } from "../view.generated";
import { useWorld, type People } from "../world";

/** The draft in a replay: what each people has taken and is choosing from, as far as is known. */
export function DraftReplay() {
  const { game, you, peoples, awaited } = useWorld();
  const hands = useOpenHands();
  const seats = [
    you,
    ...(hands?.views ?? []).map((view) => view.you?.game as SeatView | undefined),
  ];
  const viewOf = ({ index }: People) =>
    seats.find((seat) => seat?.peoples.some(({ people }) => people === index));
  return (
    <div class="ge-draft-replay">
      <Status>{text.waiting(awaited, "pick")}</Status>
      <header>
        <h2>{text.draft.round(game.round)}</h2>
        {hands && !game.solo && (
          <Tappable
            class="button"
            aria-pressed={hands.isOpen}
            onClick={() => hands.setOpen(!hands.isOpen)}
          >
            {text.draft.openHands}
          </Tappable>
        )}
      </header>
      {peoples.map((people) => (
        <Picks key={people.index} people={people} seat={viewOf(people)} />
      ))}
    </div>
  );
}

function Picks({ people, seat }: { people: People; seat: SeatView | undefined }) {
  const { card, game } = useWorld();
  const own = seat?.peoples.find((each) => each.people === people.index);
  const chosen = seat?.people === people.index ? seat.chosen : null;
  const taken = own && (chosen ? [...own.cards, chosen] : own.cards);
  const hidden = people.cards + Number(!people.isAwaited && !game.solo);
  const left = own?.pack.filter((id) => id !== chosen) ?? [];
  return (
    <section aria-label={people.name}>
      <PeopleName people={people} />
      <div class="ge-picks" role="group" aria-label={text.draft.kept}>
        {taken
          ? taken.map((id) => <Pick key={id} id={id} />)
          : Array.from({ length: hidden }, (_, place) => (
              <span key={place} class="face-down" role="img" aria-label={text.draft.faceDown} />
            ))}
      </div>
      {left.length > 0 && <p class="soft">{text.draft.offered(left.map((id) => card(id).name))}</p>}
    </section>
  );
}

function Pick({ id }: { id: string }) {
  const { name, phase } = useWorld().card(id);
  return (
    <WithSheet
      title={name}
      opener={(open) => (
        <Tappable class={`ge-${phase}`} onClick={open}>
          {name}
        </Tappable>
      )}
    >
      <CardNotes id={id} />
    </WithSheet>
  );
}
