import "./sharing.css";

import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { Button } from "../../kit/Button";
import { clearToast, toast } from "../../kit/Toast";
import { isolated } from "../../kit/wording";
import type { Connection } from "../../protocol/connection";
import { useSeat } from "../link/useSeat";
import { Notice } from "../notices/Notice";
import { useSeatRequest } from "../people/seatRequests";
import { forgetSeat, holder, type HeldSeat } from "../people/seats";
import { Connecting } from "../routing/Trouble";
import { Reached } from "../table/AtTable";
import { Visit } from "../table/Visit";
import { PassCover } from "./PassCover";
import { text } from "./text";
import { nextOwing, sharerOf, type Sharer } from "./turns";

/** Who is looking, or else whom the cover names. */
type Hands = { open: string; isDealt: boolean } | { open?: undefined; to?: string };

/** Several seats on one device. All stay connected, and one at most is on the screen. */
export default function SharedDevice({ code, seats }: { code: string; seats: HeldSeat[] }) {
  const [connections, setConnections] = useState<Partial<Record<string, Connection>>>({});
  const [hands, setHands] = useState<Hands>();
  const sharers = seats.flatMap(({ token }) => {
    const connection = connections[token];
    return (connection && sharerOf(token, connection)) ?? [];
  });
  // A seat that has passed on is shown first, as its owner may want to take it back.
  const passed = seats.find(({ token }) => hasPassed(connections[token]));
  const looker = passed ? undefined : lookerAmong(sharers, hands);
  useSeatRequest(code, sharers[0]?.view.table);
  useLayoutEffect(() => {
    holder.value = looker?.token;
    clearToast();
  }, [looker?.token]);
  useCoverWhenPutDown(looker, setHands);

  const shown = passed ? undefined : (looker ?? sharers[0]);
  const token = (passed ?? shown ?? seats[0])?.token;
  const connection = token === undefined ? undefined : connections[token];
  const isGathering = !looker && !!shown && sharers.length < seats.length;
  const open = ({ token, view }: Sharer) =>
    setHands({ open: token, isDealt: view.table.status !== "lobby" });
  return (
    <>
      {seats.map((seat) => (
        <Line
          key={seat.token}
          seat={seat}
          isShown={seat.token === looker?.token}
          onOpened={(opened) => setConnections((all) => ({ ...all, [seat.token]: opened }))}
        />
      ))}
      {connection && !isGathering ? (
        <Reached key={`${token} ${!looker}`} code={code} token={token} connection={connection}>
          {(table) =>
            looker ? (
              <Visit {...table} token={token} sharing={passing(looker, sharers, setHands)} />
            ) : (
              <PassCover
                {...table}
                sharers={sharers}
                to={hands?.open === undefined ? hands?.to : undefined}
                onOpen={open}
              />
            )
          }
        </Reached>
      ) : (
        <Connecting connection={connection} />
      )}
    </>
  );
}

const hasPassed = (connection: Connection | undefined) =>
  ["seat_passed", "bad_token"].includes(connection?.ended.value?.code ?? "");

/** A lobby has no secrets, so it opens by itself, for the host if the host is here. */
function lookerAmong(sharers: Sharer[], hands: Hands | undefined): Sharer | undefined {
  const host = sharers.find(({ view, place }) => place === view.table.host);
  const chosen = hands ? sharers.find(({ token }) => token === hands.open) : (host ?? sharers[0]);
  const hasSaidSo = hands?.open !== undefined && hands.isDealt;
  return hasSaidSo || chosen?.view.table.status === "lobby" ? chosen : undefined;
}

function passing(looker: Sharer, sharers: Sharer[], setHands: (hands: Hands) => void) {
  const next = nextOwing(sharers, looker.place);
  const name = isolated(next?.seat.name ?? "");
  const pass = (
    <Button look="main" onClick={() => setHands({ to: next?.token })}>
      {text.passTo(name)}
    </Button>
  );
  return {
    notice: next?.owes && next !== looker && (
      <Notice key={next.token} icon="phone" isCalling actions={pass}>
        {text.owes[next.owes](name)}
      </Notice>
    ),
    menuItem: (
      <Button icon="swap" onClick={() => setHands({})}>
        {text.passOn}
      </Button>
    ),
  };
}

/** Whoever wakes the device may not be whoever put it down. */
function useCoverWhenPutDown(looker: Sharer | undefined, setHands: (hands: Hands) => void): void {
  const hasSecrets = looker?.view.table.status === "playing";
  useEffect(() => {
    if (!hasSecrets) return;
    const cover = () => {
      if (document.hidden) setHands({});
    };
    document.addEventListener("visibilitychange", cover);
    return () => document.removeEventListener("visibilitychange", cover);
  }, [hasSecrets, setHands]);
}

interface LineProps {
  seat: HeldSeat;
  isShown: boolean;
  onOpened: (connection: Connection) => void;
}

/** Keeps one seat connected. A refusal can name a card, so only the seat on show hears its own. */
function Line({ seat: { code, token, name }, isShown, onOpened }: LineProps) {
  const connection = useSeat(code, token, (message) => isShown && toast(message));
  // eslint-disable-next-line react-hooks/exhaustive-deps -- once for each connection
  useLayoutEffect(() => onOpened(connection), [connection]);
  const isGone = connection.ended.value?.code === "unseated";
  useEffect(() => {
    if (!isGone) return;
    forgetSeat(code, token);
    toast(text.gone(isolated(name)));
  }, [isGone, code, token, name]);
  return null;
}
