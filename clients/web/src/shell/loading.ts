import { useEffect, useState } from "preact/hooks";
import { LANGUAGE } from "../kit/language";
import { text } from "../kit/text";
import { backoff } from "../protocol/backoff";
import { Busy, fetchFaces, fetchGames, fetchPack, fetchTablePack, Refused } from "../protocol/http";
import type { TableView } from "../protocol/types";
import { reloadIfCodeIsMissing } from "./link/upgrades";

interface Loaded<T> {
  value?: T;
  error?: unknown;
}

const cache = new Map<string, unknown>();

/** What `load(id)` gives, kept for the page's life. It tries again until the server answers. */
export function useLoaded<T>(
  kind: string,
  id: string,
  load: (id: string) => Promise<T>,
): Loaded<T> {
  const key = `${kind}:${id}`;
  const [outcome, setOutcome] = useState<{ key: string; error?: unknown }>();
  useEffect(() => {
    let wanted = true;
    const attempt = async (failures: number) => {
      if (!wanted) return;
      try {
        if (!cache.has(key)) cache.set(key, await load(id));
        setOutcome({ key });
      } catch (error) {
        setOutcome({ key, error });
        reloadIfCodeIsMissing(error);
        if (!(error instanceof Refused))
          setTimeout(() => void attempt(failures + 1), backoff(failures));
      }
    };
    void attempt(0);
    return () => {
      wanted = false;
    };
  }, [key, id, load]);
  return {
    value: cache.get(key) as T | undefined,
    error: outcome?.key === key ? outcome.error : undefined,
  };
}

export const useGames = () => useLoaded("games", "", fetchGames);

export const useGameTitle = (id: string | undefined) =>
  useGames().value?.find((game) => game.id === id)?.title;

const loadPack = async (hash: string) => ({ data: hash ? await fetchPack(hash) : undefined });
const loadChosenPack = async (code: string) => ({ data: await fetchTablePack(code) });

/** A table's pack and card faces, once both have come. */
export function useContent({ code, packs, pack: { hash } }: TableView) {
  // Only a table's own route knows the game, whose catalogue translates the pack.
  const isPinned = hash === null || (packs.includes(hash) && LANGUAGE === "en");
  const pack = useLoaded(
    "pack",
    isPinned ? (hash ?? "") : code,
    isPinned ? loadPack : loadChosenPack,
  );
  const faces = useLoaded("faces", code, fetchFaces);
  return {
    content: pack.value && faces.value ? { pack: pack.value.data, faces: faces.value } : undefined,
    error: pack.error ?? faces.error,
  };
}

export function explain(error: unknown): string {
  return error instanceof Refused || error instanceof Busy ? error.message : text.unreachable;
}

export function whyWaiting(error: unknown): string {
  if (!error) return text.loading;
  return text.stillTrying(error instanceof Busy ? error.message : text.noAnswer);
}
