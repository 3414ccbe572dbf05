import { useEffect, useState } from "preact/hooks";
import { backoff } from "../../protocol/backoff";
import { fetchTimeline } from "../../protocol/history";
import type { Mark, Timeline } from "../../protocol/messages.generated";
import type { TableView } from "../../protocol/types";

/** A game's timeline, from the deal to its latest move. */
export type Course = Timeline & { first: number };

/** A live game's marks are fetched again after this many records. */
const STALE_AFTER = 10;

/** The course of a game whose log has reached `seq`, once the server has answered. */
export function useCourse(
  table: Pick<TableView, "code" | "status">,
  seq: number,
): Course | undefined {
  const { code, status } = table;
  const [timeline, setTimeline] = useState<Timeline>();
  const [failures, setFailures] = useState(0);
  const edition = Math.floor(seq / STALE_AFTER);
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    let isWanted = true;
    fetchTimeline(code).then(
      (fetched) => setTimeline((held) => (held && held.last > fetched.last ? held : fetched)),
      () => isWanted && (timer = setTimeout(() => setFailures(failures + 1), backoff(failures))),
    );
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [code, status, edition, failures]);
  if (!timeline?.first) return undefined;
  // Talk and a rematch add records after the end, but are no moves of this game.
  return { ...timeline, first: timeline.first, last: status === "finished" ? timeline.last : seq };
}

export const clamp = ({ first, last }: Course, seq: number) => Math.min(last, Math.max(first, seq));

/** The number that players see for a record. Those of the lobby are no moves, so the deal is 0. */
export const moveAt = ({ first }: Course, seq: number) => seq - first;

export const movesIn = (course: Course) => moveAt(course, course.last);

/** How far through the game `seq` is, as a CSS percentage. */
export const percentAt = ({ first, last }: Course, seq: number) =>
  `${(100 * (seq - first)) / Math.max(1, last - first)}%`;

export const stagesOf = ({ marks }: Course): Mark[] => marks.filter(({ kind }) => kind === "stage");

export const stageAt = (course: Course, seq: number) =>
  stagesOf(course).findLast((mark) => mark.seq <= seq)?.label;
