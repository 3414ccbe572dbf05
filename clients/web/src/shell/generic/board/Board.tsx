import "./board.css";

import { useContext, useId, useRef, useState } from "preact/hooks";
import { BoardViewer, type Camera } from "../../../kit/BoardViewer";
import { HintContext } from "../../../kit/learning/hint";
import { useHasActions } from "../../../kit/showing";
import { clearToast } from "../../../kit/Toast";
import { accepts, fieldsAfter } from "../../../protocol/offers";
import type { Offer, Option } from "../../../protocol/types";
import { SurroundingsContext } from "../context";
import { classes } from "../fields/classes";
import { humanise } from "../fields/humanise";
import { own, type BoardWidget, type PieceLook, type Widget } from "../fields/widgets";
import { cellTarget } from "../move/targets";
import { text } from "../text";
import { Floor } from "./Floor";
import { cellToward, geometryOf, SIDE, type Cell } from "./geometry";
import { Piece } from "./Piece";

/** With more cells than this either way, they are too small to tap on a phone without zooming. */
const MOST_CELLS_UNZOOMED = 10;
const LEAST_CELL_PX = 32;
const CELLS_WHEN_ZOOMED = 7;

const ARROWS: Partial<Record<string, readonly [number, number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

const UNDECLARED: BoardWidget = {
  ...{ kind: "Board", grid: "square", pieces: {}, turns: [] },
  ...{ chequered: false, coordinates: false, upward: false },
};

const columnsOf = (offer: Offer, row: number) =>
  fieldsAfter(offer.choose.row, row).column ?? offer.choose.column;

/** Whether an offer asks for a square, as a `row` and a `column`. */
export function wantsSquare(offer: Offer | undefined): offer is Offer {
  const rows = offer?.choose.row;
  return Boolean(rows && columnsOf(offer, Number(rows.one?.[0])));
}

function lookOf(id: Option, { pieces }: BoardWidget): PieceLook {
  const name = humanise(id);
  return own(pieces, id) ?? { name, text: name, shape: "", colour: "", picture: "" };
}

/** How the move that is being made treats each cell of the board `name`. */
function useCellChoice(name: string) {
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

interface BoardProps {
  name: string;
  value: unknown;
  widget: Widget | undefined;
}

export function Board({ name, value, widget: declared }: BoardProps) {
  const { me, marks } = useContext(SurroundingsContext);
  const hasActions = useHasActions();
  const choiceOf = useCellChoice(name);
  const [focused, setFocused] = useState<string>();
  const camera = useRef<Camera | null>(null);
  const id = useId();

  const widget = declared?.kind === "Board" ? declared : UNDECLARED;
  const geometry = geometryOf(value, widget, me === undefined ? 0 : widget.turns[me]);
  const { cells, width, height, outline } = geometry;
  const choices = new Map(cells.map((cell) => [cell, choiceOf(cell)]));
  const all = [...choices.values()];
  const isPlayed = all.some(({ isOffered, isChosen }) => isOffered || isChosen);
  const isUnderWay = all.some(({ isChosen }) => isChosen);
  const marked = (kind: string) =>
    marks.flatMap(({ board, mark, cells }) => (board === name && mark === kind ? cells : []));
  const [last, alerts] = [marked("last"), marked("alert")];
  const tabStop =
    cells.find((cell) => cell.name === focused) ??
    cells.find((cell) => choices.get(cell)?.isOffered) ??
    cells[0];

  const tap = (cell: Cell, element: Element) => {
    clearToast();
    setFocused(cell.name);
    if (camera.current && element.getBoundingClientRect().width < LEAST_CELL_PX) {
      // A finger covers several such cells, so the first tap only comes closer.
      const side = CELLS_WHEN_ZOOMED * SIDE;
      camera.current.frame({
        x: cell.x - side / 2,
        y: cell.y - side / 2,
        width: side,
        height: side,
      });
    } else choices.get(cell)?.tap();
  };
  const press = (cell: Cell, event: KeyboardEvent) => {
    const direction = ARROWS[event.key];
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (direction) {
      const next = cellToward(cells, cell, direction) ?? cell;
      setFocused(next.name);
      document.getElementById(`${id}-${next.name}`)?.focus();
    } else if (event.key === "Enter" || event.key === " ") choices.get(cell)?.tap();
    else return;
    event.preventDefault();
  };

  // The piece that has just moved slides from where it was.
  const [start, end] = last.map((each) => cells.find((cell) => cell.name === each));
  const slide = last.length === 2 && start && end && { from: start, to: end };
  const pieces = cells.flatMap((cell) =>
    cell.holds.map((piece, level) => {
      const slides = slide && slide.to === cell && level === cell.holds.length - 1;
      const style = slides
        ? { "--dx": `${slide.from.x - cell.x}px`, "--dy": `${slide.from.y - cell.y}px` }
        : undefined;
      const drawing = (
        <g key={[cell.name, level, piece].join()} transform={`translate(${cell.x} ${cell.y})`}>
          <g class={slides ? "sliding" : undefined} style={style}>
            <Piece look={lookOf(piece, widget)} outline={outline} />
          </g>
        </g>
      );
      return { isTile: lookOf(piece, widget).shape === "tile", slides, drawing };
    }),
  );
  const layer = (wanted: (piece: (typeof pieces)[number]) => unknown) =>
    pieces.filter(wanted).map(({ drawing }) => drawing);

  const tint = (cell: Cell) => {
    const looks = classes({
      last: last.includes(cell.name),
      alert: alerts.includes(cell.name),
      chosen: choices.get(cell)?.isChosen,
    });
    const at = `translate(${cell.x} ${cell.y})`;
    return looks && <polygon key={cell.name} class={looks} points={outline} transform={at} />;
  };
  const target = (cell: Cell) => {
    const { isOffered, isChosen, isHinted } = choices.get(cell) ?? {};
    const holds = cell.holds.map((piece) => lookOf(piece, widget).name);
    const isTaken = cell.holds.some((piece) => lookOf(piece, widget).shape !== "tile");
    const notes = {
      [`${id}-offered`]: isOffered,
      [`${id}-last`]: last.includes(cell.name),
      [`${id}-alert`]: alerts.includes(cell.name),
    };
    return (
      <g
        key={cell.name}
        id={`${id}-${cell.name}`}
        class={classes({ "plain-cell": true, offered: isOffered, hinted: isHinted })}
        transform={`translate(${cell.x} ${cell.y})`}
        role={isPlayed ? "button" : "img"}
        aria-label={
          declared ? text.namedCell(cell.name, holds) : text.cell(cell.row, cell.column, holds)
        }
        aria-pressed={isPlayed ? isChosen : undefined}
        aria-describedby={classes(notes) || undefined}
        // An SVG element's attributes keep their case, and browsers know only `tabindex`.
        {...(hasActions && {
          tabindex: cell === tabStop ? 0 : -1,
          onKeyDown: (event: KeyboardEvent) => press(cell, event),
          onClick: (event: MouseEvent) =>
            // A screen reader's click has no count, and cannot miss.
            event.detail ? tap(cell, event.currentTarget as Element) : choices.get(cell)?.tap(),
        })}
      >
        <polygon points={outline} />
        {isOffered && !isChosen && !isTaken && <circle class="free" r={13} />}
        {isOffered && !isChosen && isTaken && (
          <polygon class={isUnderWay ? "prey" : "movable"} points={outline} transform="scale(.9)" />
        )}
      </g>
    );
  };

  const drawing = (
    <>
      <g aria-hidden="true">
        <Floor geometry={geometry} widget={widget}>
          {layer(({ isTile }) => isTile)}
          <g class="plain-tints">{cells.map(tint)}</g>
        </Floor>
        {[
          ...layer(({ isTile, slides }) => !isTile && !slides),
          ...layer(({ isTile, slides }) => !isTile && slides),
        ]}
      </g>
      {cells.map(target)}
    </>
  );
  const label = (declared?.label ?? "") || text.board;
  const isLarge = Math.max(width, height) > (MOST_CELLS_UNZOOMED + 0.5) * SIDE;
  const isZoomed = isLarge && hasActions;
  return (
    <div
      class={classes({ "plain-board": true, zoomed: isZoomed, undeclared: !declared })}
      style={{ "--ratio": width / height, "--across": width / SIDE }}
    >
      {isZoomed ? (
        <BoardViewer
          label={label}
          // The margin keeps the zoom buttons off the cells while the whole board is shown.
          board={{ x: 0, y: 0, width: width * 1.12, height }}
          closest={0.8}
          camera={camera}
        >
          {drawing}
        </BoardViewer>
      ) : (
        <svg
          viewBox={`-2 -2 ${width + 4} ${height + 4}`}
          role="group"
          aria-label={label}
          aria-describedby={`${id}-keys`}
        >
          {drawing}
        </svg>
      )}
      {Object.entries(text.boardNotes).map(([note, words]) => (
        <span key={note} id={`${id}-${note}`} hidden>
          {words}
        </span>
      ))}
    </div>
  );
}
