import { Sign } from "../art/Sign";
import { useBattle } from "../battle";
import { text } from "../text";
import { ArtifactCard } from "./Card";
import { Explained } from "./Explained";
import { Roster } from "./Roster";

/** The artifact race and the summoning's countdown, small enough for the top bar. */
export function RaceButton() {
  const { race, summoning } = useBattle().game;
  const held = race.mastermind.length;
  return (
    <Explained
      class={summoning.turn ? "we-race urgent" : "we-race"}
      title={text.race.title}
      details={<RaceDetails />}
    >
      <span class="unseen">
        {text.race.label(held, race.needed, summoning.turn, summoning.turns)}
      </span>
      <Track sign="gem" have={held} of={race.needed} />
      <Track sign="eye" have={summoning.turn} of={summoning.turns} />
    </Explained>
  );
}

function Track({ sign, have, of }: { sign: "gem" | "eye"; have: number; of: number }) {
  return (
    <span class={`we-track ${sign}`} aria-hidden>
      {Array.from({ length: of }, (_, n) => (
        <span key={n} class={n < have ? "won" : undefined}>
          <Sign name={sign} />
        </span>
      ))}
      <b>{text.race.count(have, of)}</b>
    </span>
  );
}

/** When the boss stage will begin, or what is still to come in it. */
export function useOutlook(): string[] {
  const { game, planet } = useBattle();
  const { boss } = game;
  if (boss.last_round === null)
    return [
      text.race.bossAhead(planet(boss.planet).name, boss.latest_round, boss.planets_to_settle),
    ];
  const draw = boss.next_artifact_round;
  return [
    ...(draw === null ? [] : [text.race.nextArtifact(draw)]),
    text.race.lastRound(boss.last_round),
  ];
}

function RaceDetails() {
  const { game, mastermind } = useBattle();
  const { race, summoning } = game;
  const outlook = useOutlook();
  return (
    <>
      <div class="panel we-tracks-explained">
        <Track sign="gem" have={race.mastermind.length} of={race.needed} />
        <p>
          {text.race.artifacts(mastermind.name, race.mastermind.length, race.needed)}{" "}
          {text.race.guard(race.guard.length, race.unclaimed)}
        </p>
        <Track sign="eye" have={summoning.turn} of={summoning.turns} />
        <p>{text.race.summoning(summoning.turns)}</p>
      </div>
      <p>{outlook.join(" ")}</p>
      <Roster />
      {race.mastermind.length > 0 && <h3>{text.race.heldBy(mastermind.name)}</h3>}
      {race.mastermind.map((id) => (
        <ArtifactCard key={id} id={id} />
      ))}
      {race.guard.length > 0 && <h3>{text.race.heldByGuard}</h3>}
      {race.guard.map((id) => (
        <ArtifactCard key={id} id={id} />
      ))}
    </>
  );
}
