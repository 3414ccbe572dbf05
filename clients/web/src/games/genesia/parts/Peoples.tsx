import { Tappable } from "../../../kit/Button";
import { SeatMark } from "../../../kit/Seat";
import { WithSheet } from "../../../kit/Sheet";
import { useShowing } from "../../../kit/showing";
import { Motif } from "../art/Motif";
import { Ledger } from "../sheets/Ledger";
import { text } from "../text";
import { useWorld, type People } from "../world";
import { Coins, Points } from "./Amount";
import { Objective } from "./Objective";
import { SoloScore } from "./Solo";

export function PeopleName({ people }: { people: People }) {
  return (
    <span class="seat-name">
      <SeatMark colour={people.colour} />
      <bdi translate={false}>{people.name}</bdi>
    </span>
  );
}

/** Everyone in turn order, with their score and coins. A tap opens the rest. */
export function Peoples() {
  const { game, people: peopleAt } = useWorld();
  // A replay looks through a seat's eyes without being that player.
  const marksMine = useShowing().mode === "played" && !game.solo;
  return (
    <div class="ge-peoples" role="group" aria-label={text.ledger.everyone}>
      {game.order.map(peopleAt).map((people) => (
        <WithSheet
          key={people.index}
          title={people.name}
          opener={(open) => (
            <Tappable class={`ge-people ${people.isAwaited ? "awaited" : ""}`} onClick={open}>
              <span class="ge-people-name">
                <bdi translate={false}>{people.name}</bdi>{" "}
                {people.isMine && marksMine && <small class="ge-you">{text.ledger.you}</small>}
                {game.at_war.includes(people.index) && <Motif name="swords" />}
              </span>
              <span class="unseen">{text.ledger.summary(people.score.total, people.coins)}</span>
              <span class="ge-figures" aria-hidden="true">
                <SeatMark colour={people.colour} />
                <Points value={people.score.total} />
                <Coins value={people.coins} />
              </span>
            </Tappable>
          )}
        >
          <Ledger people={people} />
        </WithSheet>
      ))}
      {game.solo && <SoloScore solo={game.solo} />}
    </div>
  );
}

/** My coins, beside the main action. */
export function Purse() {
  const { me, people } = useWorld();
  if (!me) return null;
  return (
    <WithSheet
      title={me.name}
      opener={(open) => (
        <Tappable class="ge-purse" aria-label={text.ledger.purse(me.coins)} onClick={open}>
          <Coins key={me.index} value={me.coins} />
        </Tappable>
      )}
    >
      <Ledger people={people(me.index)} />
    </WithSheet>
  );
}

export function MyObjective() {
  const { you, game, people: peopleAt } = useWorld();
  if (!you || game.phase === "objectives") return null;
  const { title, note } = text.objective;
  return (
    <WithSheet
      title={title}
      opener={(open) => (
        <Tappable class="icon-button ge-tool" aria-label={title} title={title} onClick={open}>
          <Motif name="target" />
        </Tappable>
      )}
    >
      {you.peoples.map(({ people, objectives: [objective] }) => (
        <div key={people}>
          {game.solo && <PeopleName people={peopleAt(people)} />}
          {objective && <Objective objective={objective} tracked />}
        </div>
      ))}
      <p class="soft">{note}</p>
    </WithSheet>
  );
}
