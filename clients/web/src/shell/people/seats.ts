import { signal } from "@preact/signals";
import { text } from "../../kit/text";
import { Busy, fetchView, Refused, takeSeat } from "../../protocol/http";
import { randomId } from "../../protocol/random";
import { eraseStored, stored } from "../../protocol/storage";
import {
  canHaveProfiles,
  isSameName,
  keepProfile,
  knownProfiles,
  newProfile,
  profiles,
} from "../profile/profiles";

/** Past this many tables, the oldest seats that a profile can get back are not kept here too. */
const TABLES_KEPT = 200;

/** This browser's claim to a seat. It has no token until the server's reply arrives. */
export interface Claim {
  code: string;
  game: string;
  name: string;
  colour: string;
  key: string;
  nonce: string;
  /** What the table published before it was sent the nonce. */
  seedHash?: string;
  /** The seat was made elsewhere, and the table has not taken this browser's nonce. */
  isInherited?: boolean;
  token?: string;
  /** The id of the profile that has the seat. Null if none is to have it, as with a seat link. */
  profile?: string | null;
}

export type HeldSeat = Claim & { token: string };

const saved = stored<Claim[]>("seats");

/** The latest table first. People who share this device have a claim each. */
export const claims = signal(saved.read() ?? []);
addEventListener("storage", () => (claims.value = saved.read() ?? []));

export const claimsAt = (code: string) => claims.value.filter((claim) => claim.code === code);

export const seatsAt = (code: string) =>
  claimsAt(code).filter((claim): claim is HeldSeat => claim.token !== undefined);

/** The token of whoever last said that a shared device was in their hands. A reload forgets it. */
export const holder = signal<string>();

/** The seat whose secrets may be shown now. */
export function viewerAt(code: string): HeldSeat | undefined {
  const seats = seatsAt(code);
  return seats.length > 1 ? seats.find(({ token }) => token === holder.value) : seats[0];
}

/** The start of every storage key that belongs to one table. */
export const tableKey = (code: string) => `table.${code}.`;

/** The start of every storage key that belongs to one seat, or with no token to a spectator. */
export const seatKey = (code: string, token: string | undefined) =>
  `${tableKey(code)}${token?.slice(-12) ?? "watching"}.`;

/** Reads storage afresh, as another tab may have written to it. */
function changeClaims(code: string, change: (here: Claim[]) => Claim[]): void {
  const all = saved.read() ?? [];
  const others = all.filter((other) => other.code !== code);
  const dropped = [...new Set(others.map((other) => other.code))]
    .slice(TABLES_KEPT)
    .filter((old) => others.every((other) => other.code !== old || isOwned(other)));
  for (const oldest of dropped) eraseStored(tableKey(oldest));
  saveClaims([
    ...change(all.filter((claim) => claim.code === code)),
    ...others.filter((other) => !dropped.includes(other.code)),
  ]);
}

function saveClaims(all: Claim[]): void {
  claims.value = all;
  saved.write(all);
}

/** Whether the seat belongs to a profile that this browser is signed in to. */
export const isOwned = ({ profile }: Claim) => profiles.value.some(({ id }) => id === profile);

/** It does not make the seat's table the latest. */
export function setOwner({ key }: Claim, profile: string | null): void {
  saveClaims((saved.read() ?? []).map((each) => (each.key === key ? { ...each, profile } : each)));
}

export function forgetSeatsOf(profile: string): void {
  for (const { code, token } of claims.peek().filter((claim) => claim.profile === profile))
    if (token) forgetSeat(code, token);
}

/** Which of this browser's people goes, or has gone, by a name, and has no seat at this table. */
export function profileCalled(name: string, code: string): string | undefined {
  const free = profiles.value.filter(({ id }) => !seatsAt(code).some((s) => s.profile === id));
  // The site's user is still that user under any name.
  if (name === text.home.learner || free[0]?.site) return free[0]?.id;
  const sat = (id: string) =>
    claims.value.some((c) => c.profile === id && isSameName(c.name, name));
  return (free.find((each) => isSameName(each.name, name)) ?? free.find(({ id }) => sat(id)))?.id;
}

