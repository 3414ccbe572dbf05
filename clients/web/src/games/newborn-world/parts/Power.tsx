import type { ComponentChildren } from "preact";
import { Tappable } from "../../../kit/Button";
import { Icon } from "../../../kit/Icon";
import { WithSheet } from "../../../kit/Sheet";
import { Medallion } from "../art/Medallion";
import { Sigil } from "../art/Sigil";
import { elementsOf, isGod, type Power } from "../lore";
import { useMyth } from "../myth";
import { text } from "../text";
import type { ChapterView } from "../view.generated";

/** Explains a god or an Apex on a tap. */
export function PowerButton({
  power,
  look = "",
  children,
}: {
  power: Power;
  look?: string;
  children: ComponentChildren;
}) {
  const { titleOf } = useMyth();
  return (
    <WithSheet
      title={power.name}
      opener={(open) => (
        <Tappable class={`nw-power ${look}`} onClick={open}>
          {children}
        </Tappable>
      )}
    >
      <div class="nw-power large">
        <Medallion power={power} />
        <span class="grow">
          <b>{titleOf(power)}</b>
          <Elements power={power} />
        </span>
        <Standing power={power} />
      </div>
      <p class="nw-prose">{power.arrival}</p>
      <h3>{isGod(power) ? text.power.decree : text.power.changes}</h3>
      {isGod(power) ? (
        <p>{text.power.effect(power.effect)}</p>
      ) : (
        <>
          {power.changes.map((change) => (
            <p key={change.id} class="panel">
              {change.text}
            </p>
          ))}
          <p class="soft">{text.power.apexScoresNothing}</p>
        </>
      )}
    </WithSheet>
  );
}

/** A god or an Apex on one line, with the elements that raise it. */
export function PowerRow({ power }: { power: Power }) {
  const { isMine, hasRisen, titleOf } = useMyth();
  return (
    <PowerButton power={power} look="framed">
      <Medallion power={power} lit={hasRisen(power.id)} />
      <span class="grow">
        <span>
          <b>{power.name}</b>, {titleOf(power)}
        </span>
        <Elements power={power} />
      </span>
      <span class="nw-badges">
        {isMine(power.id) && (
          <span class="nw-tag" role="img" aria-label={text.power.yours}>
            <Icon name="star" />
          </span>
        )}
        {hasRisen(power.id) && <span class="nw-tag risen">{text.power.risen}</span>}
      </span>
    </PowerButton>
  );
}

/** What each of these chapters raised. */
export function Risen({ chapters }: { chapters: readonly ChapterView[] }) {
  const { lore } = useMyth();
  return (
    <ul class="nw-list">
      {chapters.map((chapter) => (
        <li key={chapter.event}>
          <PowerRow power={lore.powerOf(chapter)} />
        </li>
      ))}
    </ul>
  );
}

/** What two words would raise, and whether that serves me. */
export function Omen({ words }: { words: readonly string[] }) {
  const { lore, titleOf } = useMyth();
  const power = lore.raisedBy(words);
  return (
    <PowerButton key={power.id} power={power} look="nw-omen">
      <Medallion power={power} />
      <span class="grow">
        <span>{text.power.wouldRaise(<b>{power.name}</b>)}</span>
        <small class="soft">{titleOf(power)}</small>
      </span>
      <Standing power={power} />
    </PowerButton>
  );
}

function Standing({ power }: { power: Power }) {
  const { isMine, hasRisen } = useMyth();
  if (!isMine(power.id)) return null;
  return hasRisen(power.id) ? (
    <span class="nw-tag risen">{text.power.yoursRisen}</span>
  ) : (
    <span class="nw-tag">
      <Icon name="star" />
      {text.power.yours}
    </span>
  );
}

function Elements({ power }: { power: Power }) {
  return (
    <small class="nw-elements">
      {elementsOf(power).map((element, place) => (
        <span key={place} class={`nw-${element}`}>
          <Sigil element={element} />
          {text.elements[element]}
        </span>
      ))}
    </small>
  );
}
