import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { Button } from "../kit/Button";
import { Drafts, DraftsContext } from "../kit/drafts";
import type { Act } from "../kit/game";
import { Icon } from "../kit/Icon";
import { ShowingContext } from "../kit/showing";
import { ChromeContext, type Chrome } from "../kit/Stage";
import { text } from "../kit/text";
import type { Connection } from "../protocol/connection";
import { fill } from "../protocol/offers";
import { stored } from "../protocol/storage";
import type { View } from "../protocol/types";
import { Afterword } from "./Afterword";
import { Feed } from "./Feed";
import { HowToPlay } from "./GameArt";
import { tableKey } from "./seats";
import { TableMenu } from "./TableMenu";

const PLAYED = { mode: "played" } as const;
const WATCHED = { mode: "watched" } as const;

interface TableFrameProps {
  connection: Connection;
  view: View;
  onStepBack: () => void;
  children: (act: Act) => ComponentChildren;
}

/** What every screen at a table shares: its drafts, menu, feed and connection banner. */
export function TableFrame({ connection, view, onStepBack, children }: TableFrameProps) {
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

  const exits = {
    lobby: undefined,
    playing: !isSeated && (
      <Button icon="stepBack" onClick={onStepBack}>
        {text.watch.stepBack}
      </Button>
    ),
    finished: <Afterword view={view} />,
  };
  const chrome: Chrome = {
    menu: <TableMenu view={view} act={act} />,
    feed: status !== "lobby" && (
      <Feed news={connection.news.value} awayUntil={connection.awayUntil.value} />
    ),
    help: (
      <>
        <Watchers connection={connection} />
        <HowToPlay game={game} compact />
      </>
    ),
    banner: (
      <div aria-live="polite">
        {connection.status.value === "lost" && <p class="banner">{text.reconnecting}</p>}
      </div>
    ),
    exit: exits[status],
    sending: isMoving(),
  };
  return (
    <ShowingContext.Provider value={isSeated ? PLAYED : WATCHED}>
      <DraftsContext.Provider value={drafts}>
        <ChromeContext.Provider value={chrome}>{children(act)}</ChromeContext.Provider>
      </DraftsContext.Provider>
    </ShowingContext.Provider>
  );
}

function Watchers({ connection }: { connection: Connection }) {
  const count = connection.watching.value;
  if (count === 0) return null;
  const label = text.watch.count(count);
  return (
    <span class="watchers" role="img" aria-label={label} title={label}>
      <Icon name="eye" />
      {count}
    </span>
  );
}
