import { text } from "../../kit/text";
import { Refused } from "../../protocol/http";
import type { MyTable } from "../../protocol/messages.generated";
import {
  adoptSeat,
  deleteProfile,
  fetchMySeat,
  fetchMyTables,
  myTablesRoute,
} from "../../protocol/profiles";
import { randomId } from "../../protocol/random";
import { claimsAt, keepClaim, profileCalled, setOwner, type HeldSeat } from "../people/seats";
import { dropProfile, knownProfiles, newProfile, profiles } from "./profiles";

/** A token on this device for the seat that a line of a profile's list names. */
export async function seatFor(profile: string, table: MyTable): Promise<HeldSeat> {
  const { code, game, seat, seats } = table;
  const { token } = await fetchMySeat(profile, code);
  const own = profiles.peek().find(({ id }) => id === profile)?.name ?? "";
  const { name = own, colour = "red" } = seats[seat ?? -1] ?? {};
  const [key, nonce] = [randomId(), randomId()];
  return { code, game, name, colour, key, nonce, token, profile, isInherited: true };
}

/** Keeps the seats that these profiles have at a table, wherever they took them. */
export async function findSeats(code: string, missing: string[]): Promise<void> {
  // The same seat may be here already by its link, or by a token that has yet to be adopted.
  const isHeld = ({ colour, profile }: HeldSeat) =>
    claimsAt(code).some((held) => held.profile === profile || held.colour === colour);
  const find = async (id: string) => {
    const { tables } = await fetchMyTables(id, myTablesRoute({ q: code }));
    const table = tables.find((each) => each.code === code && each.kept && !each.trouble);
    return table && (table.seat !== null || table.waits) ? seatFor(id, table) : undefined;
  };
  const ignoreRefusal = (error: unknown) => {
    if (!(error instanceof Refused)) throw error;
  };
  const found = await Promise.all(missing.map((id) => find(id).catch(ignoreRefusal)));
  // All at once: on a shared phone, one seat alone would be shown without a cover.
  for (const seat of found) if (seat && !isHeld(seat)) keepClaim(seat);
}

/** Gives a seat that has only a token to the profile with its name, which is made if need be. */
export async function adopt(claim: HeldSeat): Promise<void> {
  await knownProfiles();
  const known = profileCalled(claim.name, claim.code);
  if (!known && claim.name === text.home.learner) return;
  const profile = known ?? (await newProfile(claim.name));
  try {
    await adoptSeat(profile, claim.code, claim.token);
    setOwner(claim, profile);
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    if (["bad_token", "unknown_table", "seat_owned"].includes(error.code)) setOwner(claim, null);
    if (!known) await deleteProfile(profile).finally(() => dropProfile(profile));
  }
}
