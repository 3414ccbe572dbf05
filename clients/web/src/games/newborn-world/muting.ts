import type { TableView } from "../../protocol/types";

/** Whether what this seat wrote is hidden. The server hides only what it writes while muted. */
export const isMuted = ({ seats, host }: TableView, seat: number | null | undefined) =>
  typeof seat === "number" && seat !== host && seats[seat]?.muted === true;
