import { MainAction } from "../../../kit/Stage";
import { Cancel } from "../parts/Deeds";
import { UnitNote } from "../parts/Notes";
import { Summoning } from "../sheets/Summoning";
import { text } from "../text";
import { squaresIn, type ChoiceOf, type Plan, type TurnDesk } from "./plan";
import { refuse } from "./reasons";
import { placingMarks } from "./walk";

export function summonPlan(desk: TurnDesk, choice: ChoiceOf<"summon">): Plan {
  const { battle, choose, cancel } = desk;
  const { card } = choice;
  if (card === undefined) {
    return {
      scene: "reserve",
      status: text.summon.status,
      overlay: (
        <Summoning onChoose={(id) => choose({ kind: "summon", card: id })} onClose={cancel} />
      ),
      actions: <Cancel onClick={cancel} />,
    };
  }
  const { name } = battle.face(card);
  const squares = squaresIn(battle.offer("summon")?.choose.to);
  const to = choice.to ?? squares[0];
  const summon = () => battle.send("summon", { card, to });
  return {
    scene: "summon",
    status: text.summon.place(name),
    note: <UnitNote id={card} />,
    marks: placingMarks({
      unit: card,
      squares,
      chosen: to,
      onChoose: (square) => choose({ ...choice, to: square }),
      onConfirm: summon,
      onRefuse: (square) => refuse(battle, "summon", square),
    }),
    actions: (
      <>
        <Cancel onClick={() => choose({ kind: "summon" })} />
        <MainAction move={{ type: "summon", card, to }} onClick={summon}>
          {text.summon.confirm(name)}
        </MainAction>
      </>
    ),
  };
}

export function ritualPlan({ battle, cancel }: TurnDesk): Plan {
  return {
    scene: "ritual",
    status: text.ritual.status,
    note: <p class="we-note">{text.ritual.about(battle.game.summoning.turns)}</p>,
    marks: { onSquare: cancel },
    actions: (
      <>
        <Cancel onClick={cancel} />
        <MainAction
          move={{ type: "begin_summoning" }}
          onClick={() => battle.send("begin_summoning")}
        >
          {text.ritual.confirm}
        </MainAction>
      </>
    ),
  };
}
