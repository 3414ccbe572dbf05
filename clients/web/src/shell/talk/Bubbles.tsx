import { useEffect, useState } from "preact/hooks";
import type { Connection } from "../../protocol/connection";
import { Speaker } from "./Speaker";
import { ReactionArt } from "./Reactions";
import { TABLE, type Remark, type Room } from "./rooms";

const MOST = 3;

interface BubblesProps {
  connection: Connection;
  rooms: readonly Room[];
  lastMs: number;
  only?: (room: Room, remark: Remark) => boolean;
}

/** What has just been said, for a moment. Taps pass through to the game. */
export function Bubbles({ connection, rooms, lastMs, only = () => true }: BubblesProps) {
  const [, redraw] = useState({});
  const now = connection.serverNow();
  const fresh = rooms
    .flatMap((room) => room.remarks.slice(-MOST).map((remark) => ({ room, remark })))
    .filter(({ room, remark }) => now < remark.at + lastMs && only(room, remark))
    .sort((a, b) => a.remark.at - b.remark.at)
    .slice(-MOST);
  const oldest = fresh[0]?.remark.at;
  useEffect(() => {
    if (oldest === undefined) return;
    const timer = setTimeout(() => redraw({}), oldest + lastMs - connection.serverNow());
    return () => clearTimeout(timer);
  });
  return (
    <div class="bubbles" aria-live="polite">
      {fresh.map(({ room, remark }) => (
        <div key={`${room.id} ${remark.n}`} class={remark.reaction ? "bubble reacted" : "bubble"}>
          <p class="speaker">
            <Speaker remark={remark} />
            {room.id !== TABLE && <span class="tag">{room.title}</span>}
          </p>
          {remark.reaction && <ReactionArt reaction={remark.reaction} />}
          <p class={remark.reaction ? "unseen" : "words"} dir="auto">
            {remark.text}
          </p>
        </div>
      ))}
    </div>
  );
}
