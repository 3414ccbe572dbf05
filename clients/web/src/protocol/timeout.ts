/** `AbortSignal.timeout`, which iOS has only from 16. */
export function timeout(ms: number): AbortSignal {
  const controller = new AbortController();
  const reason = new DOMException("The server did not answer in time.", "TimeoutError");
  const timer: unknown = setTimeout(() => controller.abort(reason), ms);
  // In Node, the timer must not keep a finished program running.
  (timer as { unref?: () => void }).unref?.();
  return controller.signal;
}
