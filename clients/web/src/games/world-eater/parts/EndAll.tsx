import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Confirm } from "../../../kit/Sheet";
import { useBattle, type Battle, type Unit } from "../battle";
import { text } from "../text";

/** The units whose turns come after the active one's this round. */
export function stillToAct({ game, active, unit }: Battle): Unit[] {
  const later = game.order.slice(game.order.indexOf(active?.id ?? "") + 1);
  return later.flatMap((id) => unit(id) ?? []);
}

/** Ends the turn for all the mastermind's units. It asks first if any of them faces the Guard. */
export function EndAll({ button }: { button: (press: () => void) => ComponentChildren }) {
  const battle = useBattle();
  const [isAsking, setAsking] = useState(false);
  const engaged = stillToAct(battle).filter(({ planet }) => planet === battle.game.guard_planet);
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
          <p>{text.turn.endAllWarning(engaged.map(({ id }) => battle.face(id).name))}</p>
        </Confirm>
      )}
    </>
  );
}
