import { signal, type Signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Stored } from "../protocol/storage";

type Stamp = string | number;
type Entries = Partial<Record<string, { stamp: Stamp; value: unknown }>>;

/** One viewer's half-made choices at one table. */
export class Drafts {
  private readonly entries: Signal<Entries>;

  constructor(private readonly saved?: Stored<Entries>) {
    this.entries = signal(saved?.read() ?? {});
  }

  read(name: string, stamp: Stamp): unknown {
    const entry = this.entries.value[name];
    return entry?.stamp === stamp ? entry.value : undefined;
  }

  write(name: string, stamp: Stamp, value: unknown): void {
    this.entries.value = { ...this.entries.value, [name]: { stamp, value } };
    this.saved?.write(this.entries.value);
  }
}

export const DraftsContext = createContext(new Drafts());

/**
 * State that survives other players' moves, reconnects and reloads. It goes back to `initial`
 * when `stamp` changes, so pass the number of the prompt or round that it belongs to.
 */
export function useDraft<T>(name: string, stamp: Stamp, initial: T): [T, (value: T) => void] {
  const drafts = useContext(DraftsContext);
  const value = drafts.read(name, stamp) as T | undefined;
  return [value === undefined ? initial : value, (next) => drafts.write(name, stamp, next)];
}
