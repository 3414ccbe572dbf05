import { signal } from "@preact/signals-core";
import { backoff } from "./backoff";
import { Refused } from "./http";
import type { Stretch } from "./messages.generated";
import { applyPatch } from "./patch";
import type { News, View } from "./types";

/** Records in one request: few enough that a jump is answered at once. */
export const SPAN = 40;
/** The spans to hold around the position, the most urgent first. */
const NEIGHBOURS = [0, 1, -1, 2, -2];
const SPANS_KEPT = 30;

/** A table as one viewer saw it after record `seq`. */
export interface Frame {
  seq: number;
  view: View;
  news: readonly News[];
}

const spanOf = (seq: number) => Math.floor((seq - 1) / SPAN);

function framesOf({ seq, view, news, steps }: Stretch): Frame[] {
  const opening: Frame = { seq, view, news: news as News[] };
  let frame = opening;
  const later = steps.map(
    (step) =>
      (frame = {
        seq: step.seq,
        view: applyPatch<View>(frame.view, step.ops),
        news: [...frame.news, ...(step.news as News[])],
      }),
  );
  return [opening, ...later];
}

/** One viewer's frames, fetched ahead of the position and behind it so that a step never waits. */
export class ReplayBuffer {
  /** Why the latest request failed. Unless it was refused, it is being tried again. */
  readonly error = signal<unknown>();
  private readonly spans = signal<ReadonlyMap<number, readonly Frame[]>>(new Map());
  private position: { seq: number; last: number } | undefined;
  private readonly fetching = new Set<number>();
  private failures = 0;

  constructor(
    private readonly fetch: (at: number, steps: number) => Promise<Stretch>,
    private readonly neighbours = NEIGHBOURS,
  ) {}

  frameAt(seq: number): Frame | undefined {
    return this.spans.value.get(spanOf(seq))?.[(seq - 1) % SPAN];
  }

  /** Fetch around `seq`, in a log that has reached `last`. */
  seekTo(seq: number, last: number): void {
    this.position = { seq, last };
    this.fill();
  }

  stop(): void {
    this.position = undefined;
  }

  /** One request at a time, and one more for the position, so that a drag leaves no queue. */
  private fill(): void {
    if (!this.position || this.error.peek() instanceof Refused) return;
    const { seq, last } = this.position;
    const here = spanOf(seq);
    const held = (span: number) => this.spans.peek().get(span)?.length ?? 0;
    // A live game's last span grows with every move, so it is fetched again only when needed.
    const reach = Math.min(last, seq + SPAN / 4);
    const isLacking = (span: number) =>
      held(span) ? held(span) < SPAN && span * SPAN + held(span) < reach : span * SPAN < last;
    const span = this.neighbours
      .map((away) => here + away)
      .find((each) => each >= 0 && isLacking(each));
    if (span === undefined || this.fetching.has(span)) return;
    if (this.fetching.size < (span === here ? 2 : 1)) void this.load(span);
  }

  private async load(span: number): Promise<void> {
    this.fetching.add(span);
    try {
      this.keep(span, framesOf(await this.fetch(span * SPAN + 1, SPAN - 1)));
      this.failures = 0;
      this.error.value = undefined;
    } catch (error) {
      this.error.value = error;
      await new Promise((resume) => setTimeout(resume, backoff(this.failures++)));
    }
    this.fetching.delete(span);
    this.fill();
  }

  private keep(span: number, frames: Frame[]): void {
    const before = this.spans.peek().get(span) ?? [];
    const needed = Math.min(SPAN, (this.position?.last ?? 0) - span * SPAN);
    if (frames.length <= before.length && frames.length < needed)
      throw new Error("The server has fewer records than it announced.");
    const here = spanOf(this.position?.seq ?? 1);
    const grown = [...before, ...frames.slice(before.length)];
    const nearestFirst = [...new Map(this.spans.peek()).set(span, grown)].sort(
      ([a], [b]) => Math.abs(a - here) - Math.abs(b - here),
    );
    this.spans.value = new Map(nearestFirst.slice(0, SPANS_KEPT));
  }
}
