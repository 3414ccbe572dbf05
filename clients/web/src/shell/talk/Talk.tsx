import "./talk.css";

import type { ComponentProps } from "preact";
import { IconButton } from "../../kit/Button";
import type { Connection } from "../../protocol/connection";
import type { View } from "../../protocol/types";
import { missedBy } from "../link/missed";
import { useLoaded } from "../loading";
import { Announcer } from "../play/Feed";
import { Bubbles } from "./Bubbles";
import { deskOf, NEWS, openTab, roomsOf, TABLE, unreadIn, type Remark, type Room } from "./rooms";
import type { TalkSheet } from "./TalkSheet";
import { text } from "./text";

const BUBBLE_MS = 6000;
const MOST_COUNTED = 99;

/** The one button for all that has been said and done, and what pops up beside it. */
export function Talk({ connection, view }: { connection: Connection; view: View }) {
  const { isOpen, tab, readUpTo } = deskOf(connection);
  const rooms = roomsOf(connection, view);
  const hasNews = view.table.status !== "lobby";
  const title = hasNews ? text.chatAndNews : text.chat;
  const waitingIn = (room: Room) =>
    unreadIn(connection, room).length + room.unsent.filter(({ refusal }) => refusal).length;
  const tabs = [
    ...(hasNews
      ? [{ id: NEWS, title: text.tabs.news, count: missedBy(connection).items.value.length }]
      : []),
    ...rooms.map((room) => ({ id: room.id, title: room.title, count: waitingIn(room) })),
  ];
  const count = tabs.reduce((sum, each) => sum + each.count, 0);
  const shown = tabs.find(({ id }) => id === tab.value)?.id ?? (hasNews ? NEWS : TABLE);
  const open = () => openTab(connection, tabs.findLast((each) => each.count > 0)?.id ?? shown);
  const popsUp = (room: Room, { n, reaction, isMine }: Remark) =>
    (reaction !== undefined || !isMine) && n > (readUpTo.value[room.id] ?? 0);

  return (
    <>
      <IconButton icon="feed" label={text.withCount(title, count)} onClick={open}>
        {count > 0 && <span class="badge">{Math.min(count, MOST_COUNTED)}</span>}
      </IconButton>
      {hasNews && <Announcer news={connection.news.value} />}
      <Bubbles connection={connection} rooms={rooms} lastMs={BUBBLE_MS} only={popsUp} />
      {(isOpen.value || hasNews) && (
        <SheetOnNeed
          isOpen={isOpen.value}
          connection={connection}
          view={view}
          title={title}
          tabs={tabs}
          shown={shown}
          rooms={rooms}
        />
      )}
    </>
  );
}

const loadSheet = () => import("./TalkSheet");

/** The lobby does without its code. From the deal it is fetched ahead, so that it opens offline. */
function SheetOnNeed({ isOpen, ...sheet }: ComponentProps<typeof TalkSheet> & { isOpen: boolean }) {
  const { value } = useLoaded("page", "talk sheet", loadSheet);
  return isOpen && value ? <value.TalkSheet {...sheet} /> : null;
}
