import { effect, signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { claims } from "../people/seats";
import { useAttempts } from "../people/useAttempts";
import { canHaveProfiles, knownProfiles, profiles } from "./profiles";

/** A first-time visitor needs none of it. */
const loadMatching = () => import("./matching");

/** The table whose page has been opened, once it has been searched for this browser's people. */
export const searched = signal<string>();

export function useOwnSeats(code: string | undefined): void {
  useEffect(() => () => (searched.value = undefined), [code]);
  useAttempts(code, async () => {
    try {
      await knownProfiles();
      const isMissing = (id: string) =>
        !claims.peek().some((c) => c.code === code && c.profile === id);
      const missing = profiles
        .peek()
        .map(({ id }) => id)
        .filter(isMissing);
      if (code && missing.length > 0) await (await loadMatching()).findSeats(code, missing);
    } finally {
      // A failure does not keep a guest from joining. The search is tried again meanwhile.
      searched.value = code;
    }
  });
}

const tried = new Set<string>();

/** Adopts seats from before there were profiles, and those that come by a claim or a fork. */
export function keepAdopting(): void {
  if (!canHaveProfiles) return;
  let queue = Promise.resolve();
  effect(() => {
    for (const claim of claims.value) {
      const { token, profile, key } = claim;
      if (!token || profile !== undefined || tried.has(key)) continue;
      tried.add(key);
      // One that fails keeps working by its token, and is tried again on the next visit.
      queue = queue
        .then(async () => (await loadMatching()).adopt({ ...claim, token }))
        .catch(() => undefined);
    }
  });
}
