import type { ComponentChildren } from "preact";
import { SeatName } from "../../../kit/Seat";
import { symbolNamed, type SymbolName } from "../art/emblems";
import { GlobePicture } from "../art/Globe";
import { Sign } from "../art/Sign";
import { Portrait } from "../art/Token";
import { useBattle, type Unit } from "../battle";
import { conditionsOf } from "../conditions";
import { text } from "../text";
import type {
  ArtifactFace,
  AttackFace,
  MagicFace,
  PlanetFace,
  QuestFace,
  UnitFace,
} from "../view.generated";

type AnyFace = ArtifactFace | AttackFace | MagicFace | PlanetFace | QuestFace | UnitFace;

/** The class that gives a card the colour of its kind. */
export function tintOf(face: AnyFace): string {
  return "aim" in face ? `we-magic-${face.nature}` : `we-${face.kind}`;
}

function kindOf(face: AnyFace): string {
  if ("aim" in face) return text.card.magic(text.natures[face.nature]);
  return text.kinds["rank" in face ? face.rank : face.kind];
}

/** A whole card of any kind. Children take the place of its printed text. */
export function Card({ face, children }: { face: AnyFace; children?: ComponentChildren }) {
  return (
    <article class={`we-card ${tintOf(face)}`}>
      <div class="band">
        <h3>{face.name}</h3>
        <small>{kindOf(face)}</small>
        <Sign name={symbolNamed(face.symbol)} />
      </div>
      <div class="stack">
        {children ?? <p>{face.text}</p>}
        <p class="flavour">{face.flavour}</p>
      </div>
    </article>
  );
}

function Stat({ sign, label, value }: { sign: SymbolName; label: string; value: string | number }) {
  return (
    <span class="we-stat" title={label}>
      <Sign name={sign} />
      <span class="unseen">{label} </span>
      {value}
    </span>
  );
}

/** A unit's numbers: as they stand if it is in play, or else as printed. */
export function Stats({ face, unit }: { face: UnitFace; unit?: Unit }) {
  const nature = text.natures[face.nature];
  return (
    <span class="we-stats">
      <Stat
        sign="life"
        label={text.card.life}
        value={unit ? text.race.count(unit.life, unit.max_life) : face.life}
      />
      <Stat sign="blade" label={text.card.attack} value={(unit ?? face).attack} />
      {unit && <Stat sign="steps" label={text.card.steps} value={unit.steps} />}
      <span class={`we-chip we-magic-${face.nature}`}>
        {unit ? text.card.ether(unit.ether, nature) : nature}
      </span>
    </span>
  );
}

export function UnitCard({ id }: { id: string }) {
  const battle = useBattle();
  const [face, unit] = [battle.face(id), battle.unit(id)];
  const facts = [
    [text.card.life, unit ? text.race.count(unit.life, unit.max_life) : face.life],
    [text.card.attack, (unit ?? face).attack],
    [text.card.steps, unit?.steps],
    [text.card.population, face.population || undefined],
  ].filter(([, value]) => value !== undefined);
  const nature = text.natures[face.nature];
  const tags = [
    face.role,
    face.predator && text.card.predator,
    unit?.ignores_terrain && text.card.ignoresTerrain,
    ...(unit ? conditionsOf(unit).map((condition) => text.conditions[condition](unit)) : []),
  ].filter(Boolean);
  return (
    <Card face={face}>
      <div class="row">
        <Portrait face={face} />
        <dl class="facts">
          {facts.map(([label, value]) => (
            <div key={label}>
              <dt>{label}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
      </div>
      <p class="we-stats">
        <span class={`we-chip we-magic-${face.nature}`}>
          {unit ? text.card.ether(unit.ether, nature) : nature}
        </span>
        {tags.map((tag) => (
          <span key={tag} class="we-chip">
            {tag}
          </span>
        ))}
      </p>
      {face.text && <p>{face.text}</p>}
      {unit && (
        <p class="row soft">{text.card.runBy(<SeatName seat={battle.table.seats[unit.seat]} />)}</p>
      )}
    </Card>
  );
}

export function ArtifactCard({ id }: { id: string }) {
  const { artifact, game } = useBattle();
  const face = artifact(id);
  const isBoss = game.boss.began !== null;
  return (
    <Card face={face}>
      <p class={isBoss ? "soft" : undefined}>
        <b>{text.card.beforeBoss}</b> {face.before_boss}
      </p>
      <p class={isBoss ? undefined : "soft"}>
        <b>{text.card.superEffect}</b> {face.super_effect}
      </p>
    </Card>
  );
}

export function PlanetCard({ id }: { id: string }) {
  const face = useBattle().planet(id);
  return (
    <Card face={face}>
      <div class="row">
        <GlobePicture terrain={face.terrain} />
        <p>
          <b>{text.terrains[face.terrain]}.</b> {face.text}
        </p>
      </div>
    </Card>
  );
}
