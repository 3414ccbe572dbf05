import { MainAction } from "../../../kit/Stage";
import { toast } from "../../../kit/Toast";
import { chestAt, lit, type Light, type Marks } from "../board/marks";
import { Cancel, Deed } from "../parts/Deeds";
import { stillToAct } from "../parts/EndAll";
import { hasSpell } from "../targets";
import { text } from "../text";
import { squaresIn, type ChoiceOf, type Plan, type TurnDesk } from "./plan";

/** The squares that the active unit may walk to, each marked with what it would allow. */
export function walkingMarks({ battle, choose, study }: TurnDesk): Marks {
  const reach = squaresIn(battle.offer("move")?.choose.to);
  const { attack = [], travel = [] } = battle.you?.game.vantages ?? {};
  const lights = new Map<number, Light>([
    ...lit(reach, "step"),
    ...lit(travel, "travel"),
    ...lit(attack, "attack"),
  ]);
  return {
    lights,
    onSquare: (square) =>
      reach.includes(square) ? choose({ kind: "walk", to: square }) : study(square),
  };
}

/** A second tap on the square walks there, and ends the turn too if nothing would be left to do. */
export function walkPlan(desk: TurnDesk, { to }: ChoiceOf<"walk">): Plan {
  const { battle, actor, cancel } = desk;
  const marks = walkingMarks(desk);
  const chest = chestAt(battle, actor.planet, to);
  const mayOpen =
    chest === "magic"
      ? battle.game.magic_deck > 0
      : chest === "artifact" && (actor.rank === "protagonist" || actor.rank === "mastermind");
  const opens = mayOpen && !!battle.game.turn?.opens_on_arrival;
  const hasMore =
    marks.lights?.get(to) !== "step" ||
    hasSpell(battle) ||
    actor.rank === "mastermind" ||
    (mayOpen && !opens);
  const finishing = opens ? text.walk.moveAndOpen : text.walk.moveAndEnd;
  const walking = (thenAct: boolean) => ({ type: thenAct ? "move" : "move_and_end", to });
  const walk = (thenAct: boolean) => () => battle.send(walking(thenAct).type, { to });
  return {
    scene: "walk",
    status: text.walk.status(battle.face(actor.id).name),
    marks: {
      ...marks,
      chosen: to,
      ghost: { unit: actor.id, square: to },
      onSquare: (square) => (square === to ? walk(hasMore)() : marks.onSquare?.(square)),
    },
    actions: (
      <>
        <Cancel onClick={cancel} />
        <Deed sign={hasMore ? "end" : "steps"} move={walking(!hasMore)} onClick={walk(!hasMore)}>
          {hasMore ? finishing : text.walk.moveOnly}
        </Deed>
        <MainAction move={walking(hasMore)} onClick={walk(hasMore)}>
          {hasMore ? text.walk.move : finishing}
        </MainAction>
      </>
    ),
  };
}

/** All my protagonists that have yet to move walk towards one square. */
export function marchPlan(
  { battle, actor, choose, cancel }: TurnDesk,
  { to }: ChoiceOf<"march">,
): Plan {
  const floor = squaresIn(battle.offer("march")?.choose.to);
  const party = [actor, ...stillToAct(battle)].filter(({ rank }) => rank === "protagonist");
  const march = () => battle.send("march", { to });
  return {
    scene: "march",
    status: text.march.status,
    note: <p class="we-note">{text.march.about(party.map(({ id }) => battle.face(id).name))}</p>,
    marks: {
      lights: lit(floor, "place"),
      chosen: to,
      onSquare: (square) => {
        if (square === to) march();
        else if (floor.includes(square)) choose({ kind: "march", to: square });
        else toast(text.board.about.wall);
      },
    },
    actions: (
      <>
        <Cancel onClick={cancel} />
        <MainAction
          blocked={to === undefined && text.march.choose}
          move={{ type: "march", to }}
          onClick={march}
        >
          {text.march.confirm}
        </MainAction>
      </>
    ),
  };
}

interface Placing {
  unit: string;
  squares: readonly number[];
  chosen: number | undefined;
  onChoose: (square: number) => void;
  onConfirm: () => void;
  onRefuse: (square: number) => void;
}

/** Marks for putting a unit on one of some squares: a tap tries it there, and another confirms. */
export function placingMarks(placing: Placing): Marks {
  const { unit, squares, chosen, onChoose, onConfirm, onRefuse } = placing;
  return {
    lights: lit(squares, "place"),
    chosen,
    ghost: chosen === undefined ? undefined : { unit, square: chosen },
    onSquare: (square) => {
      if (square === chosen) onConfirm();
      else if (squares.includes(square)) onChoose(square);
      else onRefuse(square);
    },
  };
}
