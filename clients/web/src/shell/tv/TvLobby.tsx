import { nameOf } from "../../kit/Seat";
import { Stage, Status } from "../../kit/Stage";
import { text as shared } from "../../kit/text";
import { inviteQrPath } from "../../protocol/http";
import { useInviteUrl } from "../lobby/Invite";
import { PackLine } from "../lobby/PackChoice";
import { seatsMissing } from "../lobby/seatRange";
import { SeatList } from "../people/SeatList";
import { Cover } from "../play/GameArt";
import { isWatchId } from "../routing/codes";
import type { Table } from "../table/AtTable";
import { Provenance } from "../table/Provenance";
import { text } from "./text";

export function TvLobby({ view, game, title }: Table) {
  const { table } = view;
  const url = useInviteUrl(table.code);
  const site = url?.replace(/^http:\/\/|\/t\/\w+$/g, "");
  const isStreamed = isWatchId(table.code);
  const missing = seatsMissing(table, game);
  const line = () => {
    if (table.host === null) return isStreamed ? text.empty : text.nobody;
    return missing
      ? shared.lobby.needs(missing)
      : shared.lobby.waitingForHost(nameOf(table, table.host));
  };
  return (
    <Stage heading={title} scene="lobby">
      <Status>{line()}</Status>
      <div class="tv-lobby">
        <section class="tv-invite">
          <h2>{isStreamed ? text.watch : text.scan}</h2>
          <img src={inviteQrPath(table.code)} alt={shared.lobby.qr} />
          {!isStreamed && <p>{site && text.orVisit(site)}</p>}
          {!isStreamed && (
            <p class="tv-code" translate={false}>
              {table.code}
            </p>
          )}
        </section>
        <section class="stack" aria-label={text.players}>
          <Cover game={table.game} />
          {table.fork ? <Provenance table={table} /> : <p class="soft">{game?.summary}</p>}
          {game && <PackLine table={table} game={game} />}
          <SeatList view={view} missing={missing} />
        </section>
      </div>
    </Stage>
  );
}
