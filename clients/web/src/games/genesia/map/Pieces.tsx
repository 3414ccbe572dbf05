import { seatColour } from "../../../kit/Seat";
import { Drawn } from "../art/Motif";
import { City, Token } from "../art/pieces";
import type { GuestView } from "../view.generated";
import { useWorld } from "../world";
import type { Land } from "./chart";
import type { Mark } from "./marks";

interface PiecesProps {
  land: Land;
  stacks: GuestView[];
}

/** A wash of the colour of whoever holds a region. */
export function Claim({ land, stacks }: PiecesProps) {
  const world = useWorld();
  const { city, owner } = world.region(land.id);
  const holder = land.homeland ? land.continent : (stacks[0]?.people ?? (city ? owner : null));
  if (holder === null) return null;
  const color = seatColour(world.people(holder).colour);
  return <path class="ge-claim" d={land.outline} style={{ color }} />;
}

/** What stands in a region: its value, city and clans, and the price of going there. */
export function Pieces({ land, stacks, mark }: PiecesProps & { mark: Mark | undefined }) {
  const world = useWorld();
  const { city, owner } = world.region(land.id);
  const colourOf = (people: number) => world.people(people).colour;
  const host = land.homeland ? land.continent : null;
  const main = stacks.find(({ people }) => people === (host ?? people));
  const guests = stacks.filter((stack) => stack !== main);
  const isSite = world.game.phase !== "over" && world.me?.city_sites.includes(land.id);
  const hasBuilding = city || isSite || land.homeland;
  // A price takes the place of an absent stack. In the corner, it can cover a neighbour's name.
  const isPriceInside = mark?.price !== undefined && !main && !land.homeland;
  const beside = main || isPriceInside ? { x: 25, y: 8, size: 48 } : { x: 0, y: 14, size: 56 };
  const hasCorner = (mark?.price !== undefined && !isPriceInside) || mark?.tone === "foe";
  const priceAt = isPriceInside ? `${hasBuilding ? -21 : 0} 9` : "28 -25";
  return (
    <g transform={`translate(${land.anchor.join(" ")})`}>
      <g class="ge-pieces">
        <text class="ge-value" y="-22" x={hasCorner ? -20 : 0}>
          {land.value}
        </text>
        {host !== null && (
          <g class="ge-hearth" style={{ "--body": seatColour(colourOf(host)) }}>
            <Drawn name="tent" {...beside} />
            {!main && <Token colour={colourOf(host)} x={-32} y={4} size={26} />}
          </g>
        )}
        {city && owner !== null && <City colour={colourOf(owner)} {...beside} />}
        {isSite && <City colour="" planned {...beside} />}
        {mark?.beckons && <circle class="ge-beckon" cx={hasBuilding ? -19 : 0} cy="16" r="38" />}
        {main && (
          <Token
            colour={colourOf(main.people)}
            clans={main.clans}
            x={hasBuilding ? -19 : 0}
            y={15}
            size={68}
          />
        )}
        {guests.map(({ people, clans }, place) => (
          <Token
            key={people}
            colour={colourOf(people)}
            clans={clans}
            x={(place - (guests.length - 1) / 2) * 44}
            y={56}
            size={50}
          />
        ))}
        {mark?.tone === "foe" && (
          <g class="ge-foe" transform="translate(26 -32)">
            <circle r="23" />
            <Drawn name="swords" size={32} />
          </g>
        )}
        {mark?.price !== undefined && (
          <g class="ge-fare" transform={`translate(${priceAt})`}>
            <circle r="24" />
            {mark.hasToll && (
              <>
                <circle class="toll" r="27" />
                <circle class="toll" r="27" />
              </>
            )}
            <text y="11">{mark.price}</text>
          </g>
        )}
      </g>
    </g>
  );
}
