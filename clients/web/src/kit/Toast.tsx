import { signal } from "@preact/signals";

const SHORTEST_MS = 2500;
const MS_PER_CHARACTER = 45;
const PATIENCE_MS = 500;

const message = signal<{ words: string; shownAt: number }>();
let timer: ReturnType<typeof setTimeout> | undefined;
/** The words that `toastWhenKnown` waits for, until something else is said or tapped. */
let awaited: Promise<unknown> | undefined;

/** Say something briefly, such as why a thing cannot be used. */
export function toast(words: string): void {
  awaited = undefined;
  message.value = { words, shownAt: Date.now() };
  clearTimeout(timer);
  timer = setTimeout(clearToast, SHORTEST_MS + MS_PER_CHARACTER * words.length);
}

/**
 * Answers a tap with words that have to be fetched. A link that has died unnoticed brings none, so
 * `meanwhile` is said if they are slow. They are dropped if the player has moved on by then.
 */
export function toastWhenKnown(words: Promise<string | undefined>, meanwhile: string): void {
  clearToast();
  awaited = words;
  timer = setTimeout(() => {
    toast(meanwhile);
    awaited = words;
  }, PATIENCE_MS);
  void words.then((known) => {
    if (awaited !== words || (known && known === message.peek()?.words)) return;
    if (known) toast(known);
    else clearToast();
  });
}

export function clearToast(): void {
  awaited = undefined;
  clearTimeout(timer);
  message.value = undefined;
}

export function Toasts() {
  return (
    <div class="toasts" role="alert">
      {message.value && <p key={message.value.shownAt}>{message.value.words}</p>}
    </div>
  );
}
