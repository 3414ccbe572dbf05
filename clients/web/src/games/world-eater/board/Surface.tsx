import { BoardViewer } from "../../../kit/BoardViewer";
import { Chest } from "../art/Chest";
import { Stamp } from "../art/Sign";
import { Token } from "../art/Token";
import { isGuard, useBattle } from "../battle";
import type { Happening } from "../happenings";
import { text } from "../text";
import type { PlanetFace } from "../view.generated";
import { at, centreOf, SIDE, squaresOf } from "./geometry";
import { Ground } from "./Ground";
import { chestAt, unitAt, type Light, type Marks } from "./marks";
import { Piece } from "./Piece";
import { Squares } from "./Squares";
import { Figure, Hits, Tracks } from "./Traces";

const TILE = { x: -19, y: -19, width: 38, height: 38, rx: 6 };
const BRACKETS = "M-21-10v-11h11M10-21h11v11M21 10v11H10M-10 21h-11V10";

interface SurfaceProps {
  planet: PlanetFace;
  marks: Marks;
  recent: readonly Happening[];
}

/** A planet's tactical grid. */
export function Surface({ planet, marks, recent }: SurfaceProps) {
  const battle = useBattle();
  const { lights = new Map<number, Light>(), chosen, ghost, foreseen = [], studied } = marks;
  const on = (square: number) => at(centreOf(planet, square));
  const chests = squaresOf(planet).flatMap((square) => {
    const kind = chestAt(battle, planet.id, square);
    return kind ? [{ square, kind, isCovered: !!unitAt(battle, planet.id, square) }] : [];
  });
  const firstOnEach = foreseen.filter(
    (impact) => foreseen.find(({ unit }) => unit === impact.unit) === impact,
  );
  const board = { x: 0, y: 0, width: planet.columns * SIDE, height: planet.rows * SIDE };

  return (
    <BoardViewer label={text.board.label(planet.name)} board={board} class="we-surface">
      <g aria-hidden data-terrain={planet.terrain}>
        <Ground planet={planet} />
        {[...lights].map(([square, light]) => (
          <g key={square} class={`we-light ${light}`} transform={on(square)}>
            <rect {...TILE} />
            {light === "attack" && <Stamp name="blade" size={18} />}
            {light === "travel" && <Stamp name="compass" size={20} />}
          </g>
        ))}
        {studied?.reach.map((square) => (
          <g
            key={square}
            class={isGuard(studied) ? "we-reach" : "we-reach enemy"}
            transform={on(square)}
          >
            <rect x="-14" y="-14" width="28" height="28" rx="5" />
          </g>
        ))}
        <Tracks planet={planet} recent={recent} />
        {chests.map(({ square, kind, isCovered }) => (
          <g key={square} transform={on(square)}>
            {!isCovered && <Chest kind={kind} />}
          </g>
        ))}
        {battle.unitsOn(planet.id).map((unit) => (
          <Piece key={unit.id} unit={unit} planet={planet} />
        ))}
        {chests.map(({ square, kind, isCovered }) => (
          <g key={square} transform={`${on(square)} translate(-13 6) scale(.55)`}>
            {isCovered && <Chest kind={kind} />}
          </g>
        ))}
        {ghost && (
          <g class="we-ghost" transform={on(ghost.square)}>
            <Token face={battle.face(ghost.unit)} />
          </g>
        )}
        {chosen !== undefined && <path class="we-chosen" d={BRACKETS} transform={on(chosen)} />}
        {foreseen.length === 0 && <Hits planet={planet} recent={recent} />}
        {firstOnEach.map((impact) => {
          const square = battle.unit(impact.unit)?.square ?? impact.square ?? 0;
          return (
            <Figure key={impact.unit} planet={planet} square={square} impact={impact} foreseen />
          );
        })}
      </g>
      <Squares planet={planet} marks={marks} />
    </BoardViewer>
  );
}
