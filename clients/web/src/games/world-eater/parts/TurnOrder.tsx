import { Portrait } from "../art/Token";
import { useBattle } from "../battle";
import { text } from "../text";
import { Explained } from "./Explained";
import { Roster } from "./Roster";

const SHOWN = 8;

/** Who acts now and who comes next, in the place of my actions while I have none. */
export function TurnOrder() {
  const { game, face, active } = useBattle();
  const now = Math.max(0, game.order.indexOf(active?.id ?? ""));
  const coming = [...game.order.slice(now), ...game.order.slice(0, now)].slice(0, SHOWN);
  return (
    <Explained
      class="we-order"
      aria-label={text.turn.orderOf(coming.map((id) => face(id).name))}
      title={text.turn.order}
      details={<Roster />}
    >
      {coming.map((id) => (
        <Portrait key={id} face={face(id)} />
      ))}
    </Explained>
  );
}
