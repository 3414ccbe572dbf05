import { useId } from "preact/hooks";
import { Tappable } from "../../kit/Button";
import { Icon } from "../../kit/Icon";
import { Sheet } from "../../kit/Sheet";
import type { Connection } from "../../protocol/connection";
import { REACT } from "../../protocol/talk";
import type { View } from "../../protocol/types";
import { owesMove } from "../alerts/calls";
import { missedBy } from "../link/missed";
import { NewsList } from "../play/Feed";
import { Composer } from "./Composer";
import { Log } from "./Log";
import { Reactions } from "./Reactions";
import { deskOf, NEWS, openTab, TABLE, type Room } from "./rooms";
import { text } from "./text";

interface Tab {
  id: string;
  title: string;
  count: number;
}

interface TalkSheetProps {
  connection: Connection;
  view: View;
  title: string;
  tabs: readonly Tab[];
  shown: string;
  rooms: readonly Room[];
}

export function TalkSheet({ connection, view, title, tabs, shown, rooms }: TalkSheetProps) {
  const { isOpen } = deskOf(connection);
  const missed = missedBy(connection);
  const id = useId();
  const room = rooms.find((each) => each.id === shown);
  const hasTabs = tabs.length > 1;
  const leaveTab = () => shown === NEWS && missed.dismiss();
  const close = () => {
    leaveTab();
    isOpen.value = false;
  };
  const closeNatively = () => document.getElementById(id)?.closest("dialog")?.close();
  const show = (next: string) => {
    leaveTab();
    openTab(connection, next);
  };
  // A reaction is for the whole table, so it is never offered beside a private conversation.
  const canReact = view.you
    ? [NEWS, TABLE].includes(shown) && view.you.controls.some(({ type }) => type === REACT)
    : !view.table.spectators_muted;
  const panel = { role: "tabpanel", "aria-label": room?.title ?? text.tabs.news } as const;

  return (
    <Sheet title={title} onClose={close}>
      {hasTabs && <Tabs tabs={tabs} shown={shown} panel={id} onShow={show} />}
      <div id={id} class="talk" {...(hasTabs && panel)}>
        {owesMove(view) && (
          <Tappable class="talk-call" onClick={closeNatively}>
            {text.yourMove}
            <Icon name="next" />
          </Tappable>
        )}
        {room ? (
          <Log key={room.id} connection={connection} room={room} />
        ) : (
          <div class="talk-news stack" tabIndex={0}>
            <NewsList news={connection.news.value} missed={missed.items.value} />
          </div>
        )}
        <div class="talk-foot">
          {canReact && <Reactions connection={connection} onSent={closeNatively} />}
          {room && <Composer key={room.id} connection={connection} room={room} />}
        </div>
      </div>
    </Sheet>
  );
}

interface TabsProps {
  tabs: readonly Tab[];
  shown: string;
  panel: string;
  onShow: (id: string) => void;
}

const STEPS: Partial<Record<string, number>> = { ArrowLeft: -1, ArrowRight: 1 };

function Tabs({ tabs, shown, panel, onShow }: TabsProps) {
  const step = (event: KeyboardEvent, from: number) => {
    const to = (from + (STEPS[event.key] ?? 0) + tabs.length) % tabs.length;
    if (to === from) return;
    onShow(tabs[to]?.id ?? shown);
    ((event.target as Element).parentElement?.children[to] as HTMLElement).focus();
  };
  return (
    <div class="talk-tabs" role="tablist">
      {tabs.map(({ id, title, count }, place) => (
        <button
          key={id}
          type="button"
          role="tab"
          aria-selected={id === shown}
          aria-controls={panel}
          aria-label={text.withCount(title, id === shown ? 0 : count)}
          tabIndex={id === shown ? 0 : -1}
          onClick={() => onShow(id)}
          onKeyDown={(event) => step(event, place)}
        >
          {title} {count > 0 && id !== shown && <span class="badge">{count}</span>}
        </button>
      ))}
    </div>
  );
}
