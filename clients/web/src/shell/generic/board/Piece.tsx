import { useContext } from "preact/hooks";
import { seatColour, seatShape } from "../../../kit/Seat";
import { SurroundingsContext } from "../context";
import type { PieceLook } from "../fields/widgets";
import { COLOURS, SHAPES } from "./shapes";

const SQUARE = "-50 -50 50 -50 50 50 -50 50";

/** A piece, centred on the origin. `outline` is its cell's, which a tile fills. */
export function Piece({ look, outline = SQUARE }: { look: PieceLook; outline?: string }) {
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
