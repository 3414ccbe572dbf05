import { Button } from "../../../kit/Button";
import { MainAction } from "../../../kit/Stage";
import { fieldsAfter } from "../../../protocol/offers";
import { marked } from "../map/marks";
import { clansIn } from "../map/stacks";
import { text } from "../text";
import { Answer, Back, Order } from "./controls";
import { homeFront, idsIn, present, sole, type Play, type Turn } from "./turn";
import { unplayed } from "./unplayed";

/** Growth or expansion, before anything has been chosen. */
export function openTurn(play: Play): Turn {
  const { world, me, choose } = play;
  const isGrowth = world.game.phase === "growth";
  const canRecruit = !!world.offer("recruit");
  const stacks = idsIn(world.offer("move")?.choose.from);
  const size = (id: string) => clansIn(world.region(id), me.index);
  const [largest] = stacks.toSorted((one, other) => size(other) - size(one));
  const recruit = () => choose({ doing: "recruit" });
  const move = (from: string) => choose({ doing: "move", from });
  const places = idsIn(world.offer("recruit")?.choose.region);
  const canPlay = !!world.offer("play");
  const warnings = [
    ...unplayed(play).warnings,
    ...present(canRecruit ? text.pass.recruit(me.coins) : undefined),
    ...present(largest && text.pass.move),
    ...present(world.offer("discard") && text.pass.discard(me.discard_coins)),
  ];
  return {
    scene: isGrowth ? "grow" : "expand",
    status: text.open.status({
      canPlay,
      canRecruit,
      canMove: !!largest,
      canDiscard: !!world.offer("discard"),
    }),
    frame: homeFront(play),
    marks: largest
      ? marked(stacks, "ready", text.move.these, true)
      : marked(places, "ready", text.recruit.here),
    onTap: (id) => (largest ? move(id) : choose({ doing: "recruit", to: id })),
    actions: (
      <>
        <Answer type="pass" look={largest || canRecruit ? "plain" : "main"} warnings={warnings}>
          {text.pass.button}
        </Answer>
        {canRecruit && largest && <Button onClick={recruit}>{text.recruit.button}</Button>}
        {canRecruit && !largest && <MainAction onClick={recruit}>{text.recruit.button}</MainAction>}
        {largest && <MainAction onClick={() => move(largest)}>{text.move.button}</MainAction>}
      </>
    ),
  };
}

/** Choosing the region for a card. */
export function aimTurn(play: Play, id: string): Turn {
  const { world, choice, choose } = play;
  const card = world.card(id);
  const targets = idsIn(fieldsAfter(world.offer("play")?.choose.card, id).region);
  const region = choice.to ?? sole(targets);
  return {
    scene: "aim",
    status: region
      ? text.aim.confirm(card.name, world.land(region).name)
      : text.aim.status(card.name),
    isAiming: true,
    frame: targets,
    marks: {
      ...marked(targets, "ready", text.aim.here),
      ...marked(present(region), "chosen", text.chosen),
    },
    onTap: (to) => choose({ ...choice, to }),
    purpose: id,
    dock: <Order title={card.name} detail={card.text} />,
    actions: (
      <>
        <Back onClick={() => choose({})} />
        <Answer type="play" values={{ card: id, region }} blocked={!region && text.tapFirst}>
          {text.hand.play(card.cost)}
        </Answer>
      </>
    ),
  };
}

/** The chance to play attack cards before each choice of war or peace. */
export function prepareTurn(play: Play): Turn {
  const { warnings, status } = unplayed(play);
  return {
    scene: "prepare",
    status: status(text.prepare),
    actions: (
      <>
        <Answer type="stand_down" look="plain" warnings={warnings}>
          {text.prepare.standDown}
        </Answer>
        <Answer type="pass" warnings={warnings} risk={text.pass.unlessWar}>
          {text.goOn}
        </Answer>
      </>
    ),
  };
}

export function lastCardsTurn(play: Play): Turn {
  const { warnings, status } = unplayed(play);
  const { cards, discard_coins } = play.me;
  return {
    scene: "last-cards",
    status: status(text.last),
    actions: (
      <Answer type="pass" look={warnings.length ? "plain" : "main"} warnings={warnings}>
        {text.last.discard(cards.length, cards.length * discard_coins)}
      </Answer>
    ),
  };
}
