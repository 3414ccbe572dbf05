import type { ComponentChildren } from "preact";
import { useContext } from "preact/hooks";
import { SeatName } from "../../kit/Seat";
import { text } from "../../kit/text";
import { isolated } from "../../kit/wording";
import type { SeatInfo, View } from "../../protocol/types";
import { useGames } from "../loading";
import { ConnectedContext, isAway } from "./presence";
import { seatsAt } from "./seats";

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
            <SeatTags view={view} seat={seat} place={place} />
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

function SeatTags({ view, seat, place }: { view: View; seat: SeatInfo; place: number }) {
  const connected = useContext(ConnectedContext);
  const held = view.you ? seatsAt(view.table.code) : [];
  const isShared = held.length > 1 && held.some(({ colour }) => colour === seat.colour);
  const tags = [
    isShared ? text.seat.thisDevice : place === view.you?.seat && text.seat.you,
    place === view.table.host && text.seat.host,
    seat.bot && text.seat.bots[seat.level ?? "normal"],
    seat.stand_in && text.seat.standIn,
    isAway(seat, connected) && text.seat.away,
    seat.muted && text.seat.muted,
  ].filter(Boolean);
  return (
    <>
      {connected?.includes(seat.player) && (
        <span class="here" role="img" aria-label={text.seat.here} title={text.seat.here} />
      )}
      {tags.map((tag) => (
        <span key={tag} class="tag">
          {tag}
        </span>
      ))}
    </>
  );
}
