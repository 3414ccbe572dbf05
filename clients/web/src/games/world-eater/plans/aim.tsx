import { Tappable } from "../../../kit/Button";
import { MainAction } from "../../../kit/Stage";
import { Portrait } from "../art/Token";
import { useBattle } from "../battle";
import { lit, unitAt } from "../board/marks";
import { Cancel, Deed } from "../parts/Deeds";
import { Forecast } from "../parts/Forecast";
import { Note, Warning } from "../parts/Notes";
import { PlayableDetails } from "../sheets/Details";
import { bestTarget, damageTo } from "../targets";
import { text } from "../text";
import type { CardView, TargetView } from "../view.generated";
import { idsIn, type Plan, type TurnDesk } from "./plan";
import { refuseTarget } from "./reasons";

/** A card in hand on my turn: its targets and what it would do, or why it cannot be used. */
export function aimPlan(desk: TurnDesk, card: CardView, target: string | undefined): Plan {
  const { battle, actor, choose, cancel } = desk;
  const { name, kind } = battle.playable(card.card);
  const aim = bestTarget(card, target);
  const aimAt = (unit: string) => choose({ kind: "card", card: card.card, target: unit });
  const playing = {
    type: kind === "attack" ? "attack" : "cast",
    card: card.card,
    target: aim?.target,
  };
  const swapping = { type: "discard", card: card.card };
  const play = () => battle.send(playing.type, playing);
  const maySwap = idsIn(battle.offer("discard")?.choose.card).includes(card.card);
  const swap = () => battle.send("discard", { card: card.card });
  const note = <CardNote card={card} aim={aim} onAim={aimAt} />;

  if (card.why_not !== null) {
    return {
      scene: "unusable",
      status: (maySwap ? text.aim.swapStatus : text.aim.unusable)(name),
      note,
      marks: { onSquare: cancel },
      actions: (
        <>
          <Cancel onClick={cancel} />
          {maySwap && (
            <MainAction move={swapping} onClick={swap}>
              {text.aim.swapLong}
            </MainAction>
          )}
        </>
      ),
    };
  }

  const isFutile = !aim?.impacts.length;
  const damage = aim && damageTo(aim);
  const squares = card.targets.flatMap((other) => battle.unit(other.target)?.square ?? []);
  const returning = aim?.impacts.find((impact) => impact.kind === "resurrect");
  const onSquare = (square: number) => {
    const unit = unitAt(battle, actor.planet, square);
    if (!unit) cancel();
    else if (!squares.includes(square)) refuseTarget(battle, card.card, unit.id);
    // A suggested target takes one tap to accept, so that the tap which picks it never fires.
    else if (unit.id === target && !isFutile) play();
    else aimAt(unit.id);
  };
  const asking = squares.length > 1 ? text.aim.choose : text.aim.confirm;
  const verb =
    damage === undefined
      ? text.aim.cast
      : (kind === "attack" ? text.aim.strike : text.aim.castFor)(damage);
  return {
    scene: isFutile ? "futile" : "aim",
    status: (isFutile ? text.aim.futile : asking)(name),
    note,
    marks: {
      lights: lit(squares, "target"),
      chosen: battle.unit(aim?.target)?.square,
      foreseen: aim?.impacts,
      ghost: returning && { unit: returning.unit, square: returning.square ?? actor.square },
      onSquare,
    },
    actions: (
      <>
        <Cancel onClick={cancel} />
        {maySwap && (
          <Deed sign="swap" move={swapping} onClick={swap}>
            {text.aim.swap}
          </Deed>
        )}
        <MainAction data-modest={isFutile || undefined} move={playing} onClick={play}>
          {isFutile ? text.aim.castAnyway : verb}
        </MainAction>
      </>
    ),
  };
}

interface CardNoteProps {
  card: CardView;
  aim?: TargetView;
  onAim?: (unit: string) => void;
}

export function CardNote({ card, aim, onAim }: CardNoteProps) {
  const { playable, face, unit } = useBattle();
  const { name, text: printed } = playable(card.card);
  const wasted = aim?.impacts.length === 0 && text.aim.nothing(face(aim.target).name);
  const warning = card.why_not ?? card.futile ?? wasted;
  const fallen = card.targets.filter(({ target }) => !unit(target));
  return (
    <Note title={name} details={<PlayableDetails card={card} />}>
      <p class={card.why_not ? undefined : "brief soft"}>
        {card.power !== null && <b>{text.aim.power(card.power)} </b>}
        {card.text ?? printed}
      </p>
      {warning ? <Warning>{warning}</Warning> : aim && <Forecast impacts={aim.impacts} />}
      {fallen.length > 1 && (
        <div class="we-fallen" role="group" aria-label={text.aim.fallen}>
          {fallen.map(({ target }) => (
            <Tappable
              key={target}
              class="choice"
              aria-pressed={target === aim?.target}
              onClick={() => onAim?.(target)}
            >
              <Portrait face={face(target)} />
              {face(target).name}
            </Tappable>
          ))}
        </div>
      )}
    </Note>
  );
}
