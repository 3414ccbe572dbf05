import type { ComponentChildren } from "preact";
import type { Gaps } from "../gaps";
import { useMyth } from "../myth";
import { Decree } from "./Decree";
import { Passage } from "./Passage";
import { Players } from "./Players";
import { World } from "./World";

interface SpreadProps {
  /** What the players are talking about. */
  subject: ComponentChildren;
  /** The choices need the room, so a small phone leaves out the landscape. */
  crowded?: boolean;
  children: ComponentChildren;
}

/** Two facing pages on a wide screen, and one above the other on a phone. */
export function Spread({ subject, crowded, children }: SpreadProps) {
  const { decree } = useMyth().game;
  return (
    <div class={crowded ? "nw-spread crowded" : "nw-spread"}>
      <div class="nw-subject">
        <div class="nw-view hide-while-typing">
          <World />
        </div>
        {subject}
      </div>
      <div class="nw-choices">
        {decree && <Decree decree={decree} />}
        {children}
      </div>
      <Players />
    </div>
  );
}

/** The event in play, with `gaps` in its passage. */
export function EventCard({ gaps }: { gaps: Gaps }) {
  const { game, event, lore } = useMyth();
  return (
    <section class="nw-page">
      <h2 class="hide-while-typing" lang={lore.language}>
        {event.title}
      </h2>
      <Passage passage={game.passage} gaps={gaps} />
    </section>
  );
}