/** The name and colour to suggest to whoever last came to a table with this browser. */
export function usualSeat(): { name: string; colour?: string } | undefined {
  const [person] = profiles.value;
  const last = claims.value.find(({ name }) => name !== text.home.learner);
  const own = claims.value.find(({ profile }) => profile === person?.id);
  return person ? { name: person.name, colour: own?.colour } : last;
}

export function keepClaim(claim: Claim): void {
  changeClaims(claim.code, (here) =>
    here.some(({ key }) => key === claim.key)
      ? here.map((each) => (each.key === claim.key ? claim : each))
      : [...here, claim],
  );
}

export function forgetTable(code: string): void {
  eraseStored(tableKey(code));
  changeClaims(code, () => []);
}

export function forgetSeat(code: string, token: string): void {
  eraseStored(seatKey(code, token));
  changeClaims(code, (here) => here.filter((claim) => claim.token !== token));
}

type Wish = Pick<Claim, "code" | "game" | "name" | "colour" | "profile">;

/** The key is saved before it is sent, so a lost reply or a second tap finds the same seat. */
export async function sitDown(wish: Wish): Promise<void> {
  const { code, game, name, colour } = wish;
  const unanswered = () => claimsAt(code).find(({ token }) => !token);
  const seedHash = unanswered()?.seedHash ?? (await fetchView(code)).view.table.seed_hash;
  const asked = unanswered();
  const profile = asked ? asked.profile : (wish.profile ?? (await profileFor(wish)));
  const { key, nonce } = unanswered() ?? { key: randomId(), nonce: randomId() };
  const claim = { code, game, name, colour, key, nonce, seedHash, profile };
  keepClaim(claim);
  await send(claim);
  const sitter = profiles.peek().find(({ id }) => id === profile);
  if (sitter && seatsAt(code).length === 1) keepProfile(sitter);
}

/** A new name is a new person. If the server will make no profile now, the seat goes without. */
async function profileFor({ code, name }: Wish): Promise<string | undefined> {
  if (!canHaveProfiles) return undefined;
  try {
    await knownProfiles();
    const known = profileCalled(name, code);
    return known ?? (name === text.home.learner ? undefined : await newProfile(name));
  } catch (error) {
    if (error instanceof Refused || error instanceof Busy) return undefined;
    throw error;
  }
}

/** Repeats a claim under its own key, so it can never take a second seat. */
export async function askAgain({ code, key }: Claim): Promise<void> {
  const claim = claimsAt(code).find((each) => each.key === key && !each.token);
  if (claim) await send(claim);
}

async function send(claim: Claim): Promise<void> {
  const { code, name, colour, key, nonce, profile } = claim;
  try {
    const seat = await takeSeat(code, { name, colour, key, nonce }, profile ?? undefined);
    keepClaim({ ...claim, colour: seat.colour, token: seat.token });
  } catch (error) {
    // The browser keeps no cookies, or has been signed out since the page was opened.
    if (profile && error instanceof Refused && error.code === "bad_token") {
      const alone = { ...claim, profile: null };
      keepClaim(alone);
      return send(alone);
    }
    if (error instanceof Refused)
      changeClaims(code, (here) => here.filter((each) => each.key !== key || each.token));
    throw error;
  }
}

/** A seat that was made elsewhere, ready to keep. It throws if the token is no good. */
export async function inheritedSeat(code: string, token: string): Promise<HeldSeat> {
  const { table, you } = (await fetchView(code, token)).view;
  const seat = you && table.seats[you.seat];
  if (!seat) throw new Refused({ code: "bad_token", message: "" });
  const { name, colour } = seat;
  const [key, nonce] = [randomId(), randomId()];
  const held = seatsAt(code).find((each) => each.token === token);
  return held ?? { code, game: table.game, name, colour, key, nonce, token, isInherited: true };
}
