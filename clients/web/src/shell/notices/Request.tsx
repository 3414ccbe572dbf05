import { useContext } from "preact/hooks";
import { Button } from "../../kit/Button";
import { nameOf } from "../../kit/Seat";
import { isolated } from "../../kit/wording";
import type { RequestInfo } from "../../protocol/messages.generated";
import type { TableView } from "../../protocol/types";
import { onTheDial } from "../clock/durations";
import { ServerTimeContext, useTimeLeft } from "../clock/serverTime";
import { ConnectedContext, isAway, type Connected } from "../people/presence";
import { withdrawSeatRequest } from "../people/seatRequests";
import { text as peopleText } from "../people/text";
import { ControlButton } from "../table/ControlButton";
import { usable, type Acting } from "../table/controls";
import { Notice } from "./Notice";
import { text } from "./text";

const ICONS = {
  undo: "undo",
  pause: "pause",
  abandon: "flag",
  claim: "person",
  expel: "leave",
} as const;

/** A request waits for those whom it needs even when away, and some wait for whoever is here. */
export function yetToAnswer(table: TableView, request: RequestInfo, connected: Connected) {
  const { kind, by, agreed, needed } = request;
  return table.seats.filter((seat, place) => {
    if (needed.includes(place)) return true;
    const isHere = !seat.bot && !isAway(seat, connected);
    return ["pause", "abandon"].includes(kind) && isHere && place !== by && !agreed.includes(place);
  });
}

interface RequestProps extends Acting {
  request: RequestInfo;
  /** It is this device's request for a seat, made without one. */
  isOwnClaim?: boolean;
}

/** Something that needs the players' consent: who asks for what, and what it would give away. */
export function Request({ request, isOwnClaim, ...acting }: RequestProps) {
  const { table, you } = acting.view;
  const { kind, by, seat, seen } = request;
  const values = { request: request.id };
  const isAsked = usable(acting, "agree", values) !== undefined;
  const connected = useContext(ConnectedContext);
  const owner = seat === null ? undefined : table.seats[seat];
  const isObjectable = request.deadline !== null && seat !== null && request.needed.includes(seat);
  const awaited = yetToAnswer(table, request, connected)
    .filter((each) => !(isObjectable && each === owner))
    .map(({ name }) => isolated(name));
  const people = table.seats.filter((each, place) => !each.bot && each !== owner && place !== by);
  const isOwnersAlone = kind === "claim" && people.length === 0;
  const isMine = seat === you?.seat;
  const caution = isMine ? text.claimOfMine : by === null && text.claim;
  const actions = (
    <>
      {isOwnClaim && (
        <Button onClick={() => withdrawSeatRequest(table.code)}>{text.withdraw}</Button>
      )}
      <ControlButton {...acting} name="withdraw" values={values}>
        {text.withdraw}
      </ControlButton>
      {isAsked && (
        <ControlButton
          {...acting}
          name="decline"
          values={values}
          look={isMine ? "main" : undefined}
        >
          {text.decline}
        </ControlButton>
      )}
      <ControlButton {...acting} name="agree" values={values} look={isMine ? undefined : "main"}>
        {text.agree}
      </ControlButton>
    </>
  );
  return (
    <Notice icon={ICONS[kind]} isCalling={isAsked} actions={actions}>
      <b>{isOwnClaim ? peopleText.takeOver.waiting(nameOf(table, seat ?? 0)) : request.text}</b>
      {isOwnClaim && isOwnersAlone && <p>{text.ownersAlone(nameOf(table, seat ?? 0))}</p>}
      {seen.length > 0 && (
        <ul class="seen" aria-label={text.seen} tabIndex={0}>
          {seen.map((sentence, place) => (
            <li key={place}>{sentence}</li>
          ))}
        </ul>
      )}
      {isAsked && kind === "claim" && caution && <p>{caution}</p>}
      {!isAsked && awaited.length > 0 && <p>{text.waiting(awaited)}</p>}
      {isObjectable && !isOwnersAlone && (
        <TimeToObject
          deadline={request.deadline ?? 0}
          owner={isMine ? undefined : nameOf(table, seat)}
        />
      )}
      {kind === "pause" && (table.banks || "move_seconds" in table.options) && !table.clock && (
        <p>{text.held}</p>
      )}
    </Notice>
  );
}

/** With no `owner`, the time is the viewer's own. */
function TimeToObject({ deadline, owner }: { deadline: number; owner: string | undefined }) {
  const seconds = Math.ceil(useTimeLeft(useContext(ServerTimeContext), deadline) / 1000);
  if (seconds === 0) return <p>{text.noTimeLeft}</p>;
  const left = onTheDial(seconds);
  return (
    <p role="timer" aria-live="off">
      {owner === undefined ? text.myTimeLeft(left) : text.timeLeft(owner, left)}
    </p>
  );
}
