import { useEffect, useState } from "preact/hooks";
import { text } from "../kit/text";
import { toast } from "../kit/Toast";
import { backoff } from "../protocol/backoff";
import type { GameInfo, TableView } from "../protocol/types";
import { AtTable, type Table } from "./AtTable";
import { Join } from "./Join";
import { Lobby } from "./Lobby";
import { onNeed } from "./onNeed";
import { Play } from "./Play";
import { isFull } from "./seatRange";
import { claimAt, sitDown, type Claim } from "./seats";
import { TableFrame } from "./TableFrame";

const Replay = onNeed("looking back", () => import("./replay/Replay"));

/** Until it has a seat, a browser is a spectator. */
export function TablePage({ code, watch }: { code: string; watch: boolean }) {
  const claim = watch ? undefined : claimAt(code);
  useClaimRecovery(claim);
  return (
    <AtTable code={code} token={claim?.token}>
      {(table) => <Visit {...table} claim={claim} isNewcomer={!watch && !claim} />}
    </AtTable>
  );
}

interface VisitProps extends Table {
  claim: Claim | undefined;
  isNewcomer: boolean;
}

/** Chooses between joining, the lobby, the game, and a spectator's look back. */
function Visit({ connection, view, game, title, claim, isNewcomer }: VisitProps) {
  const [steppedBackTo, stepBackTo] = useState<number>();
  const whyNoSeat = whyClosed(view.table, game);
  useEffect(() => {
    if (isNewcomer && whyNoSeat) toast(whyNoSeat);
  }, [isNewcomer, whyNoSeat]);

  if (steppedBackTo !== undefined) {
    return (
      <Replay
        view={view}
        seq={connection.seq.value}
        from={{ at: steppedBackTo }}
        onLeave={() => stepBackTo(undefined)}
      />
    );
  }
  const isOpen = view.table.status === "lobby" && !whyNoSeat;
  const isJoining = claim ? !claim.token : isNewcomer && isOpen;
  return (
    <TableFrame
      connection={connection}
      view={view}
      onStepBack={() => stepBackTo(connection.seq.peek() - 1)}
    >
      {(act) => {
        if (isJoining) return <Join table={view.table} title={title} />;
        if (view.table.status === "lobby")
          return <Lobby view={view} game={game} title={title} act={act} />;
        return <Play view={view} news={connection.news.value} act={act} />;
      }}
    </TableFrame>
  );
}

function whyClosed(table: TableView, game: GameInfo | undefined): string | false {
  if (table.status === "lobby") return isFull(table, game) && text.join.full;
  return table.status === "playing" && text.join.started;
}

/** Long enough for a request that is merely slow to be answered first. */
const RECOVERY_MS = 1500;

/** A claim without a token may have been granted and its reply lost, so ask again. */
function useClaimRecovery(claim: Claim | undefined): void {
  const [attempts, setAttempts] = useState(0);
  useEffect(() => {
    if (!claim || claim.token) return;
    const ask = () => {
      setAttempts(attempts + 1);
      sitDown(claim).catch(() => undefined);
    };
    const timer = setTimeout(ask, RECOVERY_MS + backoff(attempts));
    return () => clearTimeout(timer);
  }, [claim, attempts]);
}
