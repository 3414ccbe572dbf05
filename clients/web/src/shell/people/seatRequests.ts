import { signal } from "@preact/signals";
import { toast } from "../../kit/Toast";
import { claimSeat, fetchView, Refused, withdrawClaim } from "../../protocol/http";
import { randomId } from "../../protocol/random";
import { stored } from "../../protocol/storage";
import type { TableView } from "../../protocol/types";
import { explain } from "../loading";
import { currentPath, navigate } from "../routing/navigation";
import { pagePath, tablePath } from "../routing/routes";
import { inheritedSeat, keepClaim, seatsAt, viewerAt } from "./seats";
import { text } from "./text";
import { useAttempts } from "./useAttempts";

/** A seat that this browser has asked for after the deal. It outlives a reload. */
interface SeatRequest {
  code: string;
  seat: number;
  name?: string;
  key: string;
  /** The token of the player who asks, whose own vote then does not count. */
  by?: string;
  /** The server's answer: a token that works once the players agree to the request. */
  lodged?: Awaited<ReturnType<typeof claimSeat>>;
}

const saved = stored<SeatRequest[]>("petitions");
const seatRequests = signal(saved.read() ?? []);
addEventListener("storage", () => (seatRequests.value = saved.read() ?? []));

export const seatRequestAt = (code: string) =>
  seatRequests.value.find((each) => each.code === code);

function replaceSeatRequest(code: string, seatRequest?: SeatRequest): void {
  const others = (saved.read() ?? []).filter((other) => other.code !== code);
  seatRequests.value = seatRequest ? [seatRequest, ...others] : others;
  saved.write(seatRequests.value);
}

export function askForSeat(code: string, seat: number, name?: string): void {
  const by = (viewerAt(code) ?? seatsAt(code)[0])?.token;
  replaceSeatRequest(code, { code, seat, name, key: randomId(), by });
}

export async function withdrawSeatRequest(code: string): Promise<void> {
  const seatRequest = seatRequestAt(code);
  if (!seatRequest?.lodged) return;
  try {
    await withdrawClaim(code, seatRequest.lodged.token);
    replaceSeatRequest(code);
  } catch (error) {
    toast(explain(error));
  }
}

const isOpen = ({ requests }: TableView, { lodged }: SeatRequest) =>
  requests.some(({ id }) => id === lodged?.request);

/** Takes a seat request one step on. It throws if the step's outcome is unknown. */
async function advance(seatRequest: SeatRequest): Promise<void> {
  const { code, seat, name, key, by, lodged } = seatRequest;
  try {
    if (!lodged) {
      replaceSeatRequest(code, {
        ...seatRequest,
        lodged: await claimSeat(code, { seat, name, key }, by),
      });
      return;
    }
    // The socket may not have brought the request yet, or may never show it at all.
    if (isOpen((await fetchView(code)).view.table, seatRequest))
      throw new Error("Not answered yet.");
    keepClaim(await inheritedSeat(code, lodged.token));
    if (currentPath.peek() === pagePath(code, "watch")) navigate(tablePath(code), "replace");
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    toast(lodged ? text.takeOver.declined : error.message);
  }
  replaceSeatRequest(code);
}

/** Sends this browser's seat request, waits for the table's answer, and keeps the seat. */
export function useSeatRequest(code: string, table: TableView | undefined): void {
  const seatRequest = seatRequestAt(code);
  const step =
    table &&
    seatRequest &&
    !isOpen(table, seatRequest) &&
    `${seatRequest.key} ${!seatRequest.lodged}`;
  useAttempts(step, async () => seatRequest && advance(seatRequest));
}
