import type { ComponentChildren, ComponentProps } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useBack } from "../../kit/input/back";
import { text } from "../../kit/text";
import { toast } from "../../kit/Toast";
import type { GameInfo, TableView } from "../../protocol/types";
import { Join } from "../lobby/Join";
import { Lobby } from "../lobby/Lobby";
import { isFull } from "../lobby/seatRange";
import { Game } from "../play/Game";
import { searched } from "../profile/ownSeats";
import { useKeptSeat } from "../rematch/following";
import { onNeed } from "../routing/onNeed";
import { Loading } from "../routing/Trouble";
import type { Table } from "./AtTable";
import { TableFrame } from "./TableFrame";

const Replay = onNeed("looking back", () => import("../replay/Replay"));

interface VisitProps extends Table {
  token: string | undefined;
  /** The visitor has come for a seat, and may have asked for one already. */
  wish?: "new" | "asked";
  /** What a shared device adds: a notice, and an item for the menu. */
  sharing?: { notice: ComponentChildren; menuItem: ComponentChildren };
}

/** Chooses between joining, the lobby, the game, and a spectator's look back. */
export function Visit({ connection, view, game, title, token, wish, sharing }: VisitProps) {
  const [steppedBackTo, stepBackTo] = useState<number>();
  const isLooking =
    useKeptSeat(view.table, wish === "new") ||
    (wish === "new" && searched.value !== view.table.code);
  const whyNoSeat = whyClosed(view.table, game);
  const isTurnedAway = wish === "new" && !isLooking && whyNoSeat;
  useEffect(() => {
    if (isTurnedAway) toast(isTurnedAway);
  }, [isTurnedAway]);

  if (isLooking) return <Loading />;
  if (steppedBackTo !== undefined) {
    return (
      <LookBack
        view={view}
        seq={connection.seq.value}
        from={{ at: steppedBackTo }}
        onLeave={() => stepBackTo(undefined)}
      />
    );
  }
  const isOpen = view.table.status === "lobby" && !whyNoSeat;
  const isJoining = wish === "asked" || (wish === "new" && isOpen);
  return (
    <TableFrame
      connection={connection}
      view={view}
      token={token}
      isNewcomer={wish === "new"}
      sharing={sharing}
      onStepBack={() => stepBackTo(connection.seq.peek() - 1)}
    >
      {(act) => {
        if (isJoining) return <Join table={view.table} title={title} />;
        if (view.table.status === "lobby")
          return <Lobby view={view} game={game} title={title} token={token} act={act} />;
        return <Game view={view} news={connection.news.value} act={act} />;
      }}
    </TableFrame>
  );
}

/** A replay that has no address of its own, so Back returns from it to the game. */
function LookBack(props: ComponentProps<typeof Replay>) {
  useBack(props.onLeave);
  return <Replay {...props} />;
}

function whyClosed(table: TableView, game: GameInfo | undefined): string | false {
  if (table.status !== "lobby") return table.status === "playing" && text.join.started;
  return table.locked ? text.join.locked : isFull(table, game) && text.join.full;
}
