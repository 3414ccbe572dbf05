import { useEffect, useMemo, useRef } from "preact/hooks";
import { fetchStretch, type Viewer } from "../../protocol/history";
import { ReplayBuffer, type Frame } from "../../protocol/replayBuffer";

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
