import { usePassing } from "../../../kit/showing";
import { ActionBar, MainAction, Status } from "../../../kit/Stage";
import { CardArt } from "../art/CardArt";
import { Motif } from "../art/Motif";
import type { Moment } from "../moments";
import { ofType, type EventOf } from "../news";
import { Coins } from "../parts/Amount";
import { PeopleName } from "../parts/Peoples";
import { text } from "../text";
import { useWorld } from "../world";

export function MomentScene({ moment, onDone }: { moment: Moment; onDone: () => void }) {
  const { me } = useWorld();
  usePassing(onDone);
  return (
    <>
      <Status mine={!!me}>{moment.type === "age" ? moment.text : text.war.revealed}</Status>
      {moment.type === "age" ? <Dawn dawn={moment} /> : <Reveal reveal={moment} />}
      <ActionBar>
        <MainAction onClick={onDone}>{text.goOn}</MainAction>
      </ActionBar>
    </>
  );
}

/** Everyone's banner turns over, one after another. */
function Reveal({ reveal: { war, unable } }: { reveal: EventOf<"war_or_peace"> }) {
  const { peoples } = useWorld();
  return (
    <div
      class={`ge-reveal ge-${war.length ? "war" : "peace"}`}
      style={{ "--count": peoples.length }}
    >
      <ul>
        {peoples.map((people) => {
          const stance = war.includes(people.index) ? "war" : "peace";
          return (
            <li key={people.index} style={{ "--place": people.index }}>
              <PeopleName people={people} />
              <span class={`ge-banner ge-${stance}`}>
                <Motif name={stance === "war" ? "swords" : "dove"} />
                {unable.includes(people.index) ? text.war.unable : text.war[stance]}
              </span>
            </li>
          );
        })}
      </ul>
      <h2>{war.length ? text.war.breaksOut : text.war.holds}</h2>
      <p>{war.length ? text.war.next : text.war.over}</p>
    </div>
  );
}

/** What the last age came to, and what the new one brings. */
function Dawn({ dawn }: { dawn: EventOf<"age"> }) {
  const { events, people } = useWorld();
  const before = events.filter(({ at }) => at < dawn.at);
  const closing = before.slice(before.findLastIndex(({ type }) => type === "phase") + 1);
  const words = text.dawn;
  return (
    <div class={`ge-dawn ge-age-${dawn.age} ge-end`}>
      <CardArt seed="dawn" age={dawn.age} subjects={[dawn.age === 2 ? "castle" : "factory"]} />
      <h2>{words.title(dawn.age)}</h2>
      <p>{words.news(dawn.age)}</p>
      <table class="ge-tally">
        <thead>
          <tr>
            {words.columns.map((column) => (
              <th key={column}>{column}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {dawn.order.map((index) => {
            const founded = ofType(closing, "founded").find((event) => event.people === index);
            const scored = ofType(closing, "progress").find((event) => event.people === index);
            return (
              <tr key={index}>
                <th scope="row">
                  <PeopleName people={people(index)} />
                </th>
                <td>{text.signed(founded?.regions.length ?? 0)}</td>
                <td>{text.signed(scored ? scored.cards + scored.inventions : 0)}</td>
                <td>
                  <Coins value={dawn.coins[index] ?? 0} />
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}
