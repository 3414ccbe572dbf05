import { signal } from "@preact/signals";
import { fetchView, Refused, takeSeat } from "../protocol/http";
import { randomId } from "../protocol/random";
import { eraseStored, stored } from "../protocol/storage";

const TABLES_KEPT = 30;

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
  token?: string;
}

const saved = stored<Claim[]>("seats");

/** The latest first. */
export const claims = signal(saved.read() ?? []);
addEventListener("storage", () => (claims.value = saved.read() ?? []));

export const claimAt = (code: string) => claims.value.find((claim) => claim.code === code);

/** The start of every storage key that belongs to one table. */
export const tableKey = (code: string) => `table.${code}.`;

function replaceClaim(code: string, claim?: Claim): void {
  const others = (saved.read() ?? []).filter((other) => other.code !== code);
  for (const oldest of others.splice(TABLES_KEPT)) eraseStored(tableKey(oldest.code));
  claims.value = claim ? [claim, ...others] : others;
  saved.write(claims.value);
}

export function forgetSeat(code: string): void {
  eraseStored(tableKey(code));
  replaceClaim(code);
}

/** The key is saved before it is sent, so a lost reply or a second tap finds the same seat. */
export async function sitDown(
  wish: Pick<Claim, "code" | "game" | "name" | "colour">,
): Promise<void> {
  const { code, game, name, colour } = wish;
  const seedHash = claimAt(code)?.seedHash ?? (await fetchView(code)).view.table.seed_hash;
  const { key, nonce } = claimAt(code) ?? { key: randomId(), nonce: randomId() };
  const claim = { code, game, name, colour, key, nonce, seedHash };
  replaceClaim(code, claim);
  try {
    const seat = await takeSeat(code, { name, colour, key, nonce });
    replaceClaim(code, { ...claim, colour: seat.colour, token: seat.token });
  } catch (error) {
    if (error instanceof Refused) replaceClaim(code);
    throw error;
  }
}
