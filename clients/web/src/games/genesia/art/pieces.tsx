import { seatColour, seatShape } from "../../../kit/Seat";

interface PieceProps {
  colour: string;
  x?: number;
  y?: number;
  size: number;
}

/** A people's shape, with the number of its clans if it is a stack. */
export function Token({ colour, x = 0, y = 0, size, clans }: PieceProps & { clans?: number }) {
  return (
    <g class="ge-token" transform={`translate(${x} ${y}) scale(${size / 24})`}>
      <path class="shadow" d={seatShape(colour)} transform="translate(-12 -10.4)" />
      <path
        d={seatShape(colour)}
        transform="translate(-12 -12)"
        style={{ fill: seatColour(colour) }}
      />
      {clans !== undefined && (
        <text key={clans} y="4.8">
          {clans}
        </text>
      )}
    </g>
  );
}

const CITY = "M-11 11V-3l3.5-5L-4-3v-4l4-6 4 6v4l3.5-5L11-3v14Z";

/** A city, with its owner's shape on the wall. A planned one is only an outline. */
export function City({ colour, x = 0, y = 0, size, planned }: PieceProps & { planned?: boolean }) {
  return (
    <g
      class={planned ? "ge-city planned" : "ge-city"}
      transform={`translate(${x} ${y}) scale(${size / 24})`}
    >
      <path d={CITY} />
      {!planned && (
        <g style={{ fill: seatColour(colour) }}>
          <path d="M-11-3l3.5-5L-4-3ZM-4-7l4-6 4 6ZM4-3l3.5-5L11-3Z" />
          <path d={seatShape(colour)} transform="translate(-6.6 -2.6) scale(.55)" />
        </g>
      )}
    </g>
  );
}
