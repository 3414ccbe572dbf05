import type { ComponentChildren } from "preact";
import { Vista, type Omen } from "../art/Vista";
import { useBattle } from "../battle";

interface MomentProps {
  omen: Omen;
  title: string;
  children: ComponentChildren;
}

/** A turning point, given the whole screen. */
export function Moment({ omen, title, children }: MomentProps) {
  const { planet, game } = useBattle();
  return (
    <div class="we-moment">
      <Vista omen={omen} terrain={planet(game.boss.planet).terrain} />
      <div class="stack">
        <h2>{title}</h2>
        {children}
      </div>
    </div>
  );
}
