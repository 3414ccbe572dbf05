import { timeout } from "./timeout";

const EAGER_MS = 400;
const IDLE_MS = 5000;
/** Short enough that unanswered requests never use up a browser's six connections. */
const PATIENCE_MS = 2000;
/** What a reverse proxy says when there is no server behind it. */
const NO_SERVER = [502, 504];

/**
 * Finds out when the server can be reached again. It asks by HTTP, because browsers make each
 * new websocket wait, for seconds, once several have failed.
 */
export class ReachabilityProbe {
  isEager = true;
  private searching: AbortController | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly url: string) {}

  /** Asks until it is answered. `wasDown` is false if the very first request was. */
  search(found: (wasDown: boolean) => void): void {
    this.stop();
    const { signal } = (this.searching = new AbortController());
    const ask = async (wasDown: boolean) => {
      const pause = (this.isEager ? EAGER_MS : IDLE_MS) * (1 + Math.random() / 4);
      this.timer = setTimeout(() => void ask(true), pause);
      if (!(await this.isAnswered()) || signal.aborted) return;
      this.stop();
      found(wasDown);
    };
    void ask(false);
  }

  stop(): void {
    clearTimeout(this.timer);
    this.searching?.abort();
  }

  private async isAnswered(): Promise<boolean> {
    const signal = timeout(PATIENCE_MS);
    try {
      const asking = { method: "HEAD", mode: "no-cors", cache: "no-store", signal } as const;
      return !NO_SERVER.includes((await fetch(this.url, asking)).status);
    } catch {
      return false;
    }
  }
}
