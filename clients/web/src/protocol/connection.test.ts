import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { Connection, type ConnectionOptions } from "./connection";
import type { Command } from "./outbox";
import type { Stored } from "./storage";

class FakeSocket {
  static readonly OPEN = 1;
  static all: FakeSocket[] = [];
  readyState = 0;
  sent: Record<string, unknown>[] = [];
  onopen: (() => void) | null = null;
  onclose: ((event: { code: number }) => void) | null = null;
  onmessage: ((event: { data: string }) => void) | null = null;

  constructor() {
    FakeSocket.all.push(this);
  }

  send(data: string) {
    this.sent.push(JSON.parse(data) as Record<string, unknown>);
  }

  close() {
    this.readyState = 3;
  }

  open() {
    this.readyState = FakeSocket.OPEN;
    this.onopen?.();
  }

  hear(frame: object) {
    this.onmessage?.({ data: JSON.stringify(frame) });
  }

  greet(seq: number, news: object[] = []) {
    this.open();
    this.hear({ t: "state", seq, view: { game: { "a/b": 1 }, table: {} }, news });
  }

  get acts() {
    return this.sent.filter((frame) => frame.t === "act");
  }
}

const healthz = vi.fn();
const socket = () => FakeSocket.all.at(-1) as FakeSocket;
const item = (seq: number) => ({ seq, type: "note", text: `Item ${seq}` });

function connect(options: Partial<ConnectionOptions> = {}) {
  const connection = new Connection({ url: "ws://table", token: "secret", ...options });
  connection.link.start();
  return connection;
}

/** The socket closes, and time passes until the next one is opening. Returns how much. */
async function cut(code = 1006) {
  const [old, began] = [socket(), Date.now()];
  old.onclose?.({ code });
  while (socket() === old) await vi.advanceTimersByTimeAsync(50);
  return Date.now() - began;
}

beforeEach(() => {
  FakeSocket.all = [];
  vi.useFakeTimers();
  vi.stubGlobal("WebSocket", FakeSocket);
  vi.stubGlobal("fetch", healthz.mockReset().mockResolvedValue({ status: 200 }));
});

afterEach(() => {
  vi.clearAllTimers();
  vi.restoreAllMocks();
});

describe("the view", () => {
  test("is patched, sharing what did not change", () => {
    const connection = connect();
    socket().greet(1);
    const before = connection.view.value;
    socket().hear({ t: "patch", seq: 2, ops: [{ op: "replace", path: "/game/a~1b", value: 2 }] });
    expect(connection.view.value?.game).toEqual({ "a/b": 2 });
    expect(before?.game).toEqual({ "a/b": 1 });
    expect(connection.view.value?.table).toBe(before?.table);
  });

  test("is fetched afresh when a patch does not apply", async () => {
    vi.spyOn(console, "error").mockReturnValue();
    const connection = connect();
    socket().greet(1);
    socket().hear({ t: "patch", seq: 2, ops: [{ op: "add", path: "/no/such/place", value: 2 }] });
    expect(connection.status.value).toBe("lost");
    await vi.advanceTimersByTimeAsync(250);
    socket().open();
    expect(socket().sent).toMatchObject([{ t: "hello", token: "secret", since: 1 }]);
  });

  test("ignores frames that it does not know", () => {
    const connection = connect();
    socket().greet(1);
    socket().hear({ t: "fanfare" });
    expect(connection.status.value).toBe("live");
  });
});

