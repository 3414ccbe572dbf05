/** Which part of the screen each field of a view goes to. */

import type { View } from "../../../protocol/types";
import { isBoard, isEmpty, isList, isRecord, stringsIn } from "./conventions";
import type { Declarations, Entry, Widget } from "./widgets";

export interface Mark {
  board: string | undefined;
  cells: string[];
  mark: "last" | "alert";
}

export interface Layout {
  boards: Entry[];
  marks: Mark[];
  /** The other fields that everyone sees. */
  table: Entry[];
  score: { label: string | undefined; values: unknown[] } | undefined;
  /** What is drawn beside each player. */
  seats: Entry[][];
  /** The fields that only this seat sees, but for its hands. */
  secrets: Entry[];
  hands: (Entry & { value: string[] })[];
  /** The cards of the hand that a sealed answer has named. */
  sealed: string[];
}

function guessed({ name, value }: Entry, isOwn: boolean, seats: number): Widget | undefined {
  const isEach = (fits: (item: unknown) => boolean) =>
    isList(value) && value.length === seats && value.every(fits);
  if (isOwn && name === "hand") return { kind: "Hand" };
  if (isOwn && name === "chosen") return { kind: "Chosen" };
  if (!isOwn && name === "scores" && isEach((item) => typeof item === "number"))
    return { kind: "Score" };
  if (!isOwn && name === "seats" && isEach(isRecord)) return { kind: "PerSeat", each: null };
  return undefined;
}

export function layOut({ table, game, you }: View, declared: Declarations): Layout {
  const layout: Layout = {
    ...{ boards: [], marks: [], table: [], secrets: [], hands: [], sealed: [] },
    score: undefined,
    seats: table.seats.map(() => []),
  };
  const chosen: Entry[] = [];
  const place = (entry: Entry, isOwn: boolean) => {
    const { value } = entry;
    const widget = entry.widget ?? guessed(entry, isOwn, table.seats.length);
    if (isEmpty(value)) return;
    if (widget?.kind === "Board" || (!widget && !isOwn && isBoard(entry.name, value))) {
      layout.boards.push(entry);
    } else if (widget?.kind === "Cell") {
      const board = declared.boardFor(widget)?.name;
      layout.marks.push({ board, cells: stringsIn(value), mark: widget.mark });
    } else if (widget?.kind === "Score" && isList(value) && !layout.score) {
      layout.score = { label: widget.label ?? undefined, values: value };
    } else if ((widget?.kind === "PerSeat" || widget?.kind === "Score") && isList(value)) {
      const each = { ...entry, widget: (widget.kind === "PerSeat" && widget.each) || undefined };
      value.forEach((item, seat) => {
        const facts = isRecord(item) ? declared.entries(item, each) : [{ ...each, value: item }];
        layout.seats[seat]?.push(...facts);
      });
    } else if (widget?.kind === "Hand" && isOwn) {
      layout.hands.push({ ...entry, widget, value: [value].flat().map(String) });
    } else if (widget?.kind === "Chosen") chosen.push(entry);
    else (isOwn ? layout.secrets : layout.table).push(entry);
  };
  for (const entry of declared.entries(isRecord(game) ? game : {})) place(entry, false);
  for (const entry of declared.entries(isRecord(you?.game) ? you.game : {})) place(entry, true);

  const held = layout.hands.flatMap((hand) => hand.value);
  layout.sealed = stringsIn(chosen.map(({ value }) => value)).filter((id) => held.includes(id));
  if (layout.sealed.length === 0) layout.secrets.push(...chosen);
  return layout;
}

export const holdsCards = (widget: Widget | undefined) =>
  widget?.kind === "Card" || widget?.kind === "Hand";

/** The ids of the cards that are drawn for a field. `isCard` judges undeclared ones. */
export function cardsIn(
  entry: Entry,
  declared: Declarations,
  isCard: (value: unknown) => boolean,
): string[] {
  const { value, widget } = entry;
  const inner = (each: Entry) => cardsIn(each, declared, isCard);
  if (isRecord(value)) return declared.entries(value, entry).flatMap(inner);
  if (isList(value)) return value.flatMap((item) => inner({ ...entry, value: item }));
  const isOne = widget && widget.kind !== "Chosen" ? holdsCards(widget) : isCard(value);
  return isOne && typeof value === "string" ? [value] : [];
}
