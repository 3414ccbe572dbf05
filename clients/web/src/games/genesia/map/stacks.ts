import type { Change } from "../news";
import type { GuestView, RegionView } from "../view.generated";

/** Everyone's clans in a region, its owner's first, as they were before some changes. */
export function stacksIn(
  id: string,
  region: RegionView,
  undone: readonly Change[] = [],
): GuestView[] {
  const counts = new Map<number, number>();
  if (region.owner !== null) counts.set(region.owner, region.clans);
  for (const { people, clans } of region.guests) counts.set(people, clans);
  for (const { people, region, change } of undone) {
    if (region === id) counts.set(people, (counts.get(people) ?? 0) - change);
  }
  return [...counts].flatMap(([people, clans]) => (clans > 0 ? { people, clans } : []));
}

export function clansIn(region: RegionView, people: number | undefined): number {
  if (region.owner === people) return region.clans;
  return region.guests.find((guest) => guest.people === people)?.clans ?? 0;
}
