import "./summary.css";

import { useState } from "preact/hooks";
import { ActionBar, ChromeContext, Stage } from "../../kit/Stage";
import { text as shared } from "../../kit/text";
import type { TableView } from "../../protocol/types";
import { hasStorybook } from "../gameModules";
import { Handovers } from "../people/Handovers";
import { SeatList } from "../people/SeatList";
import { seatsAt, viewerAt } from "../people/seats";
import { Cover } from "../play/GameArt";
import { queryOf, readAddress } from "../replay/address";
import { clamp, moveAt, movesIn, stageAt, useCourse, type Course } from "../replay/course";
import { PlayOn } from "../replay/PlayOn";
import { Scrubber } from "../replay/Scrubber";
import { text as replayText } from "../replay/text";
import { BackLink, IconLink, navigate } from "../routing/navigation";
import { pagePath, tablePath } from "../routing/routes";
import { HomeLink, Trouble } from "../routing/Trouble";
import { AtTable, type Table } from "../table/AtTable";
import { isAbandoned } from "../table/controls";
import { DeleteTable } from "../table/DeleteTable";
import { Provenance } from "../table/Provenance";
import { Chart } from "./Chart";
import { Proof } from "./Proof";
import { text } from "./text";
import { verdictOf } from "./verdict";

export default function SummaryPage({ code }: { code: string }) {
  const leave = () => navigate(tablePath(code));
  return (
    <AtTable code={code} token={(viewerAt(code) ?? seatsAt(code)[0])?.token} page={text.title}>
      {(table) =>
        table.view.table.status === "finished" ? (
          <ChromeContext.Provider value={{ menu: <BackLink code={code} /> }}>
            <Summary {...table} />
          </ChromeContext.Provider>
        ) : (
          <Trouble title={text.notOver} message={text.notOverHelp} onRejoin={leave} />
        )
      }
    </AtTable>
  );
}

function Summary({ view, connection, title }: Table) {
  const { table } = view;
  const course = useCourse(table, connection.seq.value);
  const { verdict, winners } = verdictOf(table);
  return (
    <Stage heading={text.title} scene="summary">
      <div class="page wide summary">
        <div class="stack">
          <section class="stack summary-verdict">
            <Cover game={table.game} />
            <div>
              <h2>{verdict}</h2>
              <p class="soft">{course ? text.moves(title, movesIn(course)) : title}</p>
            </div>
            <SeatList
              view={view}
              controls={(_, seat) =>
                winners.includes(seat) && <span class="tag call">{text.winner}</span>
              }
            />
          </section>
          <Provenance table={table} />
          {course && <HowItWent table={table} course={course} />}
        </div>
        <div class="stack">
          <Handovers table={table} />
          <Proof table={table} />
          <HomeLink />
          <DeleteTable code={table.code} view={view} />
        </div>
      </div>
      <ActionBar>
        {hasStorybook(table.game) && !isAbandoned(table) && (
          <IconLink icon="book" to={pagePath(table.code, "storybook")}>
            {shared.after.storybook}
          </IconLink>
        )}
        <IconLink icon="play" look="main" to={pagePath(table.code, "replay")}>
          {shared.after.replay}
        </IconLink>
      </ActionBar>
    </Stage>
  );
}

function HowItWent({ table, course }: { table: TableView; course: Course }) {
  const [seq, setSeq] = useState(() => clamp(course, readAddress(location.search).at ?? Infinity));
  const turn = course.marks.findLast((mark) => mark.kind === "turning_point" && mark.seq <= seq);
  const hasChart = course.series.length > 0;
  return (
    <section class="panel stack summary-course">
      <h2>
        {text.course} {hasChart && <small class="soft">{course.measure}</small>}
      </h2>
      {hasChart && <Chart course={course} table={table} seq={seq} />}
      <Scrubber course={course} seq={seq} onSeek={setSeq} />
      <p class="summary-place">
        <b>{replayText.position(moveAt(course, seq), movesIn(course), stageAt(course, seq))}</b>
        <small class="soft">{turn?.label}</small>
      </p>
      <div class="choices">
        <IconLink icon="play" to={pagePath(table.code, "replay") + queryOf({ at: seq })}>
          {text.watchHere}
        </IconLink>
        <PlayOn table={table} course={course} seq={seq} />
      </div>
    </section>
  );
}
