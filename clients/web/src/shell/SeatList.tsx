import type { ComponentChildren } from "preact";
import { SeatName } from "../kit/Seat";
import { text } from "../kit/text";
import { isolated } from "../kit/wording";
import type { SeatInfo, View } from "../protocol/types";
import { useGames } from "./loading";

interface SeatListProps {
  view: View;
  controls?: (seat: SeatInfo, place: number) => ComponentChildren;
  /** How many more must sit down. */
  missing?: number;
}

export function SeatList({ view, controls, missing = 0 }: SeatListProps) {
  const roles = useGames().value?.find(({ id }) => id === view.table.game)?.seat_roles ?? [];
  const inheritance = (place: number) => {
    const name = view.table.fork?.names[place];
    return name && <small class="soft">{text.seat.inPlaceOf(isolated(name))}</small>;
  };
  return (
    <ol class="seat-list">
      {view.table.seats.map((seat, place) => (
        <li key={seat.player}>
          <span class="who grow">
            <SeatName seat={seat} />
            {roles.length > 0 && <small class="soft">{roles[place] ?? roles.at(-1)}</small>}
            {inheritance(place)}
            {place === view.you?.seat && <span class="tag">{text.seat.you}</span>}
            {place === view.table.host && <span class="tag">{text.seat.host}</span>}
            {seat.bot && <span class="tag">{text.seat.bot}</span>}
          </span>
          {controls?.(seat, place)}
        </li>
      ))}
      {Array.from({ length: missing }, (_, place) => (
        <li key={`empty-${place}`} class="empty soft">
          <span class="who">
            {text.seat.empty} {inheritance(view.table.seats.length + place)}
          </span>
        </li>
      ))}
    </ol>
  );
}
