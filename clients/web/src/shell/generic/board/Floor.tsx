import type { ComponentChildren } from "preact";
import type { BoardWidget } from "../fields/widgets";
import { columnName, type Cell, type Geometry } from "./geometry";

interface FloorProps {
  geometry: Geometry;
  widget: BoardWidget;
  /** What lies on the cells, beneath their coordinates. */
  children: ComponentChildren;
}

/** A board's empty cells and their coordinates. */
export function Floor({ geometry: { cells, outline }, widget, children }: FloorProps) {
  const at = ({ x, y }: Cell) => `translate(${x} ${y})`;
  return (
    <g class={widget.chequered ? "plain-floor chequered" : "plain-floor"}>
      {cells.map((cell) => (
        <polygon
          key={cell.name}
          class={`shade-${cell.shade}`}
          points={outline}
          transform={at(cell)}
        />
      ))}
      {children}
      {widget.coordinates &&
        (widget.grid === "square" ? (
          <Edges cells={cells} />
        ) : (
          // A hex's row and column cannot be followed by eye from the edge.
          cells.map(
            (cell) =>
              cell.holds.length === 0 && (
                <text key={cell.name} x={cell.x} y={cell.y + 35} text-anchor="middle">
                  {cell.name}
                </text>
              ),
          )
        ))}
    </g>
  );
}

/** Letters and numbers in the corners of the lowest and the leftmost squares. */
function Edges({ cells }: { cells: Cell[] }) {
  const lowest = new Map(cells.map((cell) => [cell.x, cell]));
  const leftmost = new Map([...cells].reverse().map((cell) => [cell.y, cell]));
  const isOnItsSide = cells.some((cell) => lowest.get(cell.x)?.column !== cell.column);
  const nameOf = (cell: Cell, isLetter: boolean) =>
    isLetter ? columnName(cell.column) : cell.row + 1;
  return (
    <>
      {[...lowest.values()].map((cell) => (
        <text key={`low ${cell.name}`} x={cell.x + 47} y={cell.y + 44} text-anchor="end">
          {nameOf(cell, !isOnItsSide)}
        </text>
      ))}
      {[...leftmost.values()].map((cell) => (
        <text key={`left ${cell.name}`} x={cell.x - 47} y={cell.y - 28}>
          {nameOf(cell, isOnItsSide)}
        </text>
      ))}
    </>
  );
}
