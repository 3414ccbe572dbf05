import "./board.css";

import { useContext, useId, useRef, useState } from "preact/hooks";
import { BoardViewer, type Camera } from "../../../kit/BoardViewer";
import { useHasActions, useShowing } from "../../../kit/showing";
import { clearToast } from "../../../kit/Toast";
import { SurroundingsContext } from "../context";
import { classes } from "../fields/classes";
import type { BoardWidget, Widget } from "../fields/widgets";
import { useCellChoice } from "../move/cells";
import { text } from "../text";
import { Floor } from "./Floor";
import { cellToward, geometryOf, SIDE, type Cell } from "./geometry";
import { lookOf, Pieces } from "./Piece";
import { useRoom } from "./useRoom";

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

interface BoardProps {
  name: string;
  value: unknown;
  widget: Widget | undefined;
}

export function Board({ name, value, widget: declared }: BoardProps) {
  const { me, marks } = useContext(SurroundingsContext);
  const hasActions = useHasActions();
  const isUnattended = useShowing().mode === "unattended";
  const choiceOf = useCellChoice(name);
  const [focused, setFocused] = useState<string>();
  const camera = useRef<Camera | null>(null);
  const id = useId();
  const element = useRoom();

  const widget = declared?.kind === "Board" ? declared : UNDECLARED;
  const geometry = geometryOf(value, widget, me === undefined ? 0 : widget.turns[me]);
  const { cells, width, height, outline } = geometry;
  const choices = new Map(hasActions ? cells.map((cell) => [cell, choiceOf(cell)]) : []);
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

  const tint = (cell: Cell) => {
    const looks = classes({
      last: last.includes(cell.name),
      alert: alerts.includes(cell.name),
      chosen: choices.get(cell)?.isChosen,
    });
    const isTiled = cell.holds.some((piece) => lookOf(piece, widget).shape === "tile");
    const at = `translate(${cell.x} ${cell.y})`;
    return (
      looks && (
        <polygon
          key={cell.name}
          class={isTiled ? `${looks} tiled` : looks}
          points={outline}
          transform={at}
        />
      )
    );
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
        {isOffered && !isChosen && !isTaken && <circle class="free" r={isUnderWay ? 13 : 7} />}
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
          <Pieces geometry={geometry} widget={widget} tiles />
          <g class="plain-tints">{cells.map(tint)}</g>
        </Floor>
        <Pieces geometry={geometry} widget={widget} last={last} />
      </g>
      {cells.map(target)}
    </>
  );
  const label = (declared?.label ?? "") || text.board;
  const isLarge = Math.max(width, height) > (MOST_CELLS_UNZOOMED + 0.5) * SIDE;
  const isZoomed = isLarge && !isUnattended;
  return (
    <div
      ref={element}
      class={classes({ "plain-board": true, zoomed: isZoomed })}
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
