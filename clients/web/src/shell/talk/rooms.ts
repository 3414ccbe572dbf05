import { signal } from "@preact/signals";
import { own } from "../../protocol/patch";
import { isMuted, nameOf } from "../../kit/Seat";
import { listed } from "../../kit/wording";
import type { Connection } from "../../protocol/connection";
import type { Command } from "../../protocol/outbox";
import { CHAT, isLine, SPECTATORS } from "../../protocol/talk";
import type { View } from "../../protocol/types";
import { perConnection, remembered } from "../link/memory";
import { text } from "./text";

/** The ids of the tabs that are no channel. A game's channel may be called anything else. */
export const TABLE = ":table";
export const NEWS = ":news";

/** A line or a reaction. `n` rises within its room. */
export interface Remark {
  n: number;
  at: number;
  name: string;
  text: string;
  colour?: string;
  reaction?: string;
  /** Tells apart two speakers of the same name. */
  speaker: number | string;
  isMine: boolean;
}

/** A conversation, as one viewer has it. */
export interface Room {
  id: string;
  title: string;
  audience: string;
  placeholder: string;
  remarks: readonly Remark[];
  /** This viewer's lines that are on their way, or were refused. */
  unsent: readonly Command[];
  /** Why this viewer cannot write here. */
  closed: string | false;
}

/** What a viewer has open, has read and has half written. */
export const deskOf = perConnection((connection) => ({
  isOpen: signal(false),
  tab: signal<string>(),
  /** Whether they have typed since they chose the tab. */
  isWriting: false,
  readUpTo: remembered<Partial<Record<string, number>>>(connection, "read", {}),
  drafts: remembered<Partial<Record<string, string>>>(connection, "lines", {}),
  /** A spectator has no seat to be known by. */
  name: remembered(connection, "name", ""),
}));

export function openTab(connection: Connection, id: string): void {
  const desk = deskOf(connection);
  desk.tab.value = id;
  desk.isOpen.value = true;
  desk.isWriting = false;
}

export function unreadIn(connection: Connection, { id, remarks }: Room): Remark[] {
  const read = deskOf(connection).readUpTo.value[id] ?? 0;
  return remarks.filter(({ n, isMine, reaction }) => n > read && !isMine && !reaction);
}

export function roomsOf(connection: Connection, view: View): Room[] {
  const { table, you } = view;
  if (!you) return [tableRoom(connection, view), spectatorsRoom(connection, view)];
  const sides = [...table.channels, ...(you.channels ?? [])].filter(({ seats }) =>
    seats.includes(you.seat),
  );
  return [
    tableRoom(connection, view),
    ...sides.map(({ id, title, seats }) => ({
      ...channel(connection, view, id),
      title,
      audience: text.audience.side(listed(seats.map((seat) => nameOf(table, seat)))),
      placeholder: text.whisper(title),
      // The host may be this channel's opponent, so muting does not reach it.
      closed: false as const,
    })),
  ];
}

export function tableRoom(connection: Connection, view: View): Room {
  const { table, you } = view;
  const muted = table.seats.filter((_, seat) => isMuted(table, seat) && seat !== you?.seat);
  const heard = connection.talk.value.filter(
    ({ player }) => !muted.some((s) => s.player === player),
  );
  const remarks = heard.map((item) => ({
    ...item,
    ...speakerOf(view, item.player),
    n: item.seq,
  }));
  // After a reconnection a line is in the history a moment before its answer comes.
  const claimed = new Set<Remark>();
  const hasArrived = ({ action, after, refusal }: Command) => {
    const isIt = (each: Remark) =>
      each.isMine && each.n > after && each.text === action.text && !claimed.has(each);
    const remark = refusal ? undefined : remarks.find(isIt);
    return remark && claimed.add(remark);
  };
  return {
    id: TABLE,
    title: text.tabs.table,
    audience: text.audience.table,
    placeholder: text.placeholder.table,
    remarks,
    unsent: linesIn(connection).filter((line) => line.action.type === CHAT && !hasArrived(line)),
    closed: whyNoChat(view),
  };
}

function whyNoChat({ table, you }: View): string | false {
  if (!you) return text.closed.spectator;
  if (you.controls.some(({ type }) => type === CHAT)) return false;
  return table.seats[you.seat]?.muted ? text.closed.muted : text.closed.table;
}

function spectatorsRoom(connection: Connection, view: View): Room {
  const { remarks, ...room } = channel(connection, view, SPECTATORS);
  const name = deskOf(connection).name.value;
  return {
    ...room,
    title: text.tabs.spectators,
    audience: text.audience.spectators,
    placeholder: text.placeholder.spectators,
    remarks: remarks.map((each) => ({ ...each, speaker: each.name, isMine: each.name === name })),
    closed: view.table.imported
      ? text.closed.table
      : view.table.spectators_muted && text.closed.spectatorsMuted,
  };
}

function channel(connection: Connection, view: View, id: string) {
  const lines = own(connection.channels.value, id) ?? [];
  return {
    id,
    remarks: lines.map((line) => ({ ...line, ...speakerOf(view, line.player) })),
    unsent: linesIn(connection).filter(({ action }) => action.channel === id),
  };
}

function speakerOf({ table, you }: View, player: number | null) {
  const seat = table.seats.findIndex((each) => each.player === player);
  return { speaker: player ?? "", colour: table.seats[seat]?.colour, isMine: seat === you?.seat };
}

const linesIn = ({ outbox }: Connection) =>
  [...outbox.refused.value, ...outbox.commands.value].filter(({ action }) => isLine(action));

export function post(connection: Connection, room: Room, words: string): void {
  const name = room.id === SPECTATORS ? deskOf(connection).name.peek() : undefined;
  if (room.id === TABLE) void connection.act({ type: CHAT, text: words });
  else void connection.say(room.id, words, name);
}

export function setDraft(connection: Connection, room: Room, words: string): void {
  const { drafts } = deskOf(connection);
  drafts.value = { ...drafts.peek(), [room.id]: words };
}
