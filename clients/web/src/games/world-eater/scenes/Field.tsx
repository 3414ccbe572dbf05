import { Fragment } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { ActionBar, Status } from "../../../kit/Stage";
import { Portrait } from "../art/Token";
import { useBattle } from "../battle";
import { StarMap } from "../board/StarMap";
import { Surface } from "../board/Surface";
import type { Happening } from "../happenings";
import { Flash } from "../parts/Flash";
import { Hand } from "../parts/Hand";
import { Roster } from "../parts/Roster";
import { Ticker } from "../parts/Ticker";
import { TurnOrder } from "../parts/TurnOrder";
import type { FieldPlan } from "../useFieldPlan";
import { useMedia } from "../useMedia";

interface FieldProps {
  field: FieldPlan;
  recent: readonly Happening[];
}

/** The game in play: a board, a note or the news, my hand, and my actions. */
export function Field({ field, recent }: FieldProps) {
  const { planet, game, you, isMine, active, face } = useBattle();
  const { plan, choice } = field;
  // Both queries are also in styles/layout.css.
  const isWide = useMedia("(min-width: 600px) and (orientation: landscape)");
  const isRoomy = useMedia("(min-width: 1100px) and (min-height: 600px)");
  const card = choice.kind === "card" ? choice : undefined;
  const unit = choice.kind === "unit" ? choice.unit : undefined;
  const isUrgent = game.summoning.turn > 0 && game.phase !== "over";
  const root = useRef<HTMLDivElement>(null);
  useEffect(() => {
    // Each step has new buttons, and the loss of the old ones would strand a keyboard.
    if (document.activeElement === document.body) root.current?.closest("main")?.focus();
  }, [field.step, field.planet]);
  return (
    <div ref={root} class="we-field" data-prompt={you?.offers[0]?.prompt}>
      <Status mine={isMine}>
        {active && game.phase === "turn" && <Portrait face={face(active.id)} />}
        {plan.status}
      </Status>
      <div class={isUrgent ? "we-board we-space urgent" : "we-board we-space"}>
        {plan.course ? (
          <StarMap course={plan.course} wide={isWide && isRoomy} />
        ) : (
          <Surface
            key={field.planet}
            planet={planet(field.planet)}
            marks={plan.marks ?? {}}
            recent={recent}
          />
        )}
        {plan.overlay}
        <Flash planet={field.planet} />
      </div>
      <div class="we-dock">
        {isRoomy && !plan.course && (
          <div class="we-inset we-space">
            <StarMap course={{ onPlanet: field.lookAt }} wide />
          </div>
        )}
        {(isWide || !plan.note) && <Ticker recent={recent} hint={plan.hint} isWide={isWide} />}
        {plan.note}
        {(isWide || !plan.note || card || unit) && (
          <Hand chosen={card?.card} favoured={unit ?? card?.target} onCard={field.toggleCard} />
        )}
      </div>
      {isRoomy && <Roster />}
      <ActionBar>
        {plan.actions ? (
          <Fragment key={field.step}>{plan.actions}</Fragment>
        ) : (
          !game.vote && <TurnOrder />
        )}
      </ActionBar>
    </div>
  );
}
