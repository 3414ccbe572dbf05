const FIRST_MS = 250;
const LONGEST_MS = 4000;

/** The pause before trying again, jittered so that a room of phones does not return at once. */
export function backoff(failures: number): number {
  return Math.min(FIRST_MS * 2 ** failures, LONGEST_MS) * (0.5 + Math.random() / 2);
}
