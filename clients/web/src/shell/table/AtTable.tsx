import type { ComponentChildren } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { MissedContext } from "../../kit/sound/settings";
import { text } from "../../kit/text";
import type { Connection } from "../../protocol/connection";
import type { GameInfo, Refusal, View } from "../../protocol/types";
import { ServerTimeContext } from "../clock/serverTime";
import { useConnection } from "../link/useConnection";
import { useGames } from "../loading";
import { Presence } from "../people/presence";
import { holder, seatsAt } from "../people/seats";
import { navigate } from "../routing/navigation";
import { onNeed } from "../routing/onNeed";
import { tablePath } from "../routing/routes";
import { Connecting, Trouble } from "../routing/Trouble";
import { useTitle } from "../routing/useTitle";
import { DeleteTable } from "./DeleteTable";

const KeptSummary = onNeed("kept summary", () => import("../summary/KeptSummary"));

const SeatGone = onNeed("seat gone", () => import("../people/SeatGone"));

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
  const connection = useConnection(props.code, props.token);
  useCoverWhenPutDown(props, connection);
  return <Reached {...props} connection={connection} />;
}

/** Whoever wakes a shared device may not be whoever put it down, so it returns to the cover. */
function useCoverWhenPutDown({ code, token }: AtTableProps, connection: Connection): void {
  useEffect(() => {
    const cover = () => {
      const isOver = connection.view.peek()?.table.status === "finished";
      if (!document.hidden || !token || isOver || seatsAt(code).length < 2) return;
      holder.value = undefined;
      navigate(tablePath(code), "replace");
    };
    document.addEventListener("visibilitychange", cover);
    return () => document.removeEventListener("visibilitychange", cover);
  }, [code, token, connection]);
}

/** The same, over a connection that its caller keeps. */
export function Reached(props: AtTableProps & { connection: Connection }) {
  const { code, token, page, connection, children } = props;
  const { value: games } = useGames();
  const sent = connection.view.value;
  const view = useMemo(() => sent && withNamesakesApart(sent), [sent]);
  const ended = connection.ended.value;
  const game = games?.find(({ id }) => id === view?.table.game);
  useTitle(page, game?.title);

  if (ended) return <Ended code={code} token={token} why={ended} />;
  if (!view || !games) return <Connecting connection={connection} />;
  return (
    <Presence table={view.table} connected={connection.connected.value}>
      <MissedContext.Provider value={connection.awayUntil}>
        <ServerTimeContext.Provider value={connection}>
          {children({ connection, view, game, title: game?.title ?? text.product })}
        </ServerTimeContext.Provider>
      </MissedContext.Provider>
    </Presence>
  );
}

/** Puts each namesake's label in place of their name, so that no screen needs to know of labels. */
function withNamesakesApart(view: View): View {
  if (!view.table.seats.some(({ label }) => label)) return view;
  const seats = view.table.seats.map((seat) => ({ ...seat, name: seat.label ?? seat.name }));
  return { ...view, table: { ...view.table, seats } };
}

function Ended({ code, token, why }: { code: string; token: string | undefined; why: Refusal }) {
  if (why.code === "rules_changed") return <KeptSummary code={code} why={why.message} />;
  if (token && SEAT_IS_GONE.includes(why.code))
    return <SeatGone key={token} code={code} token={token} />;
  return (
    <Trouble title={text.trouble.titles[why.code] ?? text.trouble.title} message={why.message}>
      {why.code !== "unknown_table" && <DeleteTable code={code} />}
    </Trouble>
  );
}
