import { SeatMark } from "../../../kit/Seat";
import { WithSheet } from "../../../kit/Sheet";
import { notable, ofType, sinceMyMove } from "../news";
import { CardNotes } from "../sheets/CardSheet";
import { text } from "../text";
import { useWorld } from "../world";
import { SmallCard } from "./Card";

const MOST_LINES = 12;

/** The latest news, newest first, for as many lines as there is room. The feed reads it aloud. */
export function Latest() {
  const lines = notable(useWorld().events).slice(-MOST_LINES).reverse();
  return (
    <div class="ge-latest">
      <LastPlayed />
      <ol aria-label={text.latest}>
        {lines.map((event) => (
          <li key={event.at}>{event.text}</li>
        ))}
      </ol>
    </div>
  );
}

/** The card that someone has just played. */
function LastPlayed() {
  const { events, me, game, people } = useWorld();
  const played = ofType(sinceMyMove(events, me?.index), "played").at(-1);
  if (!played || game.final) return null;
  return (
    <WithSheet
      title={played.text}
      opener={(open) => (
        <SmallCard
          key={played.at}
          id={played.card}
          class="ge-last-played"
          note={played.text}
          onClick={open}
        >
          <SeatMark colour={people(played.people).colour} />
        </SmallCard>
      )}
    >
      <CardNotes id={played.card} />
    </WithSheet>
  );
}
