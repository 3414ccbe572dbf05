import { isMuted, nameOf, SeatName } from "../../../kit/Seat";
import { Refused } from "../../../protocol/http";
import type { LovedStory, Moment } from "../../../protocol/messages.generated";
import type { TableView } from "../../../protocol/types";
import { whyWaiting } from "../../loading";
import { queryOf } from "../../replay/address";
import { moveAt, stageAt, type Course } from "../../replay/course";
import { text as replayText } from "../../replay/text";
import { TryAnother } from "../../replay/TryAnother";
import { IconLink } from "../../routing/navigation";
import { pagePath } from "../../routing/routes";
import { text } from "../text";
import { chanceSeries, scaled } from "./chances";
import type { Reviewed } from "./useReview";

const words = text.review;

interface Placed {
  table: TableView;
  course: Course;
}

/** The moves that changed a game most, or its best-loved stories, or how the search for them goes. */
export function Moments({ review, error, table, course }: Reviewed & Placed) {
  if (review?.progress !== 1) return <Working review={review} error={error} />;
  if (review.stories.length > 0) return <Stories stories={review.stories} table={table} />;
  if (chanceSeries(review, table.standings).length === 0) return null;
  return (
    <section class="panel stack review">
      <h2>{words.moments}</h2>
      <p class="soft">{review.moments.length > 0 ? words.estimate : words.noMoments}</p>
      {review.moments.length > 0 && (
        <ol class="review-list">
          {review.moments.map((moment, place) => (
            <Mistake key={moment.seq} {...{ moment, table, course }} number={place + 1} />
          ))}
        </ol>
      )}
    </section>
  );
}

function Working({ review, error }: Reviewed) {
  const progress = review?.progress ?? 0;
  return (
    <section class="panel stack review">
      <h2>{words.title}</h2>
      {error instanceof Refused ? (
        <p role="alert">{error.message}</p>
      ) : (
        <>
          <progress value={progress} aria-label={words.title} />
          <p class="soft">
            {error ? whyWaiting(error) : words.working(Math.round(100 * progress))}
          </p>
        </>
      )}
    </section>
  );
}

function costOf({ seat, loss }: Moment, table: TableView): string {
  if (table.standings?.out_of) return words.scoreLoss(scaled(loss, table.standings));
  const points = 5 * Math.round(20 * loss);
  return table.standings?.kind === "cooperative"
    ? words.sharedLoss(points)
    : words.loss(nameOf(table, seat), points);
}

function Mistake({ moment, number, table, course }: Placed & { moment: Moment; number: number }) {
  const { seq, seat } = moment;
  return (
    <li>
      <h3>
        <span class="moment-number">{number}</span>
        <SeatName seat={table.seats[seat]} />
        <small class="soft">
          {replayText.place(moveAt(course, seq), stageAt(course, seq - 1))}
        </small>
      </h3>
      <dl>
        <dt>{words.played}</dt>
        <dd>{moment.played_text}</dd>
        <dt>{words.better}</dt>
        <dd>
          <b>{moment.better_text}</b>
        </dd>
      </dl>
      <p class="soft">{costOf(moment, table)}</p>
      <div class="choices">
        <IconLink icon="eye" to={pagePath(table.code, "replay") + queryOf({ at: seq - 1, seat })}>
          {words.see}
        </IconLink>
        <TryAnother table={table} course={course} at={seq - 1} seat={seat} />
      </div>
    </li>
  );
}

function Stories({ stories, table }: { stories: LovedStory[]; table: TableView }) {
  return (
    <section class="panel stack review">
      <h2>{words.stories}</h2>
      <ol class="review-list">
        {stories.map(({ seq, seat, title, text: told, votes }) => (
          <li key={seq}>
            <h3>{title}</h3>
            <blockquote dir="auto">{isMuted(table, seat) ? words.muted : told}</blockquote>
            <p class="soft">{words.votes(nameOf(table, seat), votes)}</p>
          </li>
        ))}
      </ol>
    </section>
  );
}
