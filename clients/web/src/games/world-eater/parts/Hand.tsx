import { Tappable } from "../../../kit/Button";
import { symbolNamed } from "../art/emblems";
import { Sign } from "../art/Sign";
import { useBattle } from "../battle";
import { bestTarget } from "../targets";
import { text } from "../text";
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
  const previewOf = (id: string) => cards.find(({ card }) => card === id);
  const gist = (id: string) => {
    const [face, preview] = [playable(id), previewOf(id)];
    const impact = preview && bestTarget(preview, favoured)?.impacts[0];
    if (impact) return text.briefImpact(impact);
    if (preview?.futile) return text.card.futile;
    if ("aim" in face) return text.natures[face.nature];
    return text.card.printed(face.damage, preview?.range ?? face.range);
  };
  const isIdle = (id: string) =>
    isMine && game.phase === "turn" && Boolean(previewOf(id)?.why_not ?? previewOf(id)?.futile);
  // A long hand scrolls, so spells that would work go before those that would not.
  const rank = (id: string) => (id in faces.attacks ? 0 : isIdle(id) ? 2 : 1);
  return (
    <div class="we-hand" role="group" aria-label={text.card.hand}>
      {you.game.hand
        .toSorted((a, b) => rank(a) - rank(b))
        .map((card) => {
          const face = playable(card);
          return (
            <Tappable
              key={card}
              class={`we-held ${tintOf(face)} ${isIdle(card) ? "idle" : ""}`}
              aria-pressed={card === chosen}
              onClick={() => onCard(card)}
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
