import { signal } from "@preact/signals";

const SHORTEST_MS = 2500;
const MS_PER_CHARACTER = 45;

const message = signal<{ words: string; shownAt: number }>();
let timer: ReturnType<typeof setTimeout> | undefined;

/** Say something briefly, such as why a thing cannot be used. */
export function toast(words: string): void {
  message.value = { words, shownAt: Date.now() };
  clearTimeout(timer);
  timer = setTimeout(clearToast, SHORTEST_MS + MS_PER_CHARACTER * words.length);
}

export function clearToast(): void {
  message.value = undefined;
}

export function Toasts() {
  return (
    <div class="toasts" role="alert">
      {message.value && <p key={message.value.shownAt}>{message.value.words}</p>}
    </div>
  );
}
