import { useMemo } from "preact/hooks";
import { IconButton } from "../../kit/Button";
import { Drafts, DraftsContext } from "../../kit/drafts";
import { ShowingContext } from "../../kit/showing";
import { ChromeContext, Stage, Stages, Status, type Chrome } from "../../kit/Stage";
import { text as shared } from "../../kit/text";
import { toast } from "../../kit/Toast";
import type { Frame } from "../../protocol/replayBuffer";
import type { TableView } from "../../protocol/types";
import { Presence } from "../people/presence";
import { SeatList } from "../people/SeatList";
import { Feed } from "../play/Feed";
import { Game } from "../play/Game";
import { HowToPlay } from "../play/GameArt";
import { text } from "./text";

function refuse(): Promise<boolean> {
  toast(text.inert);
  return Promise.resolve(false);
}

interface ReplayedScreenProps {
  frame: Frame;
  /** Where the table was copied from, if it was. */
  fork: TableView["fork"];
  onLeave: () => void;
}

/** The game's own screen at one frame. Nothing done on it is sent or stored. */
export function ReplayedScreen({ frame, fork, onLeave }: ReplayedScreenProps) {
  const { view, news } = frame;
  const { drafts, showing } = useMemo(
    () => ({ drafts: new Drafts(), showing: { mode: "replayed", seq: frame.seq } as const }),
    [frame],
  );
  const chrome: Chrome = {
    menu: <IconButton icon="back" label={shared.trouble.rejoin} onClick={onLeave} />,
    feed: <Feed news={news} />,
    banner: fork && frame.seq <= fork.at && <p class="banner">{text.beforeFork}</p>,
    help: <HowToPlay game={view.table.game} compact />,
  };
  return (
    <ShowingContext.Provider value={showing}>
      <DraftsContext.Provider value={drafts}>
        <ChromeContext.Provider value={chrome}>
          <Presence table={view.table}>
            <Stages>
              {view.table.status === "lobby" ? (
                <Stage heading={text.title} scene="interlude">
                  <Status>{text.interlude}</Status>
                  <div class="page">
                    <SeatList view={view} />
                  </div>
                </Stage>
              ) : (
                <Game view={view} news={news} act={refuse} />
              )}
            </Stages>
          </Presence>
        </ChromeContext.Provider>
      </DraftsContext.Provider>
    </ShowingContext.Provider>
  );
}
