import { signal } from "@preact/signals";
import { Refused, request } from "../protocol/http";
import type { Snapshot } from "./shapes.generated";
import { text } from "./text";

const RETRY_MS = 500;
/** Long enough for a bot to reach its limit, or for stuck code to end its process. */
const PATIENCE_MS = 30_000;

export const snapshot = signal<Snapshot | undefined>(undefined);
export const isLost = signal(false);
/** What came of the latest command, if there is anything to say. */
export const notice = signal("");

function take(next: Snapshot): void {
  if (next.version > (snapshot.peek()?.version ?? 0)) snapshot.value = next;
}

/** Each save ends the server in the middle of a request, so one failure means nothing. */
export async function followServer(): Promise<never> {
  for (let failures = 0, seen = 0; ;) {
    try {
      const next = await request<Snapshot>(`/dev/api/snapshot?seen=${seen}`, {
        patience: PATIENCE_MS,
      });
      take(next);
      [failures, seen] = [0, next.version];
    } catch {
      failures += 1;
    }
    isLost.value = failures > 2;
    if (isLost.value) await new Promise((done) => setTimeout(done, RETRY_MS));
  }
}

export const post = <Reply = Snapshot>(name: string, body: object) =>
  request<Reply>(`/dev/api/${name}`, { body, patience: PATIENCE_MS });

export const explain = (error: unknown) =>
  error instanceof Refused ? error.message : text.unanswered;

/** Resolves to whether the server carried it out. */
export async function command(name: string, body: object): Promise<boolean> {
  try {
    take(await post(name, body));
    notice.value = "";
    return true;
  } catch (error) {
    notice.value = explain(error);
    return false;
  }
}
