import { useContext } from "preact/hooks";
import { HintContext } from "../../../kit/learning/hint";
import { accepts, fieldsAfter } from "../../../protocol/offers";
import type { Offer } from "../../../protocol/types";
import type { Cell } from "../board/geometry";
import { SurroundingsContext } from "../context";
import type { Widget } from "../fields/widgets";
import { cellTarget } from "./targets";

const columnsOf = (offer: Offer, row: number) =>
  fieldsAfter(offer.choose.row, row).column ?? offer.choose.column;

/** Whether an offer asks for a square, as a `row` and a `column`. */
export function wantsSquare(offer: Offer | undefined): offer is Offer {
  const rows = offer?.choose.row;
  return Boolean(rows && columnsOf(offer, Number(rows.one?.[0])));
}

/** How the move that is being made treats each cell of the board `name`. */
export function useCellChoice(name: string) {
  const { move, declared } = useContext(SurroundingsContext);
  const hint = useContext(HintContext);
  const [offer, values] = [move?.form?.offer, move?.form?.values ?? {}];
  const isHere = (widget: Widget | undefined) =>
    widget?.kind === "Cell" && declared.boardFor(widget)?.name === name;
  const hinted = Object.entries(hint ?? {}).flatMap(([field, value]) =>
    isHere(declared.of(field, hint?.type)) ? value : [],
  );
  return (cell: Cell) => {
    const { row, column } = cell;
    if (move && wantsSquare(offer)) {
      const isOffered =
        accepts(offer.choose.row ?? {}, row) &&
        accepts(columnsOf(offer, row) ?? { one: [] }, column);
      return {
        isOffered,
        isChosen: values.row === row && values.column === column,
        isHinted: hint?.row === row && hint.column === column,
        tap: () =>
          isOffered ? move.choose(offer.type, { row, column }) : move.askWhy({ row, column }),
      };
    }
    const target = cellTarget(name, cell.name);
    return {
      isOffered: move?.isOffered(target) ?? false,
      isChosen: move?.isChosen(target) ?? false,
      isHinted: hinted.includes(cell.name),
      tap: () => move?.tap([target], ({ widget }) => (isHere(widget) ? cell.name : undefined)),
    };
  };
}
