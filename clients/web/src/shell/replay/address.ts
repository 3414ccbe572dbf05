/** A moment as a link names it. Without a seat, each reader gets their own eyes or the public's. */
export interface Address {
  at?: number;
  seat?: number | "public";
}

const whole = (value: string | null) => (value && /^\d+$/.test(value) ? Number(value) : undefined);

export function readAddress(search: string): Address {
  const query = new URLSearchParams(search);
  const seat = query.get("seat");
  return { at: whole(query.get("at")), seat: seat === "public" ? seat : whole(seat) };
}

export const queryOf = ({ at, seat }: Address) =>
  `?at=${at ?? ""}${seat === undefined ? "" : `&seat=${seat}`}`;
