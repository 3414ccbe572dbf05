import { useBattle } from "../battle";
import { conditionsOf } from "../conditions";
import { ArtifactCard, Card, PlanetCard, UnitCard } from "../parts/Card";
import { text } from "../text";
import type { CardView } from "../view.generated";

/** What some of the game's terms mean, by their ids. */
function Glossary({ terms: wanted }: { terms: readonly string[] }) {
  const { faces } = useBattle();
  const terms = Object.entries(faces.terms).filter(([term]) => wanted.includes(term));
  if (terms.length === 0) return null;
  return (
    <dl class="we-glossary">
      {terms.map(([term, meaning]) => (
        <div key={term}>
          <dt>{faces.term_names[term]}</dt> <dd>{meaning}</dd>
        </div>
      ))}
    </dl>
  );
}

export function UnitDetails({ id }: { id: string }) {
  const battle = useBattle();
  const [face, unit] = [battle.face(id), battle.unit(id)];
  return (
    <>
      <UnitCard id={id} />
      {unit?.artifacts.map((artifact) => (
        <ArtifactCard key={artifact} id={artifact} />
      ))}
      <Glossary terms={[...face.terms, ...(unit ? conditionsOf(unit) : [])]} />
    </>
  );
}

export function PlayableDetails({ card }: { card: Pick<CardView, "card" | "text"> }) {
  const printed = useBattle().playable(card.card);
  const face = { ...printed, text: card.text ?? printed.text };
  return (
    <>
      <Card face={face} />
      <Glossary terms={card.text ? [...face.terms, "obstructed"] : face.terms} />
    </>
  );
}

export function PlanetDetails({ id }: { id: string }) {
  const { game, quest, planet } = useBattle();
  const artifacts = game.planets[id]?.artifacts ?? [];
  return (
    <>
      <PlanetCard id={id} />
      <Glossary terms={planet(id).terms} />
      {artifacts.length > 0 && <h3>{text.card.artifactsLeft}</h3>}
      {artifacts.map((artifact) => (
        <ArtifactCard key={artifact} id={artifact} />
      ))}
      <Card face={quest} />
    </>
  );
}
