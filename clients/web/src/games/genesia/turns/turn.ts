import type { ComponentChildren } from "preact";
import { optionsOf } from "../../../protocol/offers";
import type { Chooser } from "../../../protocol/types";
import type { Overlay } from "../map/marks";
import type { Me, World } from "../world";

/** A half-made choice. */
export interface Choice {
  doing?: "recruit" | "move" | "aim" | "war" | "peace";

  card?: string;
  from?: string;
  to?: string;
  clans?: number;
  regions?: string[];
}

export interface Play {
  world: World;
  me: Me;
  choice: Choice;
  choose: (choice: Choice) => void;
}

/** How the table looks while one question is open. */
export interface Turn extends Overlay {
  /** Names the step for the stage. */
  scene: string;
  status: string;
  /** Takes the place of my hand. */
  dock?: ComponentChildren;
  actions?: ComponentChildren;
}

export const idsIn = (chooser: Chooser | undefined) => optionsOf(chooser).map(String);

/** The only one, which needs no choosing. */
export const sole = (ids: readonly string[]) => (ids.length === 1 ? ids[0] : undefined);

export const present = (...ids: (string | undefined)[]) => ids.filter((id) => id !== undefined);

/** My continent and the way to the middle of the map. */
export function homeFront({ world: { chart }, me }: Play): string[] {
  const prize = chart.all.reduce((best, land) => (land.value > best.value ? land : best));
  return [prize, ...chart.all.filter((land) => land.continent === me.index)].map(({ id }) => id);
}
