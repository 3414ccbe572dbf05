import type { ComponentChildren } from "preact";
import { MissedContext } from "../../kit/sound/settings";
import { text } from "../../kit/text";
import type { Connection } from "../../protocol/connection";
import type { GameInfo, Refusal, View } from "../../protocol/types";
import { useConnection } from "../link/useConnection";
import { useGames } from "../loading";
import { Presence } from "../people/presence";
import { forgetSeat } from "../people/seats";
import { onNeed } from "../routing/onNeed";
import { Connecting, Trouble } from "../routing/Trouble";
import { useTitle } from "../routing/useTitle";
import { DeleteTable } from "./DeleteTable";

const KeptSummary = onNeed("kept summary", () => import("../summary/KeptSummary"));

export const SEAT_IS_GONE = ["bad_token", "unseated", "seat_passed"];

export interface Table {
  connection: Connection;
  view: View;
  game: GameInfo | undefined;
  title: string;
}

interface AtTableProps {
  code: string;
  token?: string;
  /** The page's name, for the browser's tab. */
  page?: string;
  children: (table: Table) => ComponentChildren;
}

/** Connects to a table, and shows a page of it for as long as it can be reached. */
export function AtTable(props: AtTableProps) {
  return <Reached {...props} connection={useConnection(props.code, props.token)} />;
}

/** The same, over a connection that its caller keeps. */
export function Reached(props: AtTableProps & { connection: Connection }) {
  const { code, token, page, connection, children } = props;
  const { value: games } = useGames();
  const view = connection.view.value;
  const ended = connection.ended.value;
  const game = games?.find(({ id }) => id === view?.table.game);
  useTitle(page, game?.title);

  if (ended) return <Ended code={code} token={token} why={ended} />;
  if (!view || !games) return <Connecting connection={connection} />;
  return (
    <Presence table={view.table} connected={connection.connected.value}>
      <MissedContext.Provider value={connection.awayUntil}>
        {children({ connection, view, game, title: game?.title ?? text.product })}
      </MissedContext.Provider>
    </Presence>
  );
}

function Ended({ code, token, why }: { code: string; token: string | undefined; why: Refusal }) {
  if (why.code === "rules_changed") return <KeptSummary code={code} why={why.message} />;
  const isSeatGone = SEAT_IS_GONE.includes(why.code);
  return (
    <Trouble
      title={text.trouble.titles[why.code] ?? text.trouble.title}
      message={why.code === "seat_passed" ? text.trouble.seatPassedHelp : why.message}
      onRejoin={isSeatGone && token ? () => forgetSeat(code, token) : undefined}
    >
      {!isSeatGone && why.code !== "unknown_table" && <DeleteTable code={code} />}
    </Trouble>
  );
}
