import { useState } from "preact/hooks";
import type { Review } from "../../protocol/messages.generated";
import type { TableView } from "../../protocol/types";
import { queryOf, readAddress } from "../replay/address";
import { clamp, moveAt, movesIn, stageAt, type Course } from "../replay/course";
import { PlayOn } from "../replay/PlayOn";
import { Scrubber } from "../replay/Scrubber";
import { text as replayText } from "../replay/text";
import { IconLink } from "../routing/navigation";
import { pagePath } from "../routing/routes";
import { Chart } from "./Chart";
import { chanceSeries } from "./review/chances";
import { text } from "./text";

interface HowItWentProps {
  table: TableView;
  course: Course;
  review: Review | undefined;
}

/** Each seat's chance of winning and the game's own measure, over one slider. */
export function HowItWent({ table, course, review }: HowItWentProps) {
  const [seq, setSeq] = useState(() => clamp(course, readAddress(location.search).at ?? Infinity));
  const turn = course.marks.findLast((mark) => mark.kind === "turning_point" && mark.seq <= seq);
  const chances = chanceSeries(review, table.standings);
  const isScore = Boolean(table.standings?.out_of);
  const measure = isScore ? text.review.expected : text.review.chances;
  return (
    <section class="panel stack summary-course">
      <h2>{text.course}</h2>
      {chances.length > 0 && (
        <div class="summary-chances">
          <h3>{measure}</h3>
          <small class="soft">{text.review.chancesAre}</small>
          <Chart
            course={{ ...course, measure, series: chances }}
            table={table}
            seq={seq}
            format={isScore ? String : text.review.percent}
            moments={review?.moments.map((moment) => moment.seq)}
          />
        </div>
      )}
      {course.series.length > 0 && (
        <div class="summary-measure">
          {course.measure && <h3>{course.measure}</h3>}
          <Chart course={course} table={table} seq={seq} />
        </div>
      )}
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
