import { SeatName } from "../../kit/Seat";
import { text as shared } from "../../kit/text";
import { inviteQrPath } from "../../protocol/http";
import type { News, TableView } from "../../protocol/types";
import { text } from "./text";

const LINES = 3;

/** The strip under the game: what has just happened, whom we await, and the way in. */
export function Ticker({ table, news }: { table: TableView; news: readonly News[] }) {
  const isOver = table.status === "finished";
  const latest = news.slice(-LINES);
  return (
    <aside class="ticker">
      <ol class="ticker-news" aria-label={text.news} aria-live="polite">
        {latest.map((item) => (
          <li key={`${item.seq} ${item.text}`}>{item.text}</li>
        ))}
      </ol>
      {isOver ? (
        <div class="ticker-state">
          <small class="soft">{text.fingerprint}</small>
          <code>{table.fingerprint}</code>
          {table.imported && <small class="soft">{shared.origin.importedTag}</small>}
        </div>
      ) : (
        <div class="ticker-state">
          <small class="soft">{text.awaiting}</small>
          <ul class="company" aria-label={text.awaiting}>
            {table.waiting.map((seat) => (
              <li key={seat}>
                <SeatName seat={table.seats[seat]} />
              </li>
            ))}
          </ul>
        </div>
      )}
      <div class="ticker-invite">
        <p>
          <small class="soft">{isOver ? text.revisit : text.watch}</small>
          <code>{table.code}</code>
        </p>
        <img src={inviteQrPath(table.code)} alt={shared.lobby.qr} />
      </div>
    </aside>
  );
}
