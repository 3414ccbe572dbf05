import { useContext } from "preact/hooks";
import { seatColour, seatShape } from "../../../kit/Seat";
import type { Option } from "../../../protocol/types";
import { SurroundingsContext } from "../context";
import { humanise } from "../fields/humanise";
import { own, type BoardWidget, type PieceLook } from "../fields/widgets";
import type { Geometry } from "./geometry";
import { COLOURS, SHAPES } from "./shapes";

const SQUARE = "-50 -50 50 -50 50 50 -50 50";

/** On a board that declares no such piece, the value itself is written. */
export function lookOf(id: Option, { pieces }: BoardWidget): PieceLook {
  const name = humanise(id);
  return own(pieces, id) ?? { name, text: name, shape: "", colour: "", picture: "" };
}

interface PiecesProps {
  geometry: Geometry;
  widget: BoardWidget;
  /** Draw the tiles, which lie beneath a cell's marks, and not the other pieces. */
  tiles?: boolean;
  /** The cells of the last move. If there are two, its piece slides from one to the other. */
  last?: string[];
}

export function Pieces({ geometry: { cells, outline }, widget, tiles, last = [] }: PiecesProps) {
  const [start, end] = last.map((name) => cells.find((cell) => cell.name === name));
  const slide = last.length === 2 &&
    start &&
    end && { "--dx": `${start.x - end.x}px`, "--dy": `${start.y - end.y}px` };
  // The piece that slides is drawn last, so that it passes over the others.
  const inOrder = [...cells.filter((cell) => cell !== end), ...(end ? [end] : [])];
  return (
    <g>
      {inOrder.flatMap((cell) =>
        cell.holds.map((id, level) => {
          const look = lookOf(id, widget);
          if ((look.shape === "tile") !== Boolean(tiles)) return null;
          const slides = cell === end && level === cell.holds.length - 1 && slide;
          return (
            <g key={[cell.name, level, id].join()} transform={`translate(${cell.x} ${cell.y})`}>
              <g class={slides ? "sliding" : undefined} style={slides || undefined}>
                <Piece look={look} outline={outline} />
              </g>
            </g>
          );
        }),
      )}
    </g>
  );
}

/** A piece, centred on the origin. `outline` is its cell's, which a tile fills. */
function Piece({ look, outline = SQUARE }: { look: PieceLook; outline?: string }) {
  const { seats, pictureAt } = useContext(SurroundingsContext);
  const seat = typeof look.colour === "number" ? seats[look.colour] : undefined;
  const named = COLOURS[look.colour] ?? COLOURS.grey;
  const [fill, ink] = seat ? [seatColour(seat.colour), "var(--surface)"] : (named ?? []);
  const { body, lines } = SHAPES[look.shape] ?? {};
  const size = look.shape === "tile" ? 100 : 88;
  const isFigure = look.shape !== "disc" && look.shape !== "tile";
  return (
    <g class="plain-piece" style={{ "--fill": fill, "--on-fill": ink }}>
      {look.picture ? (
        <image
          href={pictureAt(look.picture)}
          x={-size / 2}
          y={-size / 2}
          width={size}
          height={size}
        />
      ) : body ? (
        <g transform="translate(-50 -50)">
          <path class="body" d={body} />
          {lines && <path class="lines" d={lines} />}
        </g>
      ) : (
        look.shape === "tile" && <polygon points={outline} />
      )}
      {seat &&
        (isFigure || look.picture || look.text ? (
          <path
            class="body badge"
            d={seatShape(seat.colour)}
            transform="translate(16 -44) scale(1.2)"
          />
        ) : (
          <path
            class="emblem"
            d={seatShape(seat.colour)}
            transform="scale(1.6) translate(-12 -12)"
          />
        ))}
      {look.text && (
        <text
          class={body || look.shape === "tile" ? undefined : "bare"}
          font-size={Math.min(body ? 44 : 62, 140 / Array.from(look.text).length)}
        >
          {look.text}
        </text>
      )}
    </g>
  );
}

/** A piece away from its board. */
export function LoosePiece({ look }: { look: PieceLook }) {
  return (
    <svg class="plain-loose-piece" viewBox="-50 -50 100 100" role="img" aria-label={look.name}>
      <Piece look={look} />
    </svg>
  );
}
