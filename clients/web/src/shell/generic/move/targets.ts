/** A target is something on the screen that a tap can choose as the value of a move's field. */

import type { Option } from "../../../protocol/types";
import { geometryOf } from "../board/geometry";
import { isList } from "../fields/conventions";
import { cardsIn, type Layout } from "../fields/layout";
import type { Declarations, Widget } from "../fields/widgets";

export const cardTarget = (id: Option) => `card:${id}`;
export const seatTarget = (seat: Option) => `seat:${seat}`;
export const placeTarget = (list: string, position: number) => `place:${list}:${position}`;
export const cellTarget = (board: string, cell: Option) => `cell:${board}:${cell}`;

/** The position, counted from `first`, that `target` stands for if it is in this list. */
export function positionIn(list: string, target: string | undefined, first: number) {
  const prefix = placeTarget(list, 0).slice(0, -1);
  return target?.startsWith(prefix) ? first + Number(target.slice(prefix.length)) : undefined;
}

/** The target that would stand for an option of a field, if it were on the screen. */
export function targetOf(
  option: Option,
  widget: Widget | undefined,
  declared: Declarations,
): string | undefined {
  switch (widget?.kind) {
    case undefined:
    case "Card":
    case "Hand":
      return typeof option === "string" ? cardTarget(option) : undefined;
    case "Seat":
      return seatTarget(option);
    case "Index":
      return placeTarget(widget.of, Number(option) - widget.first);
    case "Cell":
      return cellTarget(declared.boardFor(widget)?.name ?? "", option);
    default:
      return undefined;
  }
}

/** Every target that the screen draws for this layout. */
export function targetsIn(
  { boards, table, seats, secrets, hands }: Layout,
  declared: Declarations,
  isCard: (value: unknown) => boolean,
): Set<string> {
  const top = [...table, ...secrets, ...hands];
  const cards = [...top, ...seats.flat()].flatMap((entry) => cardsIn(entry, declared, isCard));
  const places = top.flatMap((entry) =>
    isList(entry.value) && cardsIn(entry, declared, isCard).length > 0
      ? entry.value.map((_, position) => placeTarget(entry.name, position))
      : [],
  );
  const cells = boards.flatMap(({ name, value, widget }) =>
    widget?.kind === "Board"
      ? geometryOf(value, widget).cells.map((cell) => cellTarget(name, cell.name))
      : [],
  );
  const players = seats.map((_, seat) => seatTarget(seat));
  return new Set([...cards.map(cardTarget), ...places, ...cells, ...players]);
}
