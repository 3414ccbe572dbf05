import { backoff } from "./backoff";
import { ReachabilityProbe } from "./reachabilityProbe";
import type { ClientFrame, ServerFrame } from "./types";
import { encode } from "./unicode";

/** The server counts a viewer as away after twice this long without a frame. */
const PING_MS = 4000;
const ANSWER_MS = 5000;
const ANSWER_AFTER_WAKING_MS = 2000;
const OPENING_MS = 8000;
/** A socket is tried this often even if the probe gets no answer, in case HTTP alone is blocked. */
const FALLBACK_ATTEMPT_MS = 10_000;
const SERVER_IS_DRAINING = 1012;
const SERVER_IS_BUSY = 1013;

export interface LinkEvents {
  /** A new socket is ready for its hello. It may replace one that was never reported lost. */
  opened(): void;
  /** `roundTrip` is the time since the hello or ping that a state or pong answers. */
  received(frame: ServerFrame, roundTrip: number): void;
  /** After a `check`, the old socket has proved to be alive and has delivered all that it held. */
  confirmed(): void;
  lost(): void;
}

type Timer = ReturnType<typeof setTimeout> | undefined;

/** A socket that notices silence, and opens again until it is stopped. */
export class Link {
  private socket: WebSocket | undefined;
  /** A second socket, which takes over if it opens before the first one answers a ping. */
  private replacement: WebSocket | undefined;
  /** The timer for giving up on an answer, or for the next attempt. */
  private deadline: Timer;
  private pingTimer: Timer;
  private openedAt = 0;
  private pingedAt: number[] = [];
  private failures = 0;
  private isRunning = false;
  private isAttended = true;
  private readonly probe: ReachabilityProbe;

  constructor(
    private readonly url: string,
    private readonly events: LinkEvents,
    private readonly Socket: typeof WebSocket = ownWebSocket(),
  ) {
    this.probe = new ReachabilityProbe(new URL("../healthz", url.replace(/^ws/, "http")).href);
  }

  start(): void {
    this.isRunning = true;
    this.open();
  }

  stop(): void {
    this.isRunning = false;
    this.probe.stop();
    this.discard();
  }

  send(frame: ClientFrame): void {
    if (this.isOpen) this.socket?.send(encode(frame));
  }

  /** Nobody is looking. Frames still arrive, but without pings the server counts us as away. */
  rest(): void {
    this.isAttended = this.probe.isEager = false;
  }

  /** After a sleep a socket can look open and be dead, so its pong races a new socket. */
  check(): void {
    this.isAttended = this.probe.isEager = true;
    if (!this.isRunning) return;
    if (this.isOpen) {
      this.ping();
      this.after(ANSWER_AFTER_WAKING_MS, () => this.retry());
      close(this.replacement);
      const replacement = (this.replacement = new this.Socket(this.url));
      replacement.onerror = ignore;
      replacement.onopen = () => {
        this.replacement = undefined;
        this.use(replacement);
        this.greet();
      };
    } else {
      this.open();
      // A phone says that it is online a little before it is, and that attempt may hang.
      this.probe.search((wasDown) => wasDown && this.open());
    }
  }

  private get isOpen(): boolean {
    return this.socket?.readyState === this.Socket.OPEN;
  }

  private open(): void {
    this.discard();
    this.use(new this.Socket(this.url));
  }

  private use(socket: WebSocket): void {
    this.discard();
    this.socket = socket;
    socket.onerror = ignore;
    socket.onopen = () => this.greet();
    socket.onmessage = ({ data }: MessageEvent<string>) => this.receive(data);
    socket.onclose = ({ code }) => {
      if (code === SERVER_IS_DRAINING && this.failures++ === 0) this.open();
      else this.retry(code === SERVER_IS_BUSY ? backoff(Infinity) : 0);
    };
    this.after(OPENING_MS, () => this.retry());
  }

  private greet(): void {
    this.probe.stop();
    this.openedAt = performance.now();
    this.pingTimer = setInterval(() => this.isAttended && this.ping(), PING_MS);
    this.events.opened();
  }

  private ping(): void {
    this.pingedAt.push(performance.now());
    this.send({ t: "ping" });
    if (this.deadline === undefined) this.after(ANSWER_MS, () => this.retry());
  }

  private receive(data: string): void {
    if (!this.replacement) this.clearDeadline();
    try {
      const frame = JSON.parse(data) as ServerFrame;
      const askedAt = frame.t === "pong" ? this.pingedAt.shift() : undefined;
      this.events.received(frame, performance.now() - (askedAt ?? this.openedAt));
      if (frame.t !== "error") this.failures = 0;
    } catch (error) {
      // A frame that cannot be used leaves the view in doubt; a new socket brings a whole one.
      console.error(error);
      this.retry();
    }
    // Only the answer to the latest ping counts: other frames may have lain in a buffer.
    if (this.replacement && this.pingedAt.length === 0) {
      this.clearDeadline();
      this.events.confirmed();
    }
  }

  private retry(leastPause = 0): void {
    const pause = Math.max(leastPause, backoff(this.failures++));
    this.discard();
    this.after(FALLBACK_ATTEMPT_MS, () => this.open());
    this.probe.search((wasDown) => this.after(wasDown ? leastPause : pause, () => this.open()));
    this.events.lost();
  }

  private clearDeadline(): void {
    clearTimeout(this.deadline);
    close(this.replacement);
    this.deadline = this.replacement = undefined;
  }

  private discard(): void {
    this.clearDeadline();
    clearInterval(this.pingTimer);
    close(this.socket);
    this.socket = undefined;
    this.pingedAt = [];
  }

  private after(delay: number, then: () => void): void {
    clearTimeout(this.deadline);
    this.deadline = setTimeout(then, delay);
  }
}

function ownWebSocket(): typeof WebSocket {
  if ("WebSocket" in globalThis) return WebSocket;
  throw new Error(
    "There is no WebSocket here. Use Node 22, or pass one, such as ws, as an option.",
  );
}

/** An error is followed by a close, but Node's `ws` throws one that nobody listens for. */
const ignore = () => undefined;

function close(socket: WebSocket | undefined): void {
  if (!socket) return;
  socket.onopen = socket.onclose = socket.onmessage = null;
  socket.close();
}
