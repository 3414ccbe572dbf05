import { useEffect, useState } from "preact/hooks";
import type { Frame } from "../../protocol/replayBuffer";
import { inWords } from "../play/news";
import { clamp, type Course } from "./course";

const SPEEDS = [1, 2, 4, 8, 0.5];
const QUIET_MS = 500;
const MS_PER_CHARACTER = 35;
const TURNING_POINT_MS = 2000;
const LONGEST_MS = 9000;

export type Playback = ReturnType<typeof usePlayback>;

/** The position in a replay, and every way to change it. */
export function usePlayback(course: Course, from: number) {
  const [seq, setSeq] = useState(clamp(course, from));
  const [isPlaying, setPlaying] = useState(false);
  const [speed, setSpeed] = useState(1);
  const { first, last, marks } = course;
  const move = (to: (from: number) => number) => {
    setPlaying(false);
    setSeq((now) => clamp(course, to(now)));
  };
  return {
    seq,
    speed,
    isPlaying,
    seek: (to: number) => move(() => to),
    step: (by: number) => move((now) => now + by),
    skip: (by: number) =>
      move((now) =>
        by > 0
          ? (marks.find((mark) => mark.seq > now)?.seq ?? last)
          : (marks.findLast((mark) => mark.seq < now)?.seq ?? first),
      ),
    toggle: () => {
      if (!isPlaying && seq >= last) setSeq(first);
      setPlaying(!isPlaying);
    },
    changeSpeed: () => setSpeed(SPEEDS[SPEEDS.indexOf(speed) + 1] ?? 1),
    setSeq,
    setPlaying,
  };
}

export const toldAt = ({ news, seq }: Frame) =>
  news
    .filter((item) => item.seq === seq)
    .map(inWords)
    .join(" ");

/** While playing, stays on each frame for as long as it takes to read. */
export function useAutoplay(playback: Playback, course: Course, frame: Frame | undefined): void {
  const { seq, speed, isPlaying, setSeq, setPlaying } = playback;
  const isAtEnd = seq >= course.last;
  const weight = course.marks.some((mark) => mark.seq === seq) ? TURNING_POINT_MS : 0;
  useEffect(() => {
    if (isAtEnd) setPlaying(false);
    if (isAtEnd || !isPlaying || frame?.seq !== seq) return;
    const reading = QUIET_MS + MS_PER_CHARACTER * toldAt(frame).length;
    const timer = setTimeout(() => setSeq(seq + 1), Math.min(LONGEST_MS, reading + weight) / speed);
    return () => clearTimeout(timer);
  }, [seq, speed, isPlaying, isAtEnd, frame, weight, setSeq, setPlaying]);
}
