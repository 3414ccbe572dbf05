import type { ComponentChildren } from "preact";
import { useContext, useState } from "preact/hooks";
import { Button, IconButton } from "../../kit/Button";
import { ConfirmButton } from "../../kit/ConfirmButton";
import type { Act } from "../../kit/game";
import { Icon } from "../../kit/Icon";
import { Sheet } from "../../kit/Sheet";
import { isolated } from "../../kit/wording";
import type { SeatInfo } from "../../protocol/types";
import { ControlButton } from "../table/ControlButton";
import { usable, type Acting } from "../table/controls";
import { AskForSeat, whyNoTakeOver } from "./AskForSeat";
import { MoveSeat } from "./MoveSeat";
import { ConnectedContext } from "./presence";
import { seatsAt } from "./seats";
import { text } from "./text";

interface SeatActionsProps extends Acting {
  seat: SeatInfo;
  place: number;
  /** Something was done from the sheet. */
  onDone?: () => void;
}

/** The button at the end of a seat's row, and the sheet of what can be done with that seat. */
export function SeatActions({ view, act, seat, place, onDone }: SeatActionsProps) {
  const [isOpen, setOpen] = useState(false);
  const { table, you } = view;
  const isMine = place === you?.seat;
  const hasActions =
    you && (isMine || table.status === "playing" || (you.seat === table.host && !seat.bot));
  if (!hasActions) return you && <span class="no-actions" />;

  const title = isMine ? text.mine : text.open(isolated(seat.name));
  const finish = () => {
    setOpen(false);
    onDone?.();
  };
  const actAndClose: Act = (offer, values) => {
    finish();
    return act(offer, values);
  };
  const acting = { view, act: actAndClose };
  return (
    <>
      {isMine && table.status === "playing" ? (
        <Button look="quiet" onClick={() => setOpen(true)}>
          {title}
          <Icon name="next" />
        </Button>
      ) : (
        <IconButton icon="more" label={title} onClick={() => setOpen(true)} />
      )}
      {isOpen && (
        <Sheet title={title} onClose={() => setOpen(false)}>
          {isMine ? (
            <OwnActions {...acting} seat={seat} />
          ) : (
            <OthersActions {...acting} seat={seat}>
              {table.status === "playing" && <PlayHere {...{ view, seat, place, finish }} />}
            </OthersActions>
          )}
        </Sheet>
      )}
    </>
  );
}

function OwnActions({ seat, ...acting }: Acting & { seat: SeatInfo }) {
  const { table } = acting.view;
  const leave = usable(acting, "leave");
  const isLast = table.seats.filter(({ bot }) => !bot).length === 1;
  return (
    <>
      <MoveSeat code={table.code} />
      <ControlButton {...acting} name="stand_in" values={{ player: seat.player }} icon="bot">
        {text.standInForMe}
      </ControlButton>
      <ControlButton {...acting} name="take_back" icon="person">
        {text.takeBack}
      </ControlButton>
      {leave && (
        <ConfirmButton
          icon="leave"
          label={text.leave}
          title={text.leaveTitle}
          confirm={text.leaveConfirm}
          onConfirm={leave}
        >
          {table.status === "lobby" ? text.leaveLobby : isLast ? text.leaveLast : text.leaveGame}
        </ConfirmButton>
      )}
    </>
  );
}

function OthersActions({
  seat,
  children,
  ...acting
}: Acting & { seat: SeatInfo; children: ComponentChildren }) {
  const isPresent = useContext(ConnectedContext)?.includes(seat.player);
  const [name, values] = [isolated(seat.name), { player: seat.player }];
  const handOver = usable(acting, "hand_over", values);
  const standIn = usable(acting, "stand_in", values);
  const expel = usable(acting, "expel", values);
  const { table, you } = acting.view;
  const isHosting = you?.seat === table.host && table.status === "playing";
  return (
    <>
      {isHosting && !seat.bot && !seat.stand_in && (
        <Button
          icon="bot"
          blocked={isPresent ? text.isPresent(name) : !standIn && text.hasTime(name)}
          onClick={standIn}
        >
          {text.standIn}
        </Button>
      )}
      {handOver && (
        <ConfirmButton
          icon="crown"
          label={text.handOver}
          title={text.handOverTitle(name)}
          confirm={text.handOver}
          onConfirm={handOver}
        >
          {text.handOverWarning}
        </ConfirmButton>
      )}
      <ControlButton {...acting} name="mute" values={values} icon="mute">
        {text.mute}
      </ControlButton>
      <ControlButton {...acting} name="unmute" values={values} icon="voice">
        {text.unmute}
      </ControlButton>
      {expel && isPresent && (
        <ConfirmButton
          icon="leave"
          label={text.expel}
          title={text.expelTitle(name)}
          confirm={text.expelConfirm}
          onConfirm={expel}
        >
          {text.expelWarning}
        </ConfirmButton>
      )}
      {expel && !isPresent && (
        <Button icon="leave" blocked={text.isAway(name)}>
          {text.expel}
        </Button>
      )}
      {children}
    </>
  );
}

/** For a friend whose phone has died, or who has come without one. */
function PlayHere({
  view: { table },
  seat,
  place,
  finish,
}: Pick<SeatActionsProps, "view" | "seat" | "place"> & { finish: () => void }) {
  const [isAsking, setAsking] = useState(false);
  const isHeld = seatsAt(table.code).some(({ colour }) => colour === seat.colour);
  return (
    <>
      <Button
        icon="phone"
        blocked={isHeld ? text.takeOver.held : whyNoTakeOver(table)}
        onClick={() => setAsking(true)}
      >
        {text.takeOver.here}
      </Button>
      {isAsking && (
        <AskForSeat table={table} place={place} onAsked={finish} onClose={() => setAsking(false)} />
      )}
    </>
  );
}
