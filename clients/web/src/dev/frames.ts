import type { Place, SeatScreen, Snapshot } from "./shapes.generated";

/** What the page sends to one seat's frame. */
export interface Showing extends SeatScreen {
  version: number;
  /** A screen remembers what it has shown, so it starts afresh when this changes. */
  deal: string;
  at: number;
}

/** What a frame sends to the page when the game's own script throws. */
export interface ScreenFault {
  message: string;
  places: Place[];
}

/** The frames are numbered by seat, and the spectator's is last. */
export function showingIn(frame: number, from: Snapshot): Showing | undefined {
  const screen = from.shown?.screens?.[frame];
  const deal = JSON.stringify(from.deal);
  return screen && { ...screen, version: from.version, deal, at: from.at };
}

const OWN_LINE = /\/api\/games\/[^/]+\/files\/([^\s:]+):(\d+)/g;

export function faultOf(message: string, stack: string): ScreenFault {
  const places = [...stack.matchAll(OWN_LINE)].map(([, file = "", line]) => ({
    file,
    line: Number(line),
    function: "",
    source: "",
  }));
  return { message, places };
}
