import { findOffer, optionsOf } from "../../protocol/offers";
import type { View } from "../../protocol/types";

export function owesMove({ table, you }: View): boolean {
  return !!you && table.waiting.includes(you.seat) && !table.seats[you.seat]?.stand_in;
}

/** Whether this viewer is asked for a move, openly or in secret. Optional offers ask nothing. */
export function isAsked({ you }: View): boolean {
  return !!you?.offers.some(({ optional }) => !optional);
}

export const MOVE = "move";
export const SECRET = "secret";

/** Every seat is called alike to a secret turn, or a chime would show who is asked. */
function secretCalls({ table, you }: View): string[] {
  const isCalled = you && !table.seats[you.seat]?.stand_in && table.halted !== "paused";
  return isCalled && table.window?.secret ? [`${SECRET} ${table.window.prompt}`] : [];
}

/** What the table awaits from this viewer: an answer to each of some requests, and a move. */
export function callsOn(view: View | undefined): string[] {
  if (!view?.you) return [];
  const asked = optionsOf(findOffer(view.you.controls, "table.agree")?.choose.request);
  return [...asked.map(String), ...(owesMove(view) ? [MOVE] : secretCalls(view))];
}
