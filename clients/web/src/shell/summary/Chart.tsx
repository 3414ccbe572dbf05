import { COLOURS, SeatMark, seatColour } from "../../kit/Seat";
import { text as shared } from "../../kit/text";
import { isolated } from "../../kit/wording";
import type { Series, SummaryReply } from "../../protocol/messages.generated";
import type { TableView } from "../../protocol/types";
import { percentAt, stagesOf, type Course } from "../replay/course";
import { text } from "./text";

type Seated = Pick<SummaryReply, "seats"> & Partial<Pick<TableView, "fork">>;

const DASHES = ["none", "7 4", "2 4", "10 4 2 4"];
const GRID_LINES = 4;
/** More stage names than this would collide on a phone. */
const STAGES_NAMED = 4;

const valueAt = ({ points }: Series, seq: number) => points.findLast(([at]) => at <= seq)?.[1];

/** Round numbers that span the values, from zero or below. */
function gridOf(values: readonly number[]): number[] {
  const least = values.reduce((a, b) => Math.min(a, b), 0);
  const most = values.reduce((a, b) => Math.max(a, b), 1);
  const rough = Math.max(1, (most - least) / GRID_LINES);
  const power = 10 ** Math.floor(Math.log10(rough));
  const gap = power * ([1, 2, 5].find((each) => each * power >= rough) ?? 10);
  const [low, high] = [Math.floor(least / gap), Math.ceil(most / gap)];
  return Array.from({ length: high - low + 1 }, (_, place) => (low + place) * gap);
}

/** Each series with a name and a colour of its own: its seat's, unless another has taken that. */
function linesOf({ series }: Course, { seats, fork }: Seated) {
  const spare = COLOURS.filter((colour) => !seats.some((seat) => seat.colour === colour));
  return series.map((each, place) => {
    const seat = each.seat === null ? undefined : seats[each.seat];
    const isSeatsOwn = series.findIndex((other) => other.seat === each.seat) === place;
    return {
      series: each,
      name: each.label ?? seat?.name,
      before: each.seat === null || each.label ? undefined : fork?.names[each.seat],
      colour: seat && isSeatsOwn ? seat.colour : (spare.shift() ?? "teal"),
      dashes: DASHES[place % DASHES.length],
    };
  });
}

interface ChartProps {
  course: Course;
  table: Seated;
  seq: number;
  format?: (value: number) => string;
  /** Records to number along the top, in this order. */
  moments?: readonly number[];
}

/** The game's measure, move by move, with each side's figure at `seq`. */
export function Chart({ course, table, seq, format = String, moments = [] }: ChartProps) {
  const lines = linesOf(course, table);
  const grid = gridOf(course.series.flatMap(({ points }) => points.map(([, value]) => value)));
  const [low = 0, high = 1] = [grid[0], grid.at(-1)];
  const down = (value: number) => (100 * (high - value)) / (high - low);
  const across = (at: number) => parseFloat(percentAt(course, at));
  const trace = ({ points }: Series) =>
    points
      .map(([at, value], place) =>
        place ? `H${across(at)}V${down(value)}` : `M${across(at)} ${down(value)}`,
      )
      .join("") + "H100";
  const figure = (value?: number) => (value === undefined ? "–" : format(value));
  const stages = stagesOf(course);
  const named = stages.filter(
    (stage, place) =>
      place % Math.ceil(stages.length / STAGES_NAMED) === 0 && across(stage.seq) < 85,
  );
  return (
    <>
      <ul class="chart-legend" aria-label={course.measure}>
        {lines.map(({ series, name, before, colour }, place) => (
          <li key={place}>
            <SeatMark colour={colour} />
            <bdi translate={false}>{name}</bdi>{" "}
            {before && <small class="soft">{shared.seat.inPlaceOf(isolated(before))} </small>}
            <b>{figure(valueAt(series, seq))}</b>
          </li>
        ))}
      </ul>
      <div class="chart" role="img" aria-label={text.chart(course.measure)}>
        {grid.map((value) => (
          <small key={value} class="chart-level" style={{ top: `${down(value)}%` }}>
            {format(value)}
          </small>
        ))}
        {named.map((stage, place) => (
          <small
            key={stage.seq}
            class="chart-stage"
            style={{
              left: percentAt(course, stage.seq),
              right: `${100 - across(named[place + 1]?.seq ?? course.last)}%`,
            }}
          >
            {stage.label}
          </small>
        ))}
        {moments
          .map((at, place) => (
            <span key={at} class="moment-number" style={{ left: percentAt(course, at) }}>
              {place + 1}
            </span>
          ))
          .reverse()}
        <svg viewBox="0 0 100 100" preserveAspectRatio="none">
          <path class="chart-cursor" d={`M${across(seq)} 0V100`} />
          {lines.map(({ series, colour, dashes }, place) => (
            <path
              key={place}
              d={trace(series)}
              style={{ stroke: seatColour(colour), strokeDasharray: dashes }}
            />
          ))}
        </svg>
        {lines.map(({ series, colour }, place) => {
          const value = valueAt(series, seq);
          return (
            value !== undefined && (
              <span
                key={place}
                class="chart-point"
                style={{ left: percentAt(course, seq), top: `${down(value)}%` }}
              >
                <SeatMark colour={colour} />
              </span>
            )
          );
        })}
      </div>
    </>
  );
}
