import "./tv.css";

import { useEffect, useState } from "preact/hooks";
import { Drafts, DraftsContext } from "../../kit/drafts";
import { ShowingContext } from "../../kit/showing";
import { ChromeContext } from "../../kit/Stage";
import { Audience } from "../audience/Audience";
import { REMATCH_MS } from "../audience/following";
import { Watchers } from "../audience/Watchers";
import { Banks } from "../clock/Banks";
import { Countdown } from "../clock/Countdown";
import { Notices } from "../notices/Notices";
import { Game } from "../play/Game";
import { navigate } from "../routing/navigation";
import { pagePath } from "../routing/routes";
import { AtTable, type Table } from "../table/AtTable";
import { TvTalk } from "../talk/TvTalk";
import { SoundSwitches } from "./SoundSwitches";
import { text } from "./text";
import { Ticker } from "./Ticker";
import { TvLobby } from "./TvLobby";
import { usePageTurning, useWakeLock } from "./unattended";

const UNATTENDED = { mode: "unattended" } as const;

const refuse = () => Promise.resolve(false);

/** A shared screen for the room. It is always a spectator, even in a browser that has a seat. */
export default function TvPage({ code }: { code: string }) {
  usePageTurning();
  useWakeLock();
  return (
    <AtTable code={code} page={text.title}>
      {(table) => <Television {...table} />}
    </AtTable>
  );
}

function Television(props: Table) {
  const { view, connection } = props;
  const { status, rematch } = view.table;
  const news = connection.news.value;
  const [drafts] = useState(() => new Drafts());
  useEffect(() => {
    if (!rematch) return;
    const timer = setTimeout(() => navigate(pagePath(rematch, "tv"), "replace"), REMATCH_MS);
    return () => clearTimeout(timer);
  }, [rematch]);

  const notice = connection.status.value === "lost" ? text.reconnecting : rematch && text.rematch;
  const banner = <div aria-live="polite">{notice && <p class="banner">{notice}</p>}</div>;
  const chrome = {
    banner: (
      <>
        <Banks connection={connection} view={view} />
        {banner}
      </>
    ),
    feed: <SoundSwitches />,
    help: (
      <>
        <Watchers connection={connection} />
        <Countdown connection={connection} view={view} />
      </>
    ),
    notices: (
      <Notices view={view} act={refuse}>
        <Audience connection={connection} view={view} />
      </Notices>
    ),
  };
  return (
    <div class="framed-stage tv">
      <div class="stage-frame">
        <ShowingContext.Provider value={UNATTENDED}>
          <DraftsContext.Provider value={drafts}>
            <ChromeContext.Provider value={chrome}>
              {status === "lobby" ? (
                <TvLobby {...props} />
              ) : (
                <Game view={view} news={news} act={refuse} />
              )}
            </ChromeContext.Provider>
          </DraftsContext.Provider>
        </ShowingContext.Provider>
        <TvTalk connection={connection} />
      </div>
      {status !== "lobby" && <Ticker table={view.table} news={news} />}
    </div>
  );
}
