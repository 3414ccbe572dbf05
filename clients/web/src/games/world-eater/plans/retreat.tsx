import { Button } from "../../../kit/Button";
import { MainAction } from "../../../kit/Stage";
import { lit, unitAt } from "../board/marks";
import { Cancel } from "../parts/Deeds";
import { Forecast } from "../parts/Forecast";
import { text } from "../text";
import { squaresIn, type ChoiceOf, type Plan, type TurnDesk } from "./plan";
import { refuse } from "./reasons";
import { placingMarks } from "./walk";

export function retreatPlan(desk: TurnDesk, { to }: ChoiceOf<"retreat">): Plan {
  const { battle, actor, choose, cancel } = desk;
  const flee = () => battle.send("retreat", { to });
  return {
    scene: "retreat",
    status: text.retreat.status(battle.face(actor.id).name),
    note: <p class="we-note">{text.retreat.about}</p>,
    marks: placingMarks({
      unit: actor.id,
      squares: squaresIn(battle.offer("retreat")?.choose.to),
      chosen: to,
      onChoose: (square) => choose({ kind: "retreat", to: square }),
      onConfirm: flee,
      onRefuse: (square) => refuse(battle, "move", square),
    }),
    actions: (
      <>
        <Cancel onClick={cancel} />
        <MainAction
          blocked={to === undefined && text.board.notLit}
          move={{ type: "retreat", to }}
          onClick={flee}
        >
          {text.retreat.confirm}
        </MainAction>
      </>
    ),
  };
}

/** The mastermind's answer to tails. The hardest hitter is suggested. */
export function blowPlan({ battle, actor, study }: TurnDesk, favoured?: string): Plan {
  const { game, face, unit, send } = battle;
  const harm = (blow: (typeof game.blows)[number]) => blow.impacts[0]?.amount ?? 0;
  const blow =
    game.blows.find((other) => other.unit === favoured) ??
    game.blows.toSorted((a, b) => harm(b) - harm(a))[0];
  const strike = () => send("blow", { unit: blow?.unit });
  return {
    scene: "blow",
    status: text.retreat.blowStatus(face(actor.id).name),
    note: blow && (
      <div class="we-note">
        <div>
          <p class="soft">{text.retreat.blowBy(face(blow.unit).name)}</p>
          <Forecast impacts={blow.impacts} />
        </div>
      </div>
    ),
    marks: {
      lights: lit(
        game.blows.flatMap((other) => unit(other.unit)?.square ?? []),
        "target",
      ),
      chosen: unit(blow?.unit)?.square,
      foreseen: blow?.impacts,
      onSquare: (square) => {
        const isAgain =
          favoured === blow?.unit && unitAt(battle, actor.planet, square)?.id === favoured;
        if (favoured && isAgain) strike();
        else study(square);
      },
    },
    actions: (
      <>
        <Button move={{ type: "spare" }} onClick={() => send("spare")}>
          {text.retreat.spare}
        </Button>
        <MainAction move={{ type: "blow", unit: blow?.unit }} onClick={strike}>
          {text.aim.strike(blow ? harm(blow) : 0)}
        </MainAction>
      </>
    ),
  };
}
