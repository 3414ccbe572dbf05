import "./audience.css";

import { useEffect, useState } from "preact/hooks";
import { Tappable } from "../../kit/Button";
import { Icon } from "../../kit/Icon";
import { nameOf, SeatName } from "../../kit/Seat";
import { useShowing } from "../../kit/showing";
import type { Connection } from "../../protocol/connection";
import type { PollInfo } from "../../protocol/messages.generated";
import { randomId } from "../../protocol/random";
import { stored } from "../../protocol/storage";
import type { TableView, View } from "../../protocol/types";
import { perConnection, remembered } from "../link/memory";
import { Reactions } from "../talk/Reactions";
import { text } from "./text";

/** A player needs the room back. A spectator and the TV keep the result until the next poll. */
const RESULT_MS = 10_000;

const memoryOf = perConnection((connection) => ({
  vote: remembered<{ poll: string; seat: number } | null>(connection, "vote", null),
  readResult: remembered(connection, "favourite", ""),
}));

/** Above the action bar: a spectator's reactions and vote, and for everyone the vote's result. */
export function Audience({ connection, view }: { connection: Connection; view: View }) {
  const { table, you } = view;
  const isOnTv = useShowing().mode === "unattended";
  const poll = connection.poll.value;
  if (table.status === "lobby" || table.spectators_muted) return null;
  const canJoinIn = !you && !isOnTv && table.status === "playing";
  return (
    <>
      {poll?.votes && <Favourite key={poll.id} {...{ connection, table, poll }} isBrief={!!you} />}
      {canJoinIn && (
        <section class="audience" aria-label={text.title}>
          {poll && !poll.votes && poll.seats.length > 1 && (
            <Ballot connection={connection} table={table} poll={poll} />
          )}
          <Reactions connection={connection} />
        </section>
      )}
    </>
  );
}

interface PollProps {
  connection: Connection;
  table: TableView;
  poll: PollInfo;
}

/** All of a browser's tabs are one voter. */
function voter(): string {
  const kept = stored<string>("voter");
  const id = kept.read() ?? randomId();
  kept.write(id);
  return id;
}

function Ballot({ connection, table, poll }: PollProps) {
  const { vote } = memoryOf(connection);
  const chosen = poll.seats.find(
    (seat) => vote.value?.poll === poll.id && vote.value.seat === seat,
  );
  const isLive = connection.status.value === "live";
  // It is sent again after each reconnection, as a server that has restarted has forgotten it.
  useEffect(() => {
    if (isLive && chosen !== undefined) connection.vote(poll.id, chosen, voter());
  }, [connection, isLive, poll.id, chosen]);
  return (
    <div class="ballot" role="group" aria-label={poll.question}>
      <p>{chosen === undefined ? poll.question : text.sealed}</p>
      {poll.seats.map((seat) => (
        <Tappable
          key={seat}
          aria-pressed={seat === chosen}
          onClick={() => (vote.value = { poll: poll.id, seat })}
        >
          <SeatName seat={table.seats[seat]} />
          {seat === chosen && <Icon name="check" />}
        </Tappable>
      ))}
    </div>
  );
}

function Favourite({ connection, table, poll, isBrief }: PollProps & { isBrief: boolean }) {
  const { readResult } = memoryOf(connection);
  const [isRead, setRead] = useState(readResult.peek() === poll.id);
  useEffect(() => {
    if (!isBrief) return;
    readResult.value = poll.id;
    const timer = setTimeout(() => setRead(true), RESULT_MS);
    return () => clearTimeout(timer);
  }, [isBrief, readResult, poll.id]);
  const votes = poll.votes ?? [];
  const [most, all] = [Math.max(0, ...votes), votes.reduce((sum, each) => sum + each, 0)];
  if (most === 0 || (isBrief && isRead)) return null;
  const names = poll.seats.filter((_, place) => votes[place] === most).map((s) => nameOf(table, s));
  return (
    <p class="notice favourite">
      <Icon name="star" />
      <span>
        {names.length > 1 ? text.favourites(names, most) : text.favourite(names.join(), most, all)}
      </span>
    </p>
  );
}
