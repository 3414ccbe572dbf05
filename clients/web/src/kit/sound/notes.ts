export interface Note {
  /** The pitch. For noise, the middle of the band that is heard. */
  hz: number;
  /** A pitch to slide to by the note's end. */
  to?: number;
  /** Seconds from the start of the cue. */
  at?: number;
  seconds: number;
  wave?: "sine" | "triangle" | "square" | "sawtooth" | "noise";
  /** From 0 to 1. */
  volume?: number;
  /** Seconds to reach that volume. Without it, the note is struck. */
  swell?: number;
}

/** The notes of one sound. */
export type Cue = readonly Note[];

/** The same note at each of these pitches in turn, `step` seconds apart. With 0, it is a chord. */
export function tune(pitches: readonly number[], step: number, note: Omit<Note, "hz">): Note[] {
  return pitches.map((hz, place) => ({ ...note, hz, at: (note.at ?? 0) + place * step }));
}

const MOST_AT_ONCE = 3;
const LONGEST_WAIT_S = 0.45;

/** Several cues as one: the last few that differ, each starting as the one before it fades. */
export function inTurn(cues: readonly Cue[]): Cue {
  const different = new Map(cues.map((cue) => [JSON.stringify(cue), cue]));
  let start = 0;
  return [...different.values()].slice(-MOST_AT_ONCE).flatMap((cue) => {
    const from = start;
    const ends = cue.map(({ at = 0, seconds }) => at + seconds);
    start += Math.min(LONGEST_WAIT_S, Math.max(0, ...ends));
    return cue.map((note) => ({ ...note, at: from + (note.at ?? 0) }));
  });
}
