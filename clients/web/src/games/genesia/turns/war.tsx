import { Tappable } from "../../../kit/Button";
import { fieldsAfter } from "../../../protocol/offers";
import { Motif } from "../art/Motif";
import { fixed, marked } from "../map/marks";
import { clansIn } from "../map/stacks";
import { Counter, within } from "../parts/Counter";
import { PeopleName } from "../parts/Peoples";
import { text } from "../text";
import type { FrontView } from "../view.generated";
import type { People } from "../world";
import { Answer, Back, Order } from "./controls";
import { present, sole, type Play, type Turn } from "./turn";

const CHANGES_LOSSES = ["armour", "ferocity", "ambush"];

/** Each attack that I could make, from the largest stack down. */
function frontsOf({ world, me }: Play): FrontView[] {
  const size = ({ origin }: FrontView) => clansIn(world.region(origin), me.index);
  return Object.entries(world.you?.battles ?? {})
    .flatMap(([origin, targets]) => Object.keys(targets).map((target) => ({ origin, target })))
    .sort((one, other) => size(other) - size(one));
}

const targetsOf = (fronts: FrontView[]) => [...new Set(fronts.map(({ target }) => target))];
const originsOf = (fronts: FrontView[]) => fronts.map(({ origin }) => origin);
const endsOf = (fronts: FrontView[]) => fronts.flatMap(({ origin, target }) => [origin, target]);

export function warOrPeaceTurn(play: Play): Turn {
  const { choice, choose } = play;
  const fronts = frontsOf(play);
  const targets = targetsOf(fronts);
  const stance = choice.doing === "war" || choice.doing === "peace" ? choice.doing : undefined;
  return {
    scene: "war-or-peace",
    status: text.war.status,
    frame: endsOf(fronts),
    marks: {
      ...marked(targets, "foe", text.war.couldAttack),
      ...marked(originsOf(fronts), "ready", text.war.couldAttackFrom),
    },
    dock: (
      <div class="ge-stances" role="group" aria-label={text.war.title}>
        {(["peace", "war"] as const).map((doing) => (
          <Tappable
            key={doing}
            class={`ge-stance ge-${doing}`}
            aria-pressed={stance === doing}
            onClick={() => choose({ doing })}
          >
            <Motif name={doing === "war" ? "swords" : "dove"} />
            <b>{text.war[doing]}</b>{" "}
            <span>{doing === "war" ? text.war.warMeans(targets.length) : text.war.peaceMeans}</span>
          </Tappable>
        ))}
      </div>
    ),
    actions: (
      <Answer type={stance ?? ""} blocked={!stance && text.war.chooseFirst}>
        {text.war.seal(stance)}
      </Answer>
    ),
  };
}

function Losses({ people, had, loses }: { people: People; had: number; loses: number }) {
  return (
    <span class="ge-losses">
      {text.attack.loses(<PeopleName people={people} />, loses, had, (words) => (
        <span>{words}</span>
      ))}
    </span>
  );
}

export function attackTurn(play: Play): Turn {
  const { world, me, choice, choose } = play;
  const fronts = frontsOf(play);
  const targets = targetsOf(fronts);
  const to = choice.to ?? sole(targets);
  const open = fronts.filter(({ target }) => target === (to ?? target));
  const from = choice.from ?? (to && open[0]?.origin);
  const common = {
    isAiming: true,
    frame: endsOf(fronts),
    marks: {
      ...marked(targets, "foe", text.attack.here),
      ...marked(originsOf(fronts), "ready", text.attack.fromHere),
      ...marked(present(from, to), "chosen", text.chosen),
    },
    onTap: (id: string) =>
      choose(
        targets.includes(id)
          ? { to: id }
          : { from: id, to: [...open, ...fronts].find(({ origin }) => origin === id)?.target },
      ),
  };
  const battles = (from && to && world.you?.battles[from]?.[to]) || [];
  // Suggest the fewest clans that win the region.
  const suggested = battles.find(({ sequel }) => sequel === "cleared" || sequel === "siege");
  const battle = battles.find(({ clans }) => clans === choice.clans) ?? suggested ?? battles[0];
  if (!from || !to || !battle) {
    const actions = (
      <Answer type="attack" blocked={text.attack.where}>
        {text.attack.button}
      </Answer>
    );
    return { ...common, scene: "target", status: text.attack.where, actions };
  }

  const range = fieldsAfter(fieldsAfter(world.offer("attack")?.choose.from, from).to, to).clans;
  const defence = world.region(to);
  const causes = (world.you?.battle_cards[to] ?? []).map(world.card).map(({ name, effects }) =>
    text.attack.card(
      name,
      effects.flatMap((effect) => (CHANGES_LOSSES.includes(effect.verb) ? effect.text : [])),
    ),
  );
  const sides = (
    <span class="ge-sides">
      <Losses
        people={world.people(me.index)}
        had={clansIn(world.region(from), me.index)}
        loses={battle.attacker_loses}
      />{" "}
      <Losses
        people={world.people(defence.owner ?? 0)}
        had={defence.clans}
        loses={battle.defender_loses}
      />
    </span>
  );
  return {
    ...common,
    scene: "attack",
    status: text.attack.howMany(world.land(to).name, world.land(from).name),
    path: [from, to],
    isAttack: true,
    frame: [from, to],
    dock: (
      <Order title={sides} detail={[text.attack.sequel(battle), ...causes].join(" ")}>
        <Counter
          value={battle.clans}
          range={range}
          limit={text.move.allGo}
          onChange={(clans) => choose({ from, to, clans })}
        />
      </Order>
    ),
    actions: (
      <>
        {targets.length > 1 && <Back onClick={() => choose({})} />}
        <Answer type="attack" values={{ from, to, clans: battle.clans }}>
          {text.attack.confirm(battle.clans)}
        </Answer>
      </>
    ),
  };
}

function aftermath(play: Play, { origin, target }: FrontView) {
  const path = [origin, target];
  return {
    isAiming: true,
    path,
    frame: path,
    marks: fixed(path, text.chosen),
    name: play.world.land(target).name,
  };
}

export function siegeTurn(play: Play, front: FrontView): Turn {
  const { name, ...overlay } = aftermath(play, front);
  return {
    ...overlay,
    scene: "siege",
    status: text.siege.status(name),
    isAttack: true,
    dock: <Order title={play.world.offer("capture")?.label} detail={text.siege.detail} />,
    actions: (
      <>
        <Answer type="spare" look="plain">
          {text.siege.spare}
        </Answer>
        <Answer type="capture">{text.siege.capture}</Answer>
      </>
    ),
  };
}

export function advanceTurn(play: Play, front: FrontView): Turn {
  const { world, choice, choose } = play;
  const { name, ...overlay } = aftermath(play, front);
  const range = world.offer("advance")?.choose.clans;
  const clans = within(range, choice.clans ?? 1);
  const left = (range?.max ?? 0) - clans;
  return {
    ...overlay,
    scene: "advance",
    status: text.advance.status(name),
    dock: (
      <Order
        title={text.advance.title(name)}
        detail={text.advance.detail(left, world.land(front.origin).name)}
      >
        <Counter
          value={clans}
          range={range}
          limit={text.move.allGo}
          onChange={(clans) => choose({ clans })}
        />
      </Order>
    ),
    actions: (
      <Answer type="advance" values={{ clans }}>
        {text.advance.confirm(clans)}
      </Answer>
    ),
  };
}