describe("details", () => {
  const requests = () => socket().sent.filter((frame) => frame.t === "details").length;
  const answer = (why: string) => socket().hear({ t: "details", seq: 1, game: { why } });
  const greet = () => {
    socket().open();
    socket().hear({ t: "state", seq: 1, view: { table: {}, you: { seat: 0 } }, news: [] });
  };
  const seated = () => {
    const connection = connect({ brief: true });
    greet();
    return connection;
  };

  test("are left out of the view, and come when asked for", async () => {
    const connection = seated();
    expect(socket().sent).toMatchObject([{ t: "hello", brief: true }]);
    const details = connection.details();
    answer("Too far.");
    expect(await details).toEqual({ why: "Too far." });
  });

  test("are asked for once for each view, and the answers are kept apart", async () => {
    const connection = seated();
    const asked = [connection.details(), connection.details()];
    expect(requests()).toBe(1);
    socket().hear({ t: "patch", seq: 2, ops: [{ op: "add", path: "/game", value: {} }] });
    asked.push(connection.details());
    answer("old");
    answer("new");
    asked.push(connection.details());
    expect((await Promise.all(asked)).map(({ why }) => why)).toEqual(["old", "old", "new", "new"]);
    expect(requests()).toBe(2);
  });

  test("are empty at once for a spectator", async () => {
    const connection = connect({ token: undefined });
    socket().greet(1);
    expect(await connection.details()).toEqual({});
    expect(requests()).toBe(0);
  });

  test("are empty at once while offline", async () => {
    const connection = seated();
    await cut();
    socket().open();
    expect(await connection.details()).toEqual({});
    expect(requests()).toBe(0);
  });

  test("that have come are still known offline", async () => {
    const connection = seated();
    void connection.details();
    answer("Too far.");
    await cut();
    expect(await connection.details()).toEqual({ why: "Too far." });
  });

  test("are empty if the socket is lost first, and the next socket is asked afresh", async () => {
    const connection = seated();
    const lost = connection.details();
    await cut();
    expect(await lost).toEqual({});
    greet();
    const again = connection.details();
    answer("Too far.");
    expect(await again).toEqual({ why: "Too far." });
  });

  test("are empty if the server refuses, and can be asked for again", async () => {
    const connection = seated();
    const refused = connection.details();
    socket().hear({ t: "error", code: "overloaded", message: "Too busy." });
    expect(await refused).toEqual({});
    void connection.details();
    expect(requests()).toBe(2);
  });
});

describe("news", () => {
  test("carries on across a reconnection, and what was missed is marked", async () => {
    const connection = connect();
    socket().greet(1, [item(1)]);
    socket().hear({ t: "patch", seq: 2, ops: [], news: [item(2)] });
    expect(connection.awayUntil.value).toBe(1);
    await cut();
    await vi.advanceTimersByTimeAsync(5000);
    socket().greet(4, [item(4)]);
    expect(connection.news.value).toEqual([item(1), item(2), item(4)]);
    expect(connection.awayUntil.value).toBe(4);
  });

  test("is not doubled when the server starts again from an earlier record", () => {
    const connection = connect();
    socket().greet(3, [item(1), item(2), item(3)]);
    socket().hear({ t: "state", seq: 2, view: {}, news: [item(1), item(2)] });
    expect(connection.news.value).toEqual([item(1), item(2)]);
  });
});

describe("commands", () => {
  test("are sent again in order, with the same ids, only after the next state", async () => {
    const connection = connect();
    socket().greet(1);
    const first = connection.act({ type: "first" });
    const [sent] = socket().acts;
    await cut();
    void connection.act({ type: "second" });
    socket().open();
    expect(socket().acts).toEqual([]);
    socket().greet(2);
    expect(socket().acts).toMatchObject([{ ...sent }, { action: { type: "second" } }]);

    socket().hear({ t: "patch", seq: 2, ops: [], acks: [sent?.id] });
    expect(await first).toBe(true);
    await cut();
    socket().greet(2);
    expect(socket().acts).toMatchObject([{ action: { type: "second" } }]);
  });

  test("outlive a reload", () => {
    let kept: readonly Command[] | undefined;
    const saved = { read: () => kept, write: (commands: readonly Command[]) => (kept = commands) };
    void connect({ storage: () => saved as Stored<never> }).act({ type: "move", prompt: 7 });
    connect({ storage: () => saved as Stored<never> });
    socket().greet(1);
    expect(socket().acts).toEqual([
      { t: "act", id: kept?.[0]?.id, action: { type: "move", prompt: 7 } },
    ]);
  });

  test("that are refused are reported and dropped", async () => {
    const onRefusal = vi.fn();
    const connection = connect({ onRefusal });
    socket().greet(1);
    const accepted = connection.act({ type: "move" });
    socket().hear({ t: "error", id: socket().acts[0]?.id, code: "late", message: "Too late." });
    expect(await accepted).toBe(false);
    expect(onRefusal).toHaveBeenCalledWith({ code: "late", message: "Too late." });
    expect(connection.outbox.commands.value).toEqual([]);
  });

  test("never hold half of a surrogate pair", () => {
    const connection = connect();
    socket().greet(1);
    void connection.act({ type: "tell", story: "a\ud83d b\ud83e\udda6" });
    expect(socket().acts).toMatchObject([{ action: { story: "a\ufffd b\ud83e\udda6" } }]);
  });
});

