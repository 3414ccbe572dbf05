import { expect, test, vi } from "vitest";
import { Refused } from "./http";
import type { Stretch } from "./messages.generated";
import { ReplayBuffer, SPAN } from "./replayBuffer";
import type { View } from "./types";

/** A log whose view is its own `seq`, with every request waiting to be answered. */
function server(last: number) {
  const log = { last };
  const waiting: { at: number; answer: () => void }[] = [];
  const stretch = (at: number, count: number): Stretch => ({
    seq: at,
    at: 0,
    view: { game: { seq: at } } as unknown as View,
    news: [],
    last: log.last,
    steps: Array.from({ length: Math.min(count, log.last - at) }, (_, place) => {
      const seq = at + place + 1;
      const news = [{ seq, type: "moved", text: "" }];
      return { seq, at: 0, news, ops: [{ op: "replace", path: "/game/seq", value: seq }] };
    }),
  });
  const buffer = new ReplayBuffer(
    (at, count) =>
      new Promise((resolve) => waiting.push({ at, answer: () => resolve(stretch(at, count)) })),
  );
  const answerAll = async () => {
    const asked = [];
    for (let next = waiting.shift(); next; next = waiting.shift()) {
      asked.push(next.at);
      next.answer();
      await new Promise((resolve) => setTimeout(resolve));
    }
    return asked;
  };
  return { log, buffer, answerAll };
}

test("the position comes first, then what lies ahead and behind", async () => {
  const { buffer, answerAll } = server(1000);
  buffer.seekTo(5 * SPAN + 3, 1000);
  expect(await answerAll()).toEqual([5, 6, 4, 7, 3].map((span) => span * SPAN + 1));
  for (let seq = 3 * SPAN + 1; seq <= 8 * SPAN; seq++)
    expect(buffer.frameAt(seq)?.view.game).toEqual({ seq });
  expect(buffer.frameAt(5 * SPAN + 3)?.news.map(({ seq }) => seq - 5 * SPAN)).toEqual([2, 3]);
});

test("a drag across a long game fetches only where it began and ended", async () => {
  const { buffer, answerAll } = server(5000);
  for (let seq = 1; seq <= 5000; seq++) buffer.seekTo(seq, 5000);
  expect((await answerAll()).length).toBeLessThanOrEqual(5);
  expect(buffer.frameAt(5000)?.seq).toBe(5000);
});

test("a live game's new records are fetched when the position nears them", async () => {
  const { log, buffer, answerAll } = server(30);
  buffer.seekTo(2, 30);
  await answerAll();
  buffer.seekTo(2, (log.last = 31));
  expect(await answerAll()).toEqual([]);
  buffer.seekTo(29, 31);
  await answerAll();
  expect(buffer.frameAt(31)?.seq).toBe(31);
});

test("a refusal is not asked for again", async () => {
  vi.useFakeTimers();
  const fetch = vi.fn().mockRejectedValue(new Refused({ code: "not_your_seat", message: "No." }));
  const buffer = new ReplayBuffer(fetch);
  buffer.seekTo(1, 100);
  await vi.advanceTimersByTimeAsync(60_000);
  vi.useRealTimers();
  expect(fetch).toHaveBeenCalledOnce();
  expect(buffer.error.value).toBeInstanceOf(Refused);
});
