import { Button, Tappable } from "../../../kit/Button";
import { useDetails } from "../../../kit/details";
import { useDraft } from "../../../kit/drafts";
import { useHint } from "../../../kit/learning/hint";
import { reasonFor } from "../../../kit/reasons";
import { Sheet } from "../../../kit/Sheet";
import { optionsOf, toggled } from "../../../protocol/offers";
import { useBattle } from "../battle";
import { Meter } from "../parts/Roster";
import { UnitChoice } from "../parts/UnitChoice";
import { text } from "../text";
import type { SeatDetails } from "../view.generated";

interface SummoningProps {
  onChoose: (card: string) => void;
  onClose: () => void;
}

/** The mastermind's reserve, and the antagonists that he could dismiss to make room. */
export function Summoning({ onChoose, onClose }: SummoningProps) {
  const { view, game, face, planet, units, offer, barred, idle, send } = useBattle();
  const { unfit } = useDetails<SeatDetails>(view);
  const whyNot = (purpose: string, id: string) =>
    idle ?? reasonFor(unfit?.[purpose], id) ?? text.unfit;
  const { antagonists: used, antagonist_cap: cap } = game.population;
  const affordable = optionsOf(offer("summon")?.choose.card);
  const distant = optionsOf(offer("dismiss")?.choose.cards);
  const [leaving, setLeaving] = useDraft<string[]>("dismissing", offer("end")?.prompt ?? 0, []);
  useHint(({ cards = [] }) => setLeaving(cards as string[]));
  const inPlay = units.filter(({ rank }) => rank === "antagonist");
  const whyNotSummon = (id: string) =>
    !affordable.includes(id) && (barred("summon") ?? whyNot("reserve", id));
  const dismiss = leaving.length > 0 && (
    <Button
      look="main"
      move={{ cards: leaving }}
      onClick={() => send("dismiss", { cards: leaving })}
    >
      {text.summon.dismiss(leaving.length)}
    </Button>
  );
  return (
    <Sheet title={text.summon.title} onClose={onClose} actions={dismiss || undefined}>
      <p class="we-population">
        <b>{text.summon.population(used, cap)}</b>
        <Meter value={used} most={cap} />
      </p>
      {inPlay.length > 0 && (
        <div class="we-dismissal" role="group" aria-label={text.summon.inPlay}>
          <small class="soft">{text.summon.inPlay}</small>
          {inPlay.map((unit) => (
            <Tappable
              key={unit.id}
              class="choice"
              aria-pressed={leaving.includes(unit.id)}
              blocked={
                !distant.includes(unit.id) && (barred("dismiss") ?? whyNot("dismiss", unit.id))
              }
              onClick={() => setLeaving(toggled(leaving, unit.id))}
            >
              {face(unit.id).name}
              <small>{text.summon.on(planet(unit.planet).name, face(unit.id).population)}</small>
            </Tappable>
          ))}
        </div>
      )}
      <div class="we-choices" role="group" aria-label={text.summon.reserve}>
        {game.reserve.map((id) => (
          <UnitChoice
            key={id}
            face={{ ...face(id), life: Math.max(1, face(id).life - (game.dismissed[id] ?? 0)) }}
            blocked={whyNotSummon(id)}
            onClick={() => onChoose(id)}
          >
            {(id in game.dismissed ? text.summon.wounded : text.summon.cost)(face(id).population)}
          </UnitChoice>
        ))}
      </div>
    </Sheet>
  );
}
