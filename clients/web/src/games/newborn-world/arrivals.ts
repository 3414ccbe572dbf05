import type { Lore } from "./lore";
import { text } from "./text";
import type { ChapterView } from "./view.generated";

/** What is said of the god or Apex that rose in a chapter. It differs each time that one rises. */
export function arrivalIn(lore: Lore, chronicle: readonly ChapterView[], index: number): string {
  const powers = chronicle.slice(0, index + 1).map(lore.powerOf);
  const power = powers.at(-1);
  if (!power) return "";
  const times = powers.filter(({ id }) => id === power.id).length;
  const line = [power.arrival, ...(power.returns ?? [])][times - 1];
  return line?.replaceAll("{god}", () => power.name) ?? text.ascent.risenAgain(power.name, times);
}
