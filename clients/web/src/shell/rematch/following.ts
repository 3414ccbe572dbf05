import { useEffect, useState } from "preact/hooks";
import type { Connection } from "../../protocol/connection";
import { fetchView, Refused } from "../../protocol/http";
import { fill } from "../../protocol/offers";
import type { TableView } from "../../protocol/types";
import { claims, inheritedSeat, isOwned, keepClaim, seatsAt } from "../people/seats";
import { control } from "../table/controls";

/** Brings every seat that this device has at a finished table to its rematch. */
export async function followRematch(from: string, to: string): Promise<void> {
  // One that the new host has removed stays behind, and may sit down again there.
  const stayBehind = (error: unknown) => {
    if (!(error instanceof Refused)) throw error;
  };
  const seats = seatsAt(from).map(({ token, profile }) =>
    inheritedSeat(to, token).then((seat) => ({ ...seat, profile }), stayBehind),
  );
  // All at once: one seat alone would be shown without a cover.
  for (const seat of await Promise.all(seats)) if (seat) keepClaim(seat);
}

/**
 * Someone who comes to a rematch by its code or QR code has a seat there already. This looks
 * for one that no profile has, and is true until it knows.
 */
export function useKeptSeat(table: TableView, isNewcomer: boolean): boolean {
  const [hasLooked, setLooked] = useState(false);
  const last = claims.value.find(
    (claim) =>
      !isOwned(claim) &&
      table.seats.some((seat) => seat.name === claim.name && seat.colour === claim.colour),
  );
  const [from] = useState(isNewcomer ? last?.code : undefined);
  useEffect(() => {
    if (!from) return;
    const look = async () => {
      const { rematch } = (await fetchView(from)).view.table;
      if (rematch === table.code) await followRematch(from, rematch);
    };
    void look()
      .catch(() => undefined)
      .then(() => setLooked(true));
  }, [from, table.code]);
  return from !== undefined && !hasLooked;
}

/** Gives a seat that came without one this browser's share of the deal. */
export function useOwnNonce(connection: Connection, code: string, token: string | undefined): void {
  const view = connection.view.value;
  const isWanted = !!view && !!control(view, "set_nonce");
  useEffect(() => {
    const mine = () => seatsAt(code).find((seat) => seat.token === token);
    const [claim, now] = [mine(), connection.view.peek()];
    const offer = now && control(now, "set_nonce");
    const isOnItsWay = connection.outbox.commands
      .peek()
      .some(({ action }) => action.type === offer?.type);
    if (!claim || !offer || isOnItsWay) return;
    // The hash is noted first: the proof is that it was fixed before the nonce was known.
    keepClaim({ ...claim, seedHash: claim.seedHash ?? now.table.seed_hash });
    void connection.act(fill(offer, { nonce: claim.nonce })).then((isTaken) => {
      const kept = mine();
      if (isTaken && kept) keepClaim({ ...kept, isInherited: false });
    });
  }, [connection, code, token, isWanted]);
}