describe("the link", () => {
  test("notices silence within ten seconds", async () => {
    const connection = connect();
    socket().greet(1);
    await vi.advanceTimersByTimeAsync(10_000);
    expect(connection.status.value).toBe("lost");
    expect(FakeSocket.all).toHaveLength(2);
  });

  test("stays up while pings are answered", () => {
    connect();
    socket().greet(1);
    for (let ping = 0; ping < 10; ping++) {
      vi.advanceTimersToNextTimer();
      expect(socket().sent.pop()).toEqual({ t: "ping" });
      socket().hear({ t: "pong", seq: 1 });
    }
    expect(FakeSocket.all).toHaveLength(1);
  });

  test.each(["pong", "new socket"])("on waking, keeps whichever is first: the %s", (winner) => {
    const connection = connect();
    const old = socket();
    old.greet(1);
    connection.wake();
    const rival = socket();
    expect(old.sent.at(-1)).toEqual({ t: "ping" });
    if (winner === "pong") old.hear({ t: "pong", seq: 1 });
    else rival.greet(2);
    const open = [old, rival].filter(({ readyState }) => readyState === FakeSocket.OPEN);
    expect(open).toEqual([winner === "pong" ? old : rival]);
    expect(connection.status.value).toBe("live");
  });

  test("never gives up, and never waits long", async () => {
    connect();
    for (let failures = 0; failures < 40; failures++) expect(await cut()).toBeLessThanOrEqual(4050);
  });

  test("spends no sockets on a server that is down, and opens one as soon as it is up", async () => {
    connect();
    healthz.mockRejectedValue(new TypeError("Failed to fetch"));
    socket().onclose?.({ code: 1006 });
    await vi.advanceTimersByTimeAsync(9000);
    expect(FakeSocket.all).toHaveLength(1);
    healthz.mockResolvedValue({ status: 200 });
    await vi.advanceTimersByTimeAsync(550);
    expect(FakeSocket.all).toHaveLength(2);
  });

  test("leaves a draining server at once, and unseen", async () => {
    const connection = connect();
    socket().greet(1);
    expect(await cut(1012)).toBe(0);
    expect(connection.status.value).toBe("live");
    expect(await cut(1012)).toBeGreaterThan(0);
  });

  test("gives a busy server a rest, and keeps its reason until it is let in", async () => {
    const connection = connect();
    socket().open();
    socket().hear({ t: "error", code: "overloaded", message: "Too busy." });
    expect(await cut(1013)).toBeGreaterThanOrEqual(2000);
    expect(connection.turnedAway.value?.message).toBe("Too busy.");
    socket().greet(1);
    expect(connection.turnedAway.value).toBeUndefined();
  });

  test("stops for good at a final error", () => {
    const connection = connect();
    socket().open();
    socket().hear({ t: "error", code: "bad_token", message: "No.", final: true });
    connection.wake();
    vi.advanceTimersByTime(60_000);
    expect(connection.ended.value).toEqual({ code: "bad_token", message: "No." });
    expect(FakeSocket.all).toHaveLength(1);
  });
});
