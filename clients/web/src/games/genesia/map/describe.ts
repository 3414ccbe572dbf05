import { text } from "../text";
import type { World } from "../world";
import { stacksIn } from "./stacks";

/** All that the map shows of a region, in words. */
export function describeRegion(world: World, id: string): string {
  const { name, value, homeland, continent } = world.land(id);
  const region = world.region(id);
  const nameOf = (people: number) => world.people(people).name;
  const stacks = stacksIn(id, region);
  return [
    text.map.worth(name, value),
    homeland && continent !== null && text.map.homeland(nameOf(continent)),
    ...stacks.map(({ people, clans }) => text.map.stack(nameOf(people), clans)),
    region.city && region.owner !== null && text.map.city(nameOf(region.owner)),
    !region.city && !stacks.length && text.map.empty,
    world.me?.city_sites.includes(id) && world.game.phase !== "over" && text.map.site,
  ]
    .filter(Boolean)
    .join(" ");
}
