import { useBattle } from "../battle";
import { conditionsOf } from "../conditions";
import { ArtifactCard, Card, PlanetCard, UnitCard } from "../parts/Card";
import { text } from "../text";
import type { CardView } from "../view.generated";

/** Enough of a term to find it in “poisoned”, “exposes” or “snare”. */
const STEM = 5;

/** What the game's terms mean, for those that occur in `words`. */
function Glossary({ words }: { words: string }) {
  const lower = words.toLowerCase();
  const terms = Object.entries(useBattle().faces.terms).filter(([term]) =>
    lower.includes(term.slice(0, STEM)),
  );
  if (terms.length === 0) return null;
  return (
    <dl class="we-glossary">
      {terms.map(([term, meaning]) => (
        <div key={term}>
          <dt>{term}</dt> <dd>{meaning}</dd>
        </div>
      ))}
    </dl>
  );
}

export function UnitDetails({ id }: { id: string }) {
  const battle = useBattle();
  const [face, unit] = [battle.face(id), battle.unit(id)];
  const terms = [face.text, "ether", face.predator && "predator", unit && conditionsOf(unit)];
  return (
    <>
      <UnitCard id={id} />
      {unit?.artifacts.map((artifact) => (
        <ArtifactCard key={artifact} id={artifact} />
      ))}
      <Glossary words={terms.join()} />
    </>
  );
}

export function PlayableDetails({ card }: { card: CardView }) {
  const printed = useBattle().playable(card.card);
  const face = { ...printed, text: card.text ?? printed.text };
  return (
    <>
      <Card face={face} />
      <Glossary words={"aim" in face ? `${face.text} ether power` : face.text} />
    </>
  );
}

export function PlanetDetails({ id }: { id: string }) {
  const { game, quest, planet } = useBattle();
  const artifacts = game.planets[id]?.artifacts ?? [];
  return (
    <>
      <PlanetCard id={id} />
      <Glossary words={planet(id).text} />
      {artifacts.length > 0 && <h3>{text.card.artifactsLeft}</h3>}
      {artifacts.map((artifact) => (
        <ArtifactCard key={artifact} id={artifact} />
      ))}
      <Card face={quest} />
    </>
  );
}
