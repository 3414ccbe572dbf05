import { useContext } from "preact/hooks";
import { Tappable } from "../../../kit/Button";
import { Icon } from "../../../kit/Icon";
import { SurroundingsContext } from "../context";
import { classes } from "../fields/classes";
import { holdsCards } from "../fields/layout";
import type { Field } from "../move/form";
import { cardTarget, positionIn } from "../move/targets";
import { text } from "../text";
import { depthOf, faceOf, isBack, isWordy, nameOfFace } from "./faces";

interface CardProps {
  id: string;
  /** The target that stands for its position in its list. */
  place?: string | undefined;
  /** Held by the player, who may always tap it, if only to learn why it cannot be played. */
  held?: boolean;
  /** Already chosen, and waiting for the others. */
  sealed?: boolean;
  /** For a card that is one of a field's own choices. */
  choice?: { isChosen: boolean; onTap: () => void };
}

export function Card({ id, place, held, sealed, choice }: CardProps) {
  const { faces, parts, move, pictureAt } = useContext(SurroundingsContext);
  const face = faceOf(id, faces);
  const name = [nameOfFace(face), face.text, sealed && text.chosen].filter(Boolean).join(". ");
  const targets = place ? [place, cardTarget(id)] : [cardTarget(id)];
  const isOffered = choice !== undefined || targets.some((target) => move?.isOffered(target));
  const isChosen = choice?.isChosen ?? targets.some((target) => move?.isChosen(target));
  const refused = ({ widget }: Field) => {
    if (widget?.kind === "Index") return positionIn(widget.of, place, widget.first);
    return !widget || holdsCards(widget) ? id : undefined;
  };
  const isWanted = move?.form?.fields.some((each) => each.targets && refused(each) !== undefined);
  const looks = {
    "plain-card": true,
    wordy: isWordy(face),
    pictured: face.picture,
    grey: face.isGrey,
    back: isBack(face),
    offered: isOffered,
    barred: held && !isOffered && isWanted,
    raised: isChosen || sealed,
  };
  const shared = {
    class: classes(looks),
    style: { "--hue": face.hue, "--depth": `${depthOf(face.hue)}%` },
    "aria-label": name,
  };
  const drawing = (
    <>
      {parts.Face ? (
        <parts.Face id={id} faces={faces} />
      ) : (
        <>
          {face.rank && <b class="plain-rank">{face.rank}</b>}{" "}
          {face.picture && <img src={pictureAt(face.picture)} alt="" draggable={false} />}
          {face.emblem && !face.picture && (
            <svg viewBox="0 0 24 24" aria-hidden="true">
              <path d={face.emblem} />
            </svg>
          )}
          {face.title && <bdi class="plain-title">{face.title}</bdi>}{" "}
          {face.text && <small>{face.text}</small>}
        </>
      )}
      {looks.raised && (
        <span class="plain-tick">
          <Icon name="check" />
        </span>
      )}
    </>
  );
  if (!isOffered && !held) {
    return (
      <span role="img" {...shared}>
        {drawing}
      </span>
    );
  }
  return (
    <Tappable
      {...shared}
      aria-pressed={isOffered ? isChosen : undefined}
      onClick={choice?.onTap ?? (() => move?.tap(targets, refused))}
    >
      {drawing}
    </Tappable>
  );
}
