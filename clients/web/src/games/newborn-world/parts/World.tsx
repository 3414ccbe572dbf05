import type { ComponentChildren } from "preact";
import { Landscape } from "../art/Landscape";
import { elementsOf } from "../lore";
import { useMyth } from "../myth";

/** The landscape of this table's myth. */
export function World({ night, children }: { night?: boolean; children?: ComponentChildren }) {
  const { game, lore, event } = useMyth();
  const emblems = game.chronicle.flatMap(({ god }) => (god ? lore.god(god).emblem : []));
  return (
    <Landscape
      era={event.era}
      night={night}
      history={game.chronicle.map((chapter) => elementsOf(lore.powerOf(chapter)))}
      emblems={[...new Set(emblems)]}
    >
      {children}
    </Landscape>
  );
}
