import type { TableView } from "../../protocol/types";
import { text } from "./text";

/** The record of each seat that passed to somebody else, and of who agreed. */
export function Handovers({ table }: { table: TableView }) {
  if (table.handovers.length === 0) return null;
  return (
    <section class="panel stack">
      <h2>{text.handovers}</h2>
      {table.handovers.map((handover) => (
        <p key={`${handover.seq} ${handover.player}`}>{handover.text}</p>
      ))}
    </section>
  );
}
