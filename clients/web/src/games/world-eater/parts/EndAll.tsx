import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Confirm } from "../../../kit/Sheet";
import { isGuard, useBattle, type Battle, type Unit } from "../battle";
import { text } from "../text";

/** The same player's units whose turns come after the active one's this round. */
export function stillToAct({ game, active, unit }: Battle): Unit[] {
  const later = game.order.slice(game.order.indexOf(active?.id ?? "") + 1);
  return later.flatMap((id) => unit(id) ?? []).filter(({ seat }) => seat === active?.seat);
}

/** Ends the turn for all my units. It asks first if any of them shares a planet with an enemy. */
export function EndAll({ button }: { button: (press: () => void) => ComponentChildren }) {
  const battle = useBattle();
  const [isAsking, setAsking] = useState(false);
  const engaged = stillToAct(battle).filter((own) =>
    battle.unitsOn(own.planet).some((other) => isGuard(other) !== isGuard(own)),
  );
  const warning = engaged.some(isGuard) ? text.turn.endAllGuardWarning : text.turn.endAllWarning;
  const end = () => battle.send("end_all");
  return (
    <>
      {button(engaged.length > 0 ? () => setAsking(true) : end)}
      {isAsking && (
        <Confirm
          title={text.turn.endAllTitle}
          confirm={text.turn.endAllConfirm}
          onConfirm={end}
          onClose={() => setAsking(false)}
        >
          <p>{warning(engaged.map(({ id }) => battle.face(id).name))}</p>
        </Confirm>
      )}
    </>
  );
}
