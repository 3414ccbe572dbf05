import { UnitNote, WaitingCardNote } from "../parts/Notes";
import { text } from "../text";
import { aimPlan, CardNote } from "./aim";
import type { Choice, Desk, Plan, TurnDesk } from "./plan";
import { blowPlan, retreatPlan } from "./retreat";
import { ritualPlan, summonPlan } from "./summon";
import { flyPlan, recruitPlan, travelPlan, votePlan } from "./travel";
import { turnPlan } from "./turn";
import { marchPlan, walkPlan } from "./walk";

/** The plan for the game's phase and the player's choice so far. */
export function planFor(desk: Desk, choice: Choice, look: (planet: string) => void): Plan {
  const { game, active, isMine } = desk.battle;
  if (game.vote) return studying(desk, choice, votePlan(desk, game.vote, look));
  if (game.recruit) return studying(desk, choice, recruitPlan(desk, game.recruit));
  if (!isMine || !active) return studying(desk, choice, waitingPlan(desk));
  const turn = { ...desk, actor: active };
  if (game.phase !== "blow") return myTurn(turn, choice);
  return choice.kind === "unit"
    ? blowPlan(turn, choice.unit)
    : studying(desk, choice, blowPlan(turn));
}

function myTurn(desk: TurnDesk, choice: Choice): Plan {
  switch (choice.kind) {
    case "walk":
      return walkPlan(desk, choice);
    case "march":
      return marchPlan(desk, choice);
    case "retreat":
      return retreatPlan(desk, choice);
    case "summon":
      return summonPlan(desk, choice);
    case "ritual":
      return ritualPlan(desk);
    case "travel":
      return travelPlan(desk, choice);
    case "fly":
      return flyPlan(desk, choice);
    case "card": {
      const card = heldCard(desk, choice);
      return card ? aimPlan(desk, card, choice.target) : turnPlan(desk);
    }
    case "unit":
      return studying(desk, choice, turnPlan(desk, choice.unit));
    case "none":
      return turnPlan(desk);
  }
}

function waitingPlan({ battle, study }: Desk): Plan {
  const { game, active, awaited, face } = battle;
  const [player = ""] = awaited;
  const status =
    game.phase === "blow"
      ? text.retreat.blowWaiting(player)
      : active
        ? text.turn.waitingOn(player, face(active.id).name)
        : text.turn.waiting(awaited);
  return { scene: "waiting", status, marks: { onSquare: study } };
}

function heldCard({ battle }: Desk, choice: Choice) {
  return battle.cards.find(({ card }) => choice.kind === "card" && card === choice.card);
}

/** Adds the unit or card that the player has tapped only to read about. */
export function studying(desk: Desk, choice: Choice, plan: Plan): Plan {
  const card = heldCard(desk, choice);
  if (card) return { ...plan, note: <CardNote card={card} /> };
  if (choice.kind === "card" && desk.battle.you?.game.hand.includes(choice.card)) {
    return { ...plan, note: <WaitingCardNote id={choice.card} /> };
  }
  const unit = choice.kind === "unit" ? desk.battle.unit(choice.unit) : undefined;
  if (!unit) return plan;
  const marks = { ...plan.marks, studied: unit, chosen: unit.square };
  return { ...plan, marks, note: <UnitNote id={unit.id} /> };
}
