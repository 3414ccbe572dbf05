import { BoardViewer } from "../../../kit/BoardViewer";
import { clearToast } from "../../../kit/Toast";
import { Globe } from "../art/Globe";
import { Stamp } from "../art/Sign";
import { Token } from "../art/Token";
import { isGuard, useBattle, type Battle, type Unit } from "../battle";
import { text } from "../text";
import type { PlaceFace } from "../view.generated";
import { at } from "./geometry";
import { Spot } from "./Spot";

const RADII = { small: 22, medium: 27, large: 32 };
const UPRIGHT = { x: 0, y: 0, width: 340, height: 370 };
const WIDE = { x: 0, y: 0, width: 440, height: 280 };
const MARGIN = { across: 16, above: 24, below: 20 };
const MOST_IN_ROW = 4;

/** What a journey in the making adds to the star map. */
export interface Course {
  from?: string;
  open?: readonly string[];
  chosen?: string;
  onPlanet: (planet: string) => void;
}

type Box = typeof UPRIGHT;

function pointOf({ x, y }: PlaceFace, { width, height }: Box): [number, number] {
  const { across, above, below } = MARGIN;
  return [across + (x / 100) * (width - 2 * across), above + (y / 100) * (height - above - below)];
}

export function StarMap({ course, wide }: { course: Course; wide?: boolean }) {
  const battle = useBattle();
  const { quest } = battle;
  const box = wide ? WIDE : UPRIGHT;
  const line = (...ends: (string | undefined)[]) => {
    const places = quest.places.filter(({ planet }) => ends.includes(planet));
    return `M${places.map((place) => pointOf(place, box).join()).join("L")}`;
  };
  return (
    <BoardViewer label={text.map.title} board={box} class="we-map">
      <g aria-hidden>
        {quest.paths.map((ends) => (
          <path key={ends.join()} class="path" d={line(...ends)} />
        ))}
        {course.from && course.chosen && (
          <path class="course" d={line(course.from, course.chosen)} />
        )}
        {quest.places.map((place) => (
          <g key={place.planet} transform={at(pointOf(place, box))}>
            <Place place={place} course={course} />
          </g>
        ))}
      </g>
      {quest.places.map((place) => {
        const [x, y] = pointOf(place, box);
        return (
          <Spot
            key={place.planet}
            x={x - 38}
            y={y - 38}
            width={76}
            height={88}
            aria-label={describe(battle, place.planet, course)}
            aria-pressed={place.planet === course.chosen || undefined}
            onPress={() => {
              clearToast();
              course.onPlanet(place.planet);
            }}
          />
        );
      })}
    </BoardViewer>
  );
}

function Place({ place, course }: { place: PlaceFace; course: Course }) {
  const { game, planet, unitsOn } = useBattle();
  const { id, name, terrain } = planet(place.planet);
  const radius = RADII[place.size];
  const artifacts = game.planets[id]?.artifacts ?? [];
  const here = unitsOn(id);
  const sides = [here.filter(isGuard), here.filter((unit) => !isGuard(unit))];
  const isOpen = course.open?.includes(id);
  return (
    <g class={course.open && !isOpen && id !== course.from ? "place closed" : "place"}>
      {isOpen && <circle class={id === course.chosen ? "halo chosen" : "halo"} r={radius + 8} />}
      <Globe terrain={terrain} radius={radius} />
      <g
        class={game.planets[id]?.visited ? "number visited" : "number"}
        transform={at([-radius * 0.8, radius * 0.65])}
      >
        <circle r="9" />
        <text y="4.5">{place.label}</text>
      </g>
      <text class="name" y={radius + 20}>
        {name}
      </text>
      {artifacts.map((artifact, n) => (
        <g key={artifact} class="gem">
          <Stamp name="gem" x={(n - (artifacts.length - 1) / 2) * 18} y={radius + 33} size={16} />
        </g>
      ))}
      {sides
        .filter((side) => side.length > 0)
        .map((side, row) => (
          <g key={row} transform={at([0, -row * 24 - radius - 4])}>
            <Party units={side} />
          </g>
        ))}
    </g>
  );
}

function Party({ units }: { units: Unit[] }) {
  const { face } = useBattle();
  const leads = ({ rank }: Unit) => Number(rank === "mastermind" || rank === "protagonist");
  const shown = [...units].sort((a, b) => leads(b) - leads(a)).slice(0, MOST_IN_ROW);
  const across = (n: number) => (n - (shown.length - 1) / 2) * 20;
  return (
    <>
      {shown
        .map((unit, n) => (
          <g key={unit.id} transform={`${at([across(n), 0])} scale(.68)`}>
            <Token face={face(unit.id)} />
          </g>
        ))
        .reverse()}
      {units.length > shown.length && (
        <text class="more" x={across(shown.length - 1) + 4} y="22">
          {text.card.bonus(units.length - shown.length)}
        </text>
      )}
    </>
  );
}

function describe(battle: Battle, id: string, course: Course): string {
  const { game, quest, planet, face, unitsOn } = battle;
  const { name, terrain } = planet(id);
  const units = unitsOn(id).map((unit) => face(unit.id).name);
  const joined = quest.paths.filter((ends) => ends.includes(id)).flat();
  return [
    text.map.place(name, text.terrains[terrain], game.planets[id]?.artifacts.length ?? 0, units),
    text.map.joined(joined.filter((end) => end !== id).map((end) => planet(end).name)),
    ...(course.open?.includes(id) ? [text.map.open] : []),
  ].join(", ");
}
