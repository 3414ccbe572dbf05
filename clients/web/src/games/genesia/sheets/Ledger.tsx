import { Motif } from "../art/Motif";
import type { MotifName } from "../art/motifs";
import { CardLine } from "../parts/Card";
import { SOURCES } from "../sources";
import { text } from "../text";
import { useWorld, type People } from "../world";

/** All that is public about a people: supplies, score and cards. */
export function Ledger({ people }: { people: People }) {
  const { game } = useWorld();
  const words = text.ledger;
  const supplies: [MotifName, number, (count: number) => string][] = [
    ["coins", people.coins, words.coins],
    ["clans", people.spare_clans, words.clans],
    ["city", people.spare_cities, words.cities],
    ["scroll", people.cards, words.cards],
    ["swords", people.conquests, words.conquests],
  ];
  const spent = people.played.filter((id) => !people.in_force.includes(id));
  const sources = SOURCES.filter(([source]) => source !== "objective" || game.final);
  return (
    <>
      <ul class="ge-supplies">
        {supplies.map(([motif, count, label]) => (
          <li key={motif}>
            <b>
              <Motif name={motif} /> {count}
            </b>{" "}
            {label(count)}
          </li>
        ))}
      </ul>
      <h3>{words.score(people.score.total)}</h3>
      <ul class="ge-sources">
        {sources.map(([source, motif]) => (
          <li key={source}>
            <Motif name={motif} /> {text.sources[source]} <b>{people.score[source]}</b>
          </li>
        ))}
      </ul>
      {people.due > 0 && <p class="soft">{words.due(people.due)}</p>}
      <h3>{words.inForce}</h3>
      {people.in_force.length ? (
        <CardLines ids={people.in_force} />
      ) : (
        <p class="soft">{words.none}</p>
      )}
      {spent.length > 0 && (
        <>
          <h3>{words.spent}</h3>
          <CardLines ids={spent} />
        </>
      )}
    </>
  );
}

function CardLines({ ids }: { ids: string[] }) {
  return (
    <ul class="stack">
      {ids.map((id) => (
        <CardLine key={id} id={id} />
      ))}
    </ul>
  );
}
