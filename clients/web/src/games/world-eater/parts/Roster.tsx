import { Portrait } from "../art/Token";
import { useBattle } from "../battle";
import { UnitDetails } from "../sheets/Details";
import { text } from "../text";
import { Explained } from "./Explained";

/** Both sides' units with their life, the dead leaders included. */
export function Roster() {
  const { game, face, mastermind } = useBattle();
  const { guard, guard_cap, antagonists, antagonist_cap } = game.population;
  const sides = [
    {
      title: text.race.theGuard,
      population: text.summon.population(guard, guard_cap),
      ids: [...game.protagonists.map(({ unit }) => unit), ...game.auxiliaries],
    },
    {
      title: text.race.theEnemy,
      population: text.summon.population(antagonists, antagonist_cap),
      ids: [mastermind.id, ...game.order.filter((id) => face(id).rank === "antagonist")],
    },
  ];
  return (
    <div class="we-roster">
      {sides.map(({ title, population, ids }) => (
        <section key={title}>
          <h3>{title}</h3>
          <small class="soft">{population}</small>
          <ul>
            {ids.map((id) => (
              <li key={id}>
                <Member id={id} />
              </li>
            ))}
          </ul>
        </section>
      ))}
      {game.slain.length > 0 && (
        <small class="soft">{text.race.slain(game.slain.map((id) => face(id).name))}</small>
      )}
    </div>
  );
}

function Member({ id }: { id: string }) {
  const battle = useBattle();
  const [face, unit] = [battle.face(id), battle.unit(id)];
  const isAway = unit && unit.planet !== battle.game.guard_planet;
  return (
    <Explained
      class={unit ? "we-member" : "we-member fallen"}
      aria-current={id === battle.active?.id || undefined}
      title={face.name}
      details={<UnitDetails id={id} />}
    >
      <Portrait face={face} />
      <span class="grow">
        <b>{face.name}</b> {isAway && <small class="soft">{battle.planet(unit.planet).name}</small>}
        <Meter value={unit?.life ?? 0} most={unit?.max_life ?? 1} />
      </span>
      <small>{unit?.life ?? text.race.fallen}</small>
    </Explained>
  );
}

export function Meter({ value, most }: { value: number; most: number }) {
  return (
    <span class="we-meter">
      <span style={{ width: `${(100 * value) / most}%` }} />
    </span>
  );
}
