import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { OpenHands } from "../../kit/showing";
import { fetchStretch, type Viewer } from "../../protocol/history";
import { ReplayBuffer, type Frame } from "../../protocol/replayBuffer";
import type { TableView } from "../../protocol/types";

/** With a buffer for each seat, each holds only the span in view and the next. */
const NEXT = [0, 1];

/** The frame at `seq`. Until that arrives, the one shown before it stays up. */
export function useFrame(code: string, { seat, token }: Viewer, seq: number, last: number) {
  const buffer = useMemo(
    () => new ReplayBuffer((at, steps) => fetchStretch(code, { seat, token }, at, steps)),
    [code, seat, token],
  );
  useEffect(() => buffer.seekTo(seq, last), [buffer, seq, last]);
  useEffect(() => () => buffer.stop(), [buffer]);
  const shown = useRef<Frame>(undefined);
  const wanted = buffer.frameAt(seq);
  shown.current = wanted ?? shown.current;
  return { frame: shown.current, isLate: !wanted, error: wanted ? undefined : buffer.error.value };
}

/** Every seat's view at `seq`, fetched only while a screen shows them. */
export function useEverySeat(
  { code, seats: { length: seats } }: TableView,
  token: string | undefined,
  seq: number | undefined,
  last: number,
  startsOpen: boolean,
): OpenHands {
  const [isWanted, want] = useState(false);
  const [isOpen, setOpen] = useState(startsOpen);
  useEffect(() => setOpen(startsOpen), [startsOpen]);
  const buffers = useMemo(
    () =>
      Array.from(
        { length: seats },
        (_, seat) =>
          new ReplayBuffer((at, steps) => fetchStretch(code, { seat, token }, at, steps), NEXT),
      ),
    [code, seats, token],
  );
  const at = isWanted && isOpen ? seq : undefined;
  useEffect(() => {
    if (at !== undefined) for (const buffer of buffers) buffer.seekTo(at, last);
    return () => buffers.forEach((buffer) => buffer.stop());
  }, [buffers, at, last]);
  const views = at === undefined ? [] : buffers.flatMap((buffer) => buffer.frameAt(at)?.view ?? []);
  return { views, isOpen, setOpen, want };
}
