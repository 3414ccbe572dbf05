import { ROOT } from "./root";

const PREFIX_AT_ROOT = "longtable.";
/** Servers under different paths of one site share its storage, so each has keys of its own. */
const PREFIX = ROOT ? `longtable${ROOT}:` : PREFIX_AT_ROOT;

/** Stands in for this page's lifetime when the browser's storage is blocked or full. */
const unsaved = new Map<string, string>();

export interface Stored<T> {
  read(): T | undefined;
  write(value: T): void;
}

/** One JSON value that outlives a reload. Never throws. */
export function stored<T>(key: string): Stored<T> {
  return {
    read() {
      try {
        // The last is for a server that has moved from the root of its site, so that no seat is lost.
        const json =
          unsaved.get(key) ??
          localStorage.getItem(PREFIX + key) ??
          localStorage.getItem(PREFIX_AT_ROOT + key);
        return json === null ? undefined : (JSON.parse(json) as T);
      } catch {
        return undefined;
      }
    },
    write(value) {
      const json = JSON.stringify(value);
      try {
        localStorage.setItem(PREFIX + key, json);
        unsaved.delete(key);
      } catch {
        unsaved.set(key, json);
      }
    },
  };
}

/** False if a reload would lose something that was meant to outlive it. */
export const isAllStored = () => unsaved.size === 0;

/** Whether some stored value holds exactly this text. */
export function isStored(text: string): boolean {
  const holds = (key: string) => localStorage.getItem(key)?.includes(JSON.stringify(text));
  return Object.keys(localStorage).some((key) => key.startsWith(PREFIX) && holds(key));
}

export function eraseStored(keyStart: string): void {
  for (const key of unsaved.keys()) if (key.startsWith(keyStart)) unsaved.delete(key);
  try {
    for (const key of Object.keys(localStorage)) {
      if (key.startsWith(PREFIX + keyStart)) localStorage.removeItem(key);
    }
  } catch {
    // Blocked storage holds nothing to erase.
  }
}
