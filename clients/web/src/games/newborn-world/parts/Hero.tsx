import type { ComponentChildren } from "preact";
import { Medallion } from "../art/Medallion";
import type { Power } from "../lore";
import { World } from "./World";

interface HeroProps {
  /** Rises over the City. */
  power?: Power;
  /** The few lines under the sky. */
  proclamation: ComponentChildren;
  children?: ComponentChildren;
}

/** The layout of the game's big moments: a night sky, a proclamation, and the details. */
export function Hero({ power, proclamation, children }: HeroProps) {
  return (
    <div class={power ? "nw-hero with-power" : "nw-hero"}>
      <div class="nw-herald hide-while-typing">
        <World night>
          {power && (
            <div class="nw-rising">
              <Medallion power={power} lit />
            </div>
          )}
        </World>
        <div class="nw-proclamation">{proclamation}</div>
      </div>
      <div class="nw-details stack">{children}</div>
    </div>
  );
}
