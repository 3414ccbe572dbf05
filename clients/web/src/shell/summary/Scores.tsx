import { SeatMark } from "../../kit/Seat";
import type { Story } from "./story";
import { text } from "./text";

/** The score by source, with a column for each side. */
export function Scores({ story: { sources, scores } }: { story: Story }) {
  if (sources.length === 0) return null;
  return (
    <section class="panel">
      <table class="summary-scores">
        <thead>
          <tr>
            <th scope="col">{text.scores.source}</th>
            {scores.map(({ name, colour }, place) => (
              <th key={place} scope="col">
                <SeatMark colour={colour} />
                <bdi translate={false} class={scores.length > 3 ? "unseen" : undefined}>
                  {name}
                </bdi>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {sources.map((source, row) => (
            <tr key={source}>
              <th scope="row">{source}</th>
              {scores.map(({ parts }, place) => (
                <td key={place}>{parts?.[row]}</td>
              ))}
            </tr>
          ))}
        </tbody>
        <tfoot>
          <tr>
            <th scope="row">{text.scores.total}</th>
            {scores.map(({ total }, place) => (
              <td key={place}>{total}</td>
            ))}
          </tr>
        </tfoot>
      </table>
    </section>
  );
}
