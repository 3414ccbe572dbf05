import type { ChestKind } from "../art/Chest";
import type { Battle, Unit } from "../battle";
import type { ImpactView } from "../view.generated";

/** Why a square is lit: for a walk and what it would allow, to put a unit on, or as a target. */
export type Light = "step" | "attack" | "travel" | "place" | "target";

/** What a choice in the making adds to a planet's grid. */
export interface Marks {
  lights?: ReadonlyMap<number, Light>;
  chosen?: number;
  /** A unit shown where it would stand. */
  ghost?: { unit: string; square: number };
  foreseen?: readonly ImpactView[];
  /** Whose reach is outlined. */
  studied?: Unit;
  onSquare?: (square: number) => void;
}

export function lit(squares: readonly number[], light: Light): Map<number, Light> {
  return new Map(squares.map((square) => [square, light]));
}

export function chestAt({ game }: Battle, planet: string, square: number): ChestKind | undefined {
  const chests = game.planets[planet];
  if (chests?.magic_chests.includes(square)) return "magic";
  return chests?.artifact_chests.includes(square) ? "artifact" : undefined;
}

export function unitAt(battle: Battle, planet: string, square: number): Unit | undefined {
  return battle.unitsOn(planet).find((unit) => unit.square === square);
}
