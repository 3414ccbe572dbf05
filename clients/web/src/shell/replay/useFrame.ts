import { useEffect, useMemo, useRef } from "preact/hooks";
import { fetchStretch, type Eyes } from "../../protocol/history";
import { Reel, type Frame } from "../../protocol/reel";

/** The frame at `seq`. Until that arrives, the one shown before it stays up. */
export function useFrame(code: string, { seat, token }: Eyes, seq: number, last: number) {
  const reel = useMemo(
    () => new Reel((at, steps) => fetchStretch(code, { seat, token }, at, steps)),
    [code, seat, token],
  );
  useEffect(() => reel.windTo(seq, last), [reel, seq, last]);
  useEffect(() => () => reel.stop(), [reel]);
  const shown = useRef<Frame>(undefined);
  const wanted = reel.frameAt(seq);
  shown.current = wanted ?? shown.current;
  return { frame: shown.current, isLate: !wanted, error: wanted ? undefined : reel.error.value };
}
