import { useContext } from "preact/hooks";
import { Tappable } from "../../kit/Button";
import { Icon } from "../../kit/Icon";
import { seatColour, SeatName } from "../../kit/Seat";
import type { TableView } from "../../protocol/types";
import { SurroundingsContext } from "./context";
import { classes } from "./fields/classes";
import { FactList } from "./fields/Facts";
import type { Layout } from "./fields/layout";
import { seatTarget } from "./move/targets";
import { text } from "./text";

interface PlayersProps {
  table: TableView;
  score: Layout["score"];
  facts: Layout["seats"];
}

export function Players({ table, score, facts }: PlayersProps) {
  const { me, move, declared } = useContext(SurroundingsContext);
  const winners = (table.result?.winners ?? []) as number[];
  const { length } = table.seats;
  return (
    <ul
      class={classes({
        "plain-players": true,
        tappable: declared.has("Seat"),
        several: length > 2,
        many: length > 4,
        crowd: length > 6,
      })}
      aria-label={text.players}
    >
      {table.seats.map((seat, number) => {
        const hasWon = winners.includes(number);
        const isAwaited = table.waiting.includes(number);
        const target = seatTarget(number);
        const isChosen = move?.isChosen(target);
        return (
          <li
            key={seat.player}
            class={hasWon ? "won" : isAwaited ? "awaited" : undefined}
            style={{ "--seat": seatColour(seat.colour) }}
          >
            <div class="plain-player">
              <div>
                <SeatName seat={seat} />
                <small>
                  {hasWon && <Icon name="star" />}
                  {[number === me && text.you, hasWon && text.winner, isAwaited && text.thinking]
                    .filter(Boolean)
                    .join(" · ")}
                </small>
              </div>
              {score && (
                <b key={score.values[number]} class="plain-score">
                  <span class="unseen">{score.label ?? text.score} </span>
                  {score.values[number] as number | null}
                </b>
              )}
            </div>
            <FactList entries={facts[number] ?? []} />
            {move?.isOffered(target) && (
              <Tappable
                class="plain-pick offered"
                aria-label={seat.label ?? seat.name}
                aria-pressed={isChosen}
                onClick={() => move.tap([target], () => undefined)}
              >
                <span class="plain-tick">{isChosen && <Icon name="check" />}</span>
              </Tappable>
            )}
          </li>
        );
      })}
    </ul>
  );
}
