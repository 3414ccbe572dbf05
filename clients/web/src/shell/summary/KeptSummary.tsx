import "./summary.css";

import { Stage } from "../../kit/Stage";
import { fetchSummary } from "../../protocol/history";
import { Refused } from "../../protocol/http";
import type { SummaryReply } from "../../protocol/messages.generated";
import { useGameTitle, useLoaded } from "../loading";
import { Cover } from "../play/GameArt";
import { moveAt, useCourse } from "../replay/course";
import { HomeLink, Loading, Trouble } from "../routing/Trouble";
import { DeleteTable } from "../table/DeleteTable";
import { Chart } from "./Chart";
import { Proof } from "./Proof";
import { Standings } from "./Standings";
import { text } from "./text";
import { verdictOf } from "./verdict/verdict";

/** Stands in for every page of a table whose rules have changed, with what its log still says. */
export default function KeptSummary({ code, why }: { code: string; why: string }) {
  const { value: summary, error } = useLoaded("summary", code, fetchSummary);
  if (summary) return <Kept summary={summary} why={why} />;
  if (!(error instanceof Refused)) return <Loading error={error} />;
  return (
    <Trouble title={text.changed.title} message={`${why} ${text.changed.nothingLost}`}>
      <DeleteTable code={code} />
    </Trouble>
  );
}

function Kept({ summary, why }: { summary: SummaryReply; why: string }) {
  const { code, game, records } = summary;
  const course = useCourse({ code, status: "finished" }, records);
  const { verdict } = verdictOf(summary);
  return (
    <Stage heading={text.title} scene="summary">
      <div class="page wide summary">
        <div class="stack">
          <section class="stack summary-verdict">
            <Cover game={game} />
            <div>
              <h2>{verdict}</h2>
              <p class="soft">{useGameTitle(game)}</p>
            </div>
            <Standings table={summary} />
          </section>
          <section class="panel stack" role="alert">
            <h2>{text.changed.title}</h2>
            <p>{text.changed.whatIsKept}</p>
            <p class="soft">{why}</p>
          </section>
          {course && course.last > course.first && course.series.length > 0 && (
            <section class="panel stack summary-course">
              <h2>
                {text.changed.course(moveAt(course, course.last), moveAt(course, records))}{" "}
                <small class="soft">{course.measure}</small>
              </h2>
              <Chart course={course} table={summary} seq={course.last} />
            </section>
          )}
        </div>
        <div class="stack">
          <Proof table={summary} />
          <HomeLink />
          <DeleteTable code={code} />
        </div>
      </div>
    </Stage>
  );
}
