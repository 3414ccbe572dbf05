import { useContext } from "preact/hooks";
import { SeatName } from "../../kit/Seat";
import { text as shared } from "../../kit/text";
import { inviteQrPath } from "../../protocol/http";
import type { News, SeatInfo, TableView } from "../../protocol/types";
import { ConnectedContext, isAway } from "../people/presence";
import { isWatchId } from "../routing/codes";
import { text } from "./text";

const LINES = 3;

/** The strip under the game: what has just happened, whom we await, and the way in. */
export function Ticker({ table, news }: { table: TableView; news: readonly News[] }) {
  const isOver = table.status === "finished";
  const connected = useContext(ConnectedContext);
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
          <code translate={false}>{table.fingerprint}</code>
          {table.imported && <small class="soft">{shared.origin.importedTag}</small>}
        </div>
      ) : (
        <div class="ticker-state">
          <Company
            label={text.awaiting}
            seats={table.seats.filter((_, place) => table.waiting.includes(place))}
          />
          <Company
            label={text.away}
            seats={table.seats.filter((seat) => isAway(seat, connected))}
          />
        </div>
      )}
      <div class="ticker-invite">
        <p>
          <small class="soft">{isOver ? text.revisit : text.watch}</small>
          {!isWatchId(table.code) && <code translate={false}>{table.code}</code>}
        </p>
        <img src={inviteQrPath(table.code)} alt={shared.lobby.qr} />
      </div>
    </aside>
  );
}

function Company({ label, seats }: { label: string; seats: SeatInfo[] }) {
  if (seats.length === 0) return null;
  return (
    <div class="ticker-company">
      <small class="soft">{label}</small>
      <ul class="company" aria-label={label}>
        {seats.map((seat) => (
          <li key={seat.player}>
            <SeatName seat={seat} />
          </li>
        ))}
      </ul>
    </div>
  );
}
