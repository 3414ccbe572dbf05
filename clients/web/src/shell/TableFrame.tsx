import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { Drafts, DraftsContext } from "../kit/drafts";
import type { Act } from "../kit/game";
import { ChromeContext, type Chrome } from "../kit/Stage";
import { text } from "../kit/text";
import type { Connection } from "../protocol/connection";
import { fill } from "../protocol/offers";
import { stored } from "../protocol/storage";
import type { View } from "../protocol/types";
import { Feed } from "./Feed";
import { HowToPlay } from "./GameArt";
import { PageLink } from "./navigation";
import { tableKey } from "./seats";
import { TableMenu } from "./TableMenu";

interface TableFrameProps {
  connection: Connection;
  view: View;
  children: (act: Act) => ComponentChildren;
}

/** What every screen at a table shares: its drafts, menu, feed and connection banner. */
export function TableFrame({ connection, view, children }: TableFrameProps) {
  const { code, game, status } = view.table;
  const isSeated = view.you !== null;
  const drafts = useMemo(
    () => new Drafts(stored(`${tableKey(code)}${isSeated ? "drafts" : "watching"}`)),
    [code, isSeated],
  );
  const isMoving = () =>
    connection.outbox.commands.value.some(({ action }) => action.prompt !== undefined);

  const act: Act = async (offer, values) => {
    const isDoubleTap = offer.prompt !== undefined && isMoving();
    return !isDoubleTap && connection.act(fill(offer, values));
  };

  const chrome: Chrome = {
    menu: <TableMenu view={view} />,
    feed: status !== "lobby" && (
      <Feed news={connection.news.value} awayUntil={connection.awayUntil.value} />
    ),
    help: <HowToPlay game={game} compact />,
    banner: (
      <div aria-live="polite">
        {connection.status.value === "lost" && <p class="banner">{text.reconnecting}</p>}
      </div>
    ),
    exit: status === "finished" && (
      <PageLink to="/" class="button main">
        {text.menu.newGame}
      </PageLink>
    ),
    sending: isMoving(),
  };
  return (
    <DraftsContext.Provider value={drafts}>
      <ChromeContext.Provider value={chrome}>{children(act)}</ChromeContext.Provider>
    </DraftsContext.Provider>
  );
}
