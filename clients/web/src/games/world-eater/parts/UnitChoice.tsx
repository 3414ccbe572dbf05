import { Tappable, type TappableProps } from "../../../kit/Button";
import { Portrait } from "../art/Token";
import { text } from "../text";
import type { UnitFace } from "../view.generated";
import { Stats, tintOf } from "./Card";

/** A unit's card as one of several to choose from. Children go in its corner. */
export function UnitChoice({ face, children, ...button }: TappableProps & { face: UnitFace }) {
  return (
    <Tappable class={`we-choice ${tintOf(face)}`} {...button}>
      <span class="band">
        <b>{face.name}</b> <small>{face.role}</small> <span class="corner">{children}</span>
      </span>
      <Portrait face={face} />
      <span class="about">
        <Stats face={face} />
        <small>
          {face.text} {face.predator && `${text.card.predator}.`}
        </small>
      </span>
    </Tappable>
  );
}
