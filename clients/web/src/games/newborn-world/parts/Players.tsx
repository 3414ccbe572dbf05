import { Tappable } from "../../../kit/Button";
import { SeatName } from "../../../kit/Seat";
import { toast } from "../../../kit/Toast";
import { isolated } from "../../../kit/wording";
import { CorruptionSigil } from "../art/Sigil";
import { useMyth } from "../myth";
import { text } from "../text";

export function Players() {
  const { table, game } = useMyth();
  return (
    <ul class="nw-players hide-while-typing" aria-label={text.players.title}>
      {table.seats.map((seat, place) => {
        const corruption = game.corruption[place] ?? 0;
        const isAwaited = table.waiting.includes(place);
        const isFirst = place === game.first;
        return (
          <li key={seat.player}>
            <Tappable
              onClick={() =>
                toast(text.players.about(isolated(seat.name), { isFirst, isAwaited, corruption }))
              }
            >
              <SeatName seat={seat} />
              {isFirst && <span class="tag">{text.players.first}</span>}
              {corruption > 0 && (
                <span class="nw-taint" role="img" aria-label={text.players.corruption(corruption)}>
                  <CorruptionSigil />
                  {corruption}
                </span>
              )}
              {isAwaited && (
                <span class="nw-thinking" role="img" aria-label={text.players.awaited} />
              )}
            </Tappable>
          </li>
        );
      })}
    </ul>
  );
}
