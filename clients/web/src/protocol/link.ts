import { backoff } from "./backoff";
import type { ClientFrame, ServerFrame } from "./types";
import { encode } from "./unicode";

const QUIET_MS = 3000;
const PONG_MS = 5000;
const PONG_AFTER_WAKING_MS = 2000;

export interface LinkEvents {
  opened(): void;
  received(frame: ServerFrame): void;
  lost(): void;
}

/** A socket that notices silence, and opens again until it is stopped. */
export class Link {
  private socket: WebSocket | undefined;
  /** Whichever is next: a ping, giving up on an answer, or another attempt. */
  private timer: ReturnType<typeof setTimeout> | undefined;
  private failures = 0;
  private running = false;

  constructor(
    private readonly url: string,
    private readonly events: LinkEvents,
  ) {}

  start(): void {
    this.running = true;
    this.open();
  }

  stop(): void {
    this.running = false;
    this.discardSocket();
  }

  send(frame: ClientFrame): void {
    if (this.isOpen) this.socket?.send(encode(frame));
  }

  /** After a sleep a socket can look open and be dead, so ask now. */
  check(): void {
    if (!this.running) return;
    if (this.isOpen) this.ping(PONG_AFTER_WAKING_MS);
    else this.open();
  }

  private get isOpen(): boolean {
    return this.socket?.readyState === WebSocket.OPEN;
  }

  private open(): void {
    this.discardSocket();
    const socket = (this.socket = new WebSocket(this.url));
    socket.onopen = () => this.events.opened();
    socket.onclose = () => this.retry();
    socket.onmessage = ({ data }: MessageEvent<string>) => this.receive(data);
    this.after(QUIET_MS + PONG_MS, () => this.retry());
  }

  private receive(data: string): void {
    this.after(QUIET_MS, () => this.ping(PONG_MS));
    try {
      this.events.received(JSON.parse(data) as ServerFrame);
      this.failures = 0;
    } catch (error) {
      // A frame that cannot be used leaves the view in doubt; a new socket brings a whole one.
      console.error(error);
      this.retry();
    }
  }

  private ping(patience: number): void {
    this.send({ t: "ping" });
    this.after(patience, () => this.retry());
  }

  private retry(): void {
    this.discardSocket();
    this.after(backoff(this.failures++), () => this.open());
    this.events.lost();
  }

  private discardSocket(): void {
    clearTimeout(this.timer);
    if (!this.socket) return;
    this.socket.onopen = this.socket.onclose = this.socket.onmessage = null;
    this.socket.close();
    this.socket = undefined;
  }

  private after(delay: number, then: () => void): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(then, delay);
  }
}
