import { useEffect, useState } from "preact/hooks";
import { text } from "../kit/text";
import { toast } from "../kit/Toast";
import { backoff } from "../protocol/backoff";
import type { GameInfo, TableView } from "../protocol/types";
import { Join } from "./Join";
import { useGames } from "./loading";
import { Lobby } from "./Lobby";
import { Play } from "./Play";
import { claimAt, forgetSeat, sitDown, type Claim } from "./seats";
import { TableFrame } from "./TableFrame";
import { Loading, Trouble } from "./Trouble";
import { useConnection } from "./useConnection";
import { useTitle } from "./useTitle";

const SEAT_IS_GONE = ["bad_token", "unseated"];

/** Chooses between joining, the lobby and the game. Until it has a seat, a browser is a spectator. */
export function TablePage({ code, watch }: { code: string; watch: boolean }) {
  const claim = watch ? undefined : claimAt(code);
  const connection = useConnection(code, claim?.token);
  const { value: games } = useGames();
  const view = connection.view.value;
  const ended = connection.ended.value;
  const game = games?.find(({ id }) => id === view?.table.game);
  const isNewcomer = !watch && !claim;
  const whyNoSeat = view && games && whyClosed(view.table, game);

  useTitle(!!view?.you?.offers.length && text.yourMove, game?.title);
  useClaimRecovery(claim);
  useEffect(() => {
    if (isNewcomer && whyNoSeat) toast(whyNoSeat);
  }, [isNewcomer, whyNoSeat]);

  if (ended) {
    return (
      <Trouble
        title={text.trouble.titles[ended.code] ?? text.trouble.title}
        message={ended.message}
        onRejoin={SEAT_IS_GONE.includes(ended.code) ? () => forgetSeat(code) : undefined}
      />
    );
  }
  if (!view || !games) return <Loading failed={connection.status.value === "lost"} />;

  const title = game?.title ?? text.product;
  const isJoining = claim ? !claim.token : isNewcomer && !whyNoSeat;
  return (
    <TableFrame connection={connection} view={view}>
      {(act) => {
        if (isJoining) return <Join table={view.table} title={title} />;
        if (view.table.status === "lobby")
          return <Lobby view={view} game={game} title={title} act={act} />;
        return <Play view={view} news={connection.news.value} act={act} />;
      }}
    </TableFrame>
  );
}

function whyClosed(table: TableView, game: GameInfo | undefined): string | undefined {
  if (table.status !== "lobby") return text.join.started;
  return game && table.seats.length >= game.seats.max ? text.join.full : undefined;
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
