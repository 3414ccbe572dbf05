import { useEffect, useRef, useState } from "preact/hooks";
import { Button, Tappable } from "../../kit/Button";
import { SeatMark } from "../../kit/Seat";
import { fetchMoves } from "../../protocol/history";
import type { ListedMove } from "../../protocol/messages.generated";
import type { TableView } from "../../protocol/types";
import { explain, whyWaiting } from "../loading";
import { clamp, moveAt, type Course } from "./course";
import { text } from "./text";
import { TryAnother } from "./TryAnother";

/** How many records the server lists at once. */
const PAGE = 200;

export interface MoveListProps {
  table: TableView;
  token: string | undefined;
  course: Course;
  seq: number;
  onSeek: (seq: number) => void;
}

/** The moves around `seq`, under the stages that they belong to. A tap goes to one. */
export function MoveList({ table, token, course, seq, onSeek }: MoveListProps) {
  const pageOf = (at: number) => Math.floor(Math.max(0, moveAt(course, at) - 1) / PAGE);
  const [page, setPage] = useState(pageOf(seq));
  const [found, setFound] = useState<{ page: number; moves?: ListedMove[]; error?: unknown }>();
  const list = useRef<HTMLFormElement>(null);
  const after = course.first + page * PAGE;
  useEffect(() => {
    let isWanted = true;
    fetchMoves(table.code, token, after).then(
      ({ moves }) => isWanted && setFound({ page, moves }),
      (error: unknown) => isWanted && setFound({ page, error }),
    );
    return () => void (isWanted = false);
  }, [table.code, token, page, after]);
  useEffect(() => {
    list.current?.querySelector("[aria-current=true]")?.scrollIntoView({ block: "center" });
  }, [found]);

  if (found?.page !== page) return <p class="soft">{whyWaiting(undefined)}</p>;
  if (!found.moves) return <p role="alert">{explain(found.error)}</p>;
  const current = found.moves.findLast((move) => move.seq <= seq);
  const stageBefore = (move: ListedMove) =>
    course.marks.find(({ kind, seq }) => kind === "stage" && seq === move.seq - 1)?.label;
  return (
    <form ref={list} method="dialog" class="move-list">
      {page > 0 && <Button onClick={() => setPage(page - 1)}>{text.moves.earlier}</Button>}
      {found.moves.length === 0 && <p class="soft">{text.moves.none}</p>}
      {found.moves.map((move) => (
        <div key={move.seq} class="picks">
          {stageBefore(move) && <h3>{stageBefore(move)}</h3>}
          <Tappable
            type="submit"
            aria-current={move === current}
            onClick={() => onSeek(clamp(course, move.seq))}
          >
            <small class="soft">{moveAt(course, move.seq)}</small>
            <Words move={move} table={table} />
          </Tappable>
          {move.seat !== null && (
            <TryAnother table={table} course={course} at={move.seq - 1} seat={move.seat} compact />
          )}
        </div>
      ))}
      {page < pageOf(course.last) && (
        <Button onClick={() => setPage(page + 1)}>{text.moves.later}</Button>
      )}
    </form>
  );
}

function Words({ move, table: { seats, fork } }: { move: ListedMove; table: TableView }) {
  const seat = move.seat === null ? undefined : seats[move.seat];
  const earlier = fork && move.seq <= fork.at && move.seat !== null && fork.names[move.seat];
  return (
    <>
      {seat && <SeatMark colour={seat.colour} plain />}
      <span class="grow">
        {seat && (
          <bdi translate={false} class="soft">
            {earlier || (seat.label ?? seat.name)}
          </bdi>
        )}{" "}
        {move.text}
      </span>
    </>
  );
}
