import { Button } from "../../../kit/Button";
import { known } from "../../../kit/context";
import { useDraft } from "../../../kit/drafts";
import { SeatMark, seatColour } from "../../../kit/Seat";
import { ActionBar, Status } from "../../../kit/Stage";
import { Motif } from "../art/Motif";
import { isStill, useAfter } from "../../../kit/motion";
import { Ticking } from "../parts/Amount";
import { Objective } from "../parts/Objective";
import { PeopleName } from "../parts/Peoples";
import { Ranks } from "../parts/Solo";
import { SOURCES } from "../sources";
import { text } from "../text";
import { useWorld, type People } from "../world";

const SOURCE_MS = 1300;

/** The score, counted up one source at a time, and then the winner. */
export function Final() {
  const { game, peoples } = useWorld();
  const { places, objectives } = known(game.final ?? undefined);
  const [step, setStep] = useDraft("counted", 0, 0);
  const isDone = isStill() || step > SOURCES.length;
  useAfter(SOURCE_MS, isDone ? undefined : step, () => setStep(step + 1));

  const counted = isDone ? SOURCES : SOURCES.slice(0, step);
  const totalOf = ({ score }: People) => counted.reduce((sum, [source]) => sum + score[source], 0);
  const best = Math.max(1, ...peoples.map(({ score }) => score.total));
  const placeOf = ({ index }: People) => places[index] ?? 0;
  const ranked = isDone ? peoples.toSorted((one, other) => placeOf(one) - placeOf(other)) : peoples;
  const winners = peoples.filter((people) => placeOf(people) === 1);
  const isClose = peoples.filter(({ score }) => score.total === best).length > winners.length;
  const verdict = game.solo
    ? text.final.rank(game.solo.rank)
    : text.final.won(winners.map(({ name }) => name));
  const latest = counted.at(-1);

  return (
    <div class="ge-final">
      <Status>{isDone ? text.final.over(verdict) : text.final.counting}</Status>
      <h2 key={isDone ? -1 : step}>
        <Motif name={isDone ? "crown" : (latest?.[1] ?? "hourglass")} />
        {isDone ? verdict : latest ? text.sources[latest[0]] : text.phases.over}
      </h2>
      {isDone && isClose && !game.solo && <p class="centred">{text.final.tie}</p>}
      <ol class="ge-race" aria-label={text.final.totals}>
        {ranked.map((people) => (
          <li
            key={people.index}
            style={{ "--share": totalOf(people) / best, "--colour": seatColour(people.colour) }}
          >
            <PeopleName people={people} />{" "}
            <b>
              <Ticking value={totalOf(people)} />
            </b>
          </li>
        ))}
      </ol>
      {isDone && game.solo && (
        <>
          <p class="centred">{text.final.solo(game.solo.score)}</p>
          <Ranks solo={game.solo} />
        </>
      )}
      <table class="ge-tally">
        <thead>
          <tr>
            <th>{text.final.source}</th>
            {ranked.map(({ index, colour, name }) => (
              <th key={index}>
                <SeatMark colour={colour} />
                <span class="unseen">{name}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {counted.map(([source, motif]) => (
            <tr key={source}>
              <th scope="row">
                <Motif name={motif} /> {text.sources[source]}
              </th>
              {ranked.map(({ index, score }) => (
                <td key={index}>{score[source]}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {isDone ? (
        ranked.map((people) => {
          const objective = known(objectives[people.index]);
          return (
            <div key={people.index}>
              <p class="ge-verdict">
                {text.final[objective.met ? "met" : "missed"](<PeopleName people={people} />)}
              </p>
              <Objective objective={objective} tracked />
            </div>
          );
        })
      ) : (
        <ActionBar>
          <Button onClick={() => setStep(SOURCES.length + 1)}>{text.final.skip}</Button>
        </ActionBar>
      )}
    </div>
  );
}
