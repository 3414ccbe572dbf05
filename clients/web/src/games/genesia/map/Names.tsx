import { useWorld } from "../world";
import type { Marks } from "./marks";

/** A name spans its region when its font size is this many times the radius for each letter. */
const LETTER_ROOM = 4.9;

interface NamesProps {
  regions: readonly string[];
  marks: Marks;
  /** These names stand out, at any zoom. */
  inNews?: boolean;
}

/** The names of some regions, each just below its pieces. */
export function Names({ regions, marks, inNews }: NamesProps) {
  const { land, region } = useWorld();
  return (
    <>
      {regions.map((id) => {
        const { name, anchor, homeland, room } = land(id);
        const { owner, guests } = region(id);
        const isBare = owner === null && !homeland && marks[id]?.price === undefined;
        const below = guests.length ? 78 : isBare ? 12 : marks[id]?.beckons ? 58 : 44;
        return (
          <text
            key={id}
            class={inNews ? "ge-place in-news" : "ge-place"}
            x={anchor[0]}
            y={anchor[1] + below}
            dy="0.7em"
            style={{ "--fitting": `${(LETTER_ROOM * room) / name.length}px` }}
          >
            {name}
          </text>
        );
      })}
    </>
  );
}
