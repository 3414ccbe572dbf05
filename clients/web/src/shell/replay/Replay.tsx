import "./replay.css";

import { useEffect, useState } from "preact/hooks";
import { OpenHandsContext } from "../../kit/showing";
import { text as shared } from "../../kit/text";
import { toast } from "../../kit/Toast";
import { Refused } from "../../protocol/http";
import { whyWaiting } from "../loading";
import type { View } from "../../protocol/types";
import { Loading, Trouble } from "../routing/Trouble";
import { queryOf, type Address } from "./address";
import { clamp, movesIn, useCourse, type Course } from "./course";
import { ViewerPicker, whyHidden } from "./ViewerPicker";
import { MomentMenu } from "./MomentMenu";
import { MoveList } from "./MoveList";
import { ReplayedScreen } from "./ReplayedScreen";
import { text } from "./text";
import { Transport } from "./Transport";
import { TryAnother } from "./TryAnother";
import { useEverySeat, useFrame } from "./useFrame";
import { useKeys } from "./useKeys";
import { toldAt, useAutoplay, usePlayback } from "./usePlayback";

interface ReplayProps {
  /** The table as it is now, after record `seq`. */
  view: View;
  seq: number;
  token?: string;
  from: Address;
  /** Hears the query that names the moment, whenever the replay comes to rest. */
  onRest?: (query: string) => void;
  onLeave: () => void;
}

/** Browsers limit how often a page may rewrite its address. */
const REST_MS = 350;

export default function Replay(props: ReplayProps) {
  const course = useCourse(props.view.table, props.seq);
  return course ? <Projector {...props} course={course} /> : <Loading />;
}

function Projector({
  view,
  token,
  from,
  onRest,
  onLeave,
  course,
}: ReplayProps & { course: Course }) {
  const { table, you } = view;
  const [whyNotAsLinked] = useState(() => {
    const { at = course.first, seat } = from;
    const isBeyond = at < 1 || at > clamp(course, at);
    return isBeyond
      ? text.outOfRange(movesIn(course))
      : typeof seat === "number" && whyHidden(view, seat);
  });
  const [picked, pick] = useState(from.seat);
  const isAllowed = picked === "public" || (picked !== undefined && !whyHidden(view, picked));
  const eyes = isAllowed ? picked : you?.seat;
  const seat = eyes === "public" ? undefined : eyes;

  const playback = usePlayback(course, from.at ?? course.first);
  const { frame, isLate, error } = useFrame(table.code, { seat, token }, playback.seq, course.last);
  const openHands = useEverySeat(table, token, frame?.seq, course.last, eyes !== "public");
  const address = { at: playback.seq, seat: eyes };
  const query = queryOf(address);
  useAutoplay(playback, course, frame);
  useKeys(playback);
  useEffect(() => {
    if (whyNotAsLinked) toast(whyNotAsLinked);
  }, [whyNotAsLinked]);
  useEffect(() => {
    const timer = setTimeout(() => onRest?.(query), REST_MS);
    return () => clearTimeout(timer);
  }, [query, onRest]);

  if (error instanceof Refused)
    return <Trouble title={shared.trouble.title} message={error.message} />;
  const delay = whyWaiting(error);
  const waiting = frame?.view.table.waiting ?? [];
  const mover = waiting.find((each) => each === seat) ?? waiting[0] ?? seat ?? 0;
  return (
    <div class="framed-stage replay" data-seq={frame?.seq} aria-busy={isLate}>
      <div class="stage-frame">
        <OpenHandsContext.Provider value={table.status === "finished" ? openHands : undefined}>
          {frame ? (
            <ReplayedScreen frame={frame} fork={table.fork} onLeave={onLeave} />
          ) : (
            <Loading error={error} />
          )}
        </OpenHandsContext.Provider>
      </div>
      <Transport
        course={course}
        playback={playback}
        caption={frame && !isLate ? toldAt(frame) || text.quiet : delay}
        eyes={<ViewerPicker view={view} then={frame?.view.table} seat={seat} onPick={pick} />}
        more={
          <MomentMenu
            table={table}
            course={course}
            address={address}
            onOpen={() => playback.setPlaying(false)}
          />
        }
        moves={<MoveList {...{ table, token, course }} seq={playback.seq} onSeek={playback.seek} />}
        tryAnother={
          table.status === "finished" &&
          frame && <TryAnother table={table} course={course} at={frame.seq} seat={mover} />
        }
        onLive={table.status === "finished" ? undefined : onLeave}
      />
    </div>
  );
}
