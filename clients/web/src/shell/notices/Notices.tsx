import type { ComponentChildren } from "preact";
import { useContext } from "preact/hooks";
import { Button } from "../../kit/Button";
import { useShowing } from "../../kit/showing";
import { isolated } from "../../kit/wording";
import { isAsked } from "../alerts/calls";
import { seatRequestAt } from "../people/seatRequests";
import { ConnectedContext, isAway } from "../people/presence";
import { ControlButton } from "../table/ControlButton";
import { usable, type Acting } from "../table/controls";
import { Notice } from "./Notice";
import { Request, yetToAnswer } from "./Request";
import { text } from "./text";

/** What the table asks of this viewer, and why it is not moving. */
export function Notices({ children, ...acting }: Acting & { children?: ComponentChildren }) {
  const { table, you } = acting.view;
  const isUnattended = useShowing().mode === "unattended";
  const seatRequest = you || isUnattended ? undefined : seatRequestAt(table.code);
  return (
    <section class="notices" aria-label={text.region} aria-live="polite">
      {table.requests.map((request) => (
        <Request
          key={request.id}
          {...acting}
          request={request}
          isOwnClaim={request.id === seatRequest?.lodged?.request}
        />
      ))}
      {table.halted === "resting" && <Notice icon="moon">{text.resting}</Notice>}
      {you && table.status === "playing" && table.seats[you.seat]?.stand_in && (
        <Notice
          icon="bot"
          isCalling
          actions={
            <ControlButton {...acting} name="take_back" look="main">
              {text.takeBack}
            </ControlButton>
          }
        >
          <b>{text.stoodIn}</b>
        </Notice>
      )}
      {you && <Awaited {...acting} />}
      {children}
    </section>
  );
}

function Awaited(acting: Acting) {
  const { table, you } = acting.view;
  const connected = useContext(ConnectedContext);
  // Whoever has a move of their own to make needs the room, and is not waiting yet.
  const movers = isAsked(acting.view) ? [] : table.waiting;
  const answerers = table.requests
    .filter(({ kind }) => kind === "abandon")
    .flatMap((request) => yetToAnswer(table, request, connected));
  const missed = table.seats.filter(
    (seat, place) =>
      place !== you?.seat &&
      (movers.includes(place) || answerers.includes(seat)) &&
      !seat.stand_in &&
      isAway(seat, connected),
  );
  if (missed.length === 0) return null;
  const names = missed.map(({ name }) => isolated(name));
  const standIns = missed.flatMap(({ player }) => usable(acting, "stand_in", { player }) ?? []);
  const offer = standIns.length > 0 && (
    <Button aria-label={text.standInFor(names)} onClick={() => standIns.map((use) => use())}>
      {text.standIn(names)}
    </Button>
  );
  // A new name rests the button again, as a tap may have been meant for the old ones.
  return (
    <Notice key={names.join()} icon="moon" actions={offer}>
      {text.away(names)}
    </Notice>
  );
}
