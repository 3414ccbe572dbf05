import { Tappable } from "../../../kit/Button";
import { symbolNamed } from "../art/emblems";
import { Sign } from "../art/Sign";
import { useBattle } from "../battle";
import { bestTarget } from "../targets";
import { text } from "../text";
import type { CardView } from "../view.generated";
import { tintOf } from "./Card";

interface HandProps {
  chosen: string | undefined;
  /** The unit that the player has singled out, whom the cards' numbers should be about. */
  favoured: string | undefined;
  onCard: (card: string) => void;
}

/** My cards, each with what it would do now. */
export function Hand({ chosen, favoured, onCard }: HandProps) {
  const { you, cards, faces, playable, game, isMine } = useBattle();
  if (!you) return null;
  const gist = (card: CardView) => {
    const face = playable(card.card);
    const impact = bestTarget(card, favoured)?.impacts[0];
    if (impact) return text.briefImpact(impact);
    if (card.futile) return text.card.futile;
    if ("aim" in face) return text.natures[face.nature];
    return text.card.printed(face.damage, card.range ?? face.range);
  };
  const isIdle = ({ why_not, futile }: CardView) =>
    isMine && game.phase === "turn" && (why_not !== null || futile !== null);
  // A long hand scrolls, so spells that would work go before those that would not.
  const rank = (card: CardView) => (card.card in faces.attacks ? 0 : isIdle(card) ? 2 : 1);
  return (
    <div class="we-hand" role="group" aria-label={text.card.hand}>
      {cards
        .toSorted((a, b) => rank(a) - rank(b))
        .map((card) => {
          const face = playable(card.card);
          return (
            <Tappable
              key={card.card}
              class={`we-held ${tintOf(face)} ${isIdle(card) ? "idle" : ""}`}
              aria-pressed={card.card === chosen}
              onClick={() => onCard(card.card)}
            >
              <b>{face.name}</b>
              <span>
                <Sign name={symbolNamed(face.symbol)} /> {gist(card)}
              </span>
            </Tappable>
          );
        })}
    </div>
  );
}
