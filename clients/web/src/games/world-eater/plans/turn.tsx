import { MainAction } from "../../../kit/Stage";
import { errandOf } from "../advice";
import type { SymbolName } from "../art/emblems";
import { isGuard } from "../battle";
import { Deed } from "../parts/Deeds";
import { EndAll, stillToAct } from "../parts/EndAll";
import { bestTarget, hasSpell, worthOf } from "../targets";
import { text } from "../text";
import type { Choice, Plan, TurnDesk } from "./plan";
import { walkingMarks } from "./walk";

interface Option {
  label: string;
  sign: SymbolName;
  press: () => void;
  /** Why it cannot be done now. */
  blocked?: string;
}

const ready = (option?: Option) => (option?.blocked ? undefined : option);

/** A unit's turn before anything is chosen: the likeliest deed is the main action. */
export function turnPlan(desk: TurnDesk, favoured?: string): Plan {
  const { battle, actor } = desk;
  const options = optionsOf(desk, favoured);
  const { open, ritual, attack, travel, summon, retreat, march, end } = options;
  const hasWalked = !battle.offer("move");
  const leaving = isQuiet(desk) && !hasArtifacts(desk) ? ready(travel) : undefined;
  const main =
    open ?? ritual ?? attack ?? leaving ?? (hasWalked ? ready(summon) : undefined) ?? end;
  const lesser = [summon, retreat, march, travel, end].filter(
    (option) => option && option !== main,
  );
  const mayEndAll = !!battle.offer("end_all") && stillToAct(battle).length > 0;
  // The other options only begin a choice. For a player's last unit, End turn stands for End all.
  const endings = mayEndAll ? [{ type: "end" }] : [{ type: "end" }, { type: "end_all" }];
  const moveOf = (option: Option) =>
    option === open ? { type: "open" } : option === end ? endings : [];

  const name = battle.face(actor.id).name;
  const statuses = new Map([
    [summon, text.turn.summon],
    [travel, text.turn.travel],
    [attack, hasWalked ? text.turn.fight : text.turn.moveOrFight],
    [ritual, text.turn.ritual],
    [open, text.turn.chest],
    [end, hasWalked ? (hasSpell(battle) ? text.turn.cast : text.turn.done) : text.turn.move],
  ]);
  // The status line is never cut short, so it is the place to say why a unit cannot walk.
  const stuck = hasWalked && battle.game.turn?.stage === "move" ? battle.barred("move") : undefined;
  return {
    scene: "turn",
    status: stuck ?? (statuses.get(main) ?? text.turn.move)(name),
    marks: walkingMarks(desk),
    hint: hintFor(desk),
    actions: (
      <>
        {lesser.map(
          (option) =>
            option && (
              <Deed
                key={option.label}
                sign={option.sign}
                blocked={option.blocked}
                move={moveOf(option)}
                onClick={option.press}
              >
                {option.label}
              </Deed>
            ),
        )}
        {mayEndAll && (
          <EndAll
            button={(press) => (
              <Deed sign="endAll" move={{ type: "end_all" }} onClick={press}>
                {text.turn.endAll}
              </Deed>
            )}
          />
        )}
        <MainAction
          data-modest={(main === end && !hasWalked) || undefined}
          move={moveOf(main)}
          onClick={main.press}
        >
          {main.label}
        </MainAction>
      </>
    ),
  };
}

function optionsOf(desk: TurnDesk, favoured: string | undefined) {
  const { battle, choose } = desk;
  const { offer, barred, send } = battle;
  /** Left out if this kind of unit can never do it, and blocked if it cannot now. */
  const beginning = (type: string, label: string, sign: SymbolName, choice: Choice) =>
    offer(type) || barred(type)
      ? { label, sign, press: () => choose(choice), blocked: barred(type) }
      : undefined;
  const ifOffered = (
    type: string,
    label: string,
    sign: SymbolName,
    press: () => void,
  ): Option | undefined => offer(type) && { label, sign, press };

  const summon = beginning("summon", text.summon.name, "fang", { kind: "summon" });
  const travel =
    beginning("travel", text.travel.name, "compass", { kind: "travel" }) ??
    beginning("fly", text.travel.name, "compass", { kind: "fly" });
  const end: Option = { label: text.turn.end, sign: "end", press: () => send("end") };
  return {
    end,
    open: ifOffered("open", text.turn.open, "gem", () => send("open")),
    ritual: ifOffered("begin_summoning", text.ritual.begin, "eye", () =>
      choose({ kind: "ritual" }),
    ),
    attack: ifOffered("attack", text.turn.attack, "blade", () =>
      choose(bestAttack(desk, favoured)),
    ),
    retreat: isQuiet(desk)
      ? undefined
      : beginning("retreat", text.retreat.name, "flee", { kind: "retreat" }),
    march: ifOffered("march", text.march.name, "steps", () => choose({ kind: "march" })),
    // In the boss stage it is barred for good, so its button is not worth the room.
    travel: battle.game.boss.began === null ? travel : ready(travel),
    // Dismissing is done from the same sheet, and matters most when the cap bars summoning.
    summon: summon && offer("dismiss") ? { ...summon, blocked: undefined } : summon,
  };
}

function bestAttack({ battle }: TurnDesk, favoured: string | undefined): Choice {
  const aims = battle.cards
    .filter(({ card }) => card in battle.faces.attacks)
    .flatMap((card) => {
      const aim = bestTarget(card, favoured);
      return aim ? [{ card: card.card, target: aim.target, worth: worthOf(aim) }] : [];
    });
  const preferred = aims.filter(({ target }) => target === favoured);
  const [best] = (preferred.length > 0 ? preferred : aims).toSorted((a, b) => b.worth - a.worth);
  return best ? { kind: "card", card: best.card, target: best.target } : { kind: "none" };
}

function isQuiet({ battle, actor }: TurnDesk): boolean {
  return battle.unitsOn(actor.planet).every((unit) => isGuard(unit) === isGuard(actor));
}

function hasArtifacts({ battle, actor }: TurnDesk): boolean {
  return Boolean(battle.game.planets[actor.planet]?.artifacts.length);
}

/** What a newcomer might not think of doing next. */
function hintFor(desk: TurnDesk): string | undefined {
  const { battle, actor } = desk;
  const { attack = [], travel = [] } = battle.you?.game.vantages ?? {};
  if (attack.length > 0 && !battle.offer("attack")) return text.turn.closeIn;
  const isFirstTurn = battle.game.round === 1 && actor.rank === "protagonist";
  if (isFirstTurn && !isQuiet(desk)) return text.turn.opening;
  const leads = actor.rank === "protagonist" || actor.rank === "mastermind";
  if (!leads || !isQuiet(desk) || battle.game.boss.began !== null) return undefined;
  if (hasArtifacts(desk)) return text.turn.hunt;
  if (battle.offer("travel") ?? battle.offer("fly")) return undefined;
  if (travel.length > 0) return text.turn.closeRanks;
  if (!battle.offer("move")) return undefined;
  if (!isGuard(actor)) return errandOf(battle.game, actor.planet);
  return battle.offer("march") ? text.turn.gatherTogether : text.turn.gather;
}
