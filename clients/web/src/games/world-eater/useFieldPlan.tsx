import { useDraft } from "../../kit/drafts";
import { useHint } from "../../kit/learning/hint";
import { useShowing } from "../../kit/showing";
import { MainAction } from "../../kit/Stage";
import { toastWhenKnown } from "../../kit/Toast";
import type { Battle } from "./battle";
import { unitAt } from "./board/marks";
import { sceneOf } from "./happenings";
import { choiceFor } from "./learning/hints";
import { PlanetNote } from "./parts/Notes";
import { planFor, studying } from "./plans";
import { NOTHING, type Choice, type Desk, type Plan } from "./plans/plan";
import { remarkOn } from "./plans/reasons";
import { text } from "./text";

const MAP = "map";

/** Where I must move, or else where the latest deed was done, so that its blows can be seen. */
function planetOfInterest(battle: Battle, isPlaying: boolean): string {
  const { game, active, isMine, table, news, unit } = battle;
  if (isMine && active) return active.planet;
  const seat = active && table.seats[active.seat];
  // Bots are too quick for a waiting player to follow from planet to planet.
  if (isPlaying && (seat?.bot || seat?.stand_in)) return game.guard_planet;
  return sceneOf(news, (id) => unit(id)?.planet) ?? game.guard_planet;
}

/** The player's half-made choice and what they are looking at, and the plan that follows. */
export function useFieldPlan(battle: Battle, movedAt: number) {
  const stamp = battle.you?.offers[0]?.prompt ?? `after ${movedAt}`;
  const [choice, choose] = useDraft<Choice>("choice", stamp, NOTHING);
  const [sight, setSight] = useDraft<string | null>("sight", stamp, null);
  const home = planetOfInterest(battle, useShowing().mode === "played");
  const cancel = () => choose(NOTHING);
  const goBack = () => setSight(null);
  useHint((action) => {
    choose(choiceFor(action));
    goBack();
  });
  const lookAt = (planet: string) => {
    if (choice.kind === "unit") cancel();
    setSight(planet === home && !battle.game.vote ? null : planet);
  };

  const studyOn = (planet: string) => (square: number) => {
    const unit = unitAt(battle, planet, square);
    const isNew = unit && !(choice.kind === "unit" && choice.unit === unit.id);
    choose(isNew ? { kind: "unit", unit: unit.id } : NOTHING);
    toastWhenKnown(remarkOn(battle, planet, square), text.unfit);
  };
  const desk: Desk = { battle, choose, cancel, study: studyOn(home) };
  const proper = planFor(desk, choice, lookAt);

  const back = <MainAction onClick={goBack}>{text.map.back(battle.isMine)}</MainAction>;
  const elsewhere = (planet: string): Plan => {
    const { name } = battle.planet(planet);
    const status = battle.isMine ? text.map.looking(name) : proper.status;
    const marks = { onSquare: studyOn(planet) };
    const note = <PlanetNote id={planet} />;
    // A card that I am aiming waits for my return, rather than hide what this planet holds.
    const studied = battle.isMine && choice.kind === "card" ? NOTHING : choice;
    return studying(desk, studied, {
      scene: "elsewhere",
      status,
      planet,
      marks,
      note,
      actions: back,
    });
  };
  const map: Plan = {
    scene: "map",
    status: battle.isMine ? text.map.status : proper.status,
    course: { onPlanet: lookAt },
    hint: battle.isMine ? undefined : `${text.map.status}.`,
    actions: back,
  };

  const plan = sight === null ? proper : sight === MAP ? map : elsewhere(sight);
  return {
    plan,
    choice,
    lookAt,
    /** The planet in view, or behind the star map. */
    planet: plan.planet ?? home,
    /** Changes whenever the main action may have a new meaning. */
    step: `${stamp} ${plan.scene}`,
    isMapOpen: sight === MAP,
    toggleMap: () => setSight(sight === MAP ? null : MAP),
    toggleCard: (card: string) => {
      const target = choice.kind === "unit" ? choice.unit : undefined;
      const isHeld = choice.kind === "card" && choice.card === card;
      const aimed = choice.kind === "card" ? choice.target : target;
      choose(isHeld ? NOTHING : { kind: "card", card, target: aimed });
      if (battle.isMine || sight === MAP) goBack();
    },
  };
}

export type FieldPlan = ReturnType<typeof useFieldPlan>;
