import { useRef, useState } from "preact/hooks";
import { hasVisibleFocus } from "../../../kit/input/focus";
import { clearToast } from "../../../kit/Toast";
import { useBattle, type Battle } from "../battle";
import { conditionsOf } from "../conditions";
import { text } from "../text";
import type { PlanetFace } from "../view.generated";
import { cornerOf, SIDE, squareAfterKey, squaresOf } from "./geometry";
import { chestAt, unitAt, type Marks } from "./marks";
import { Spot } from "./Spot";

/** Every square as a button. They share one tab stop, and the arrow keys move between them. */
export function Squares({ planet, marks }: { planet: PlanetFace; marks: Marks }) {
  const battle = useBattle();
  const { active } = battle;
  const group = useRef<SVGGElement>(null);
  const [focused, setFocused] = useState<number>();
  const stop = focused ?? marks.chosen ?? (active?.planet === planet.id ? active.square : 0);

  const steer = (event: KeyboardEvent) => {
    const next = squareAfterKey(planet, stop, event.key);
    if (next === undefined) return;
    event.preventDefault();
    (group.current?.children[next] as SVGElement | undefined)?.focus();
  };
  return (
    <g ref={group} onKeyDown={steer} onFocusOut={() => setFocused(undefined)}>
      {squaresOf(planet).map((square) => {
        const [x, y] = cornerOf(planet, square);
        return (
          <Spot
            key={square}
            x={x}
            y={y}
            width={SIDE}
            height={SIDE}
            tabindex={square === stop ? 0 : -1}
            data-square={square}
            aria-label={describe(battle, planet, square, marks)}
            aria-pressed={square === marks.chosen || undefined}
            onFocusIn={(event) =>
              setFocused(hasVisibleFocus(event.currentTarget) ? square : undefined)
            }
            onPress={() => {
              clearToast();
              marks.onSquare?.(square);
            }}
          />
        );
      })}
    </g>
  );
}

function describe(battle: Battle, planet: PlanetFace, square: number, marks: Marks): string {
  const unit = unitAt(battle, planet.id, square);
  const chest = chestAt(battle, planet.id, square);
  const light = marks.lights?.get(square);
  const { studied } = marks;
  const facts = [
    text.board.square(square % planet.columns, Math.floor(square / planet.columns)),
    planet.walls.includes(square) && text.board.wall,
    ...(unit
      ? [
          battle.face(unit.id).name,
          text.kinds[unit.rank],
          text.board.life(unit),
          ...conditionsOf(unit).map((condition) => text.conditions[condition](unit)),
          unit.id === battle.active?.id && text.board.active,
        ]
      : []),
    chest && text.board.chests[chest],
    light && text.board.lights[light],
    studied?.reach.includes(square) && text.board.threatened(battle.face(studied.id).name),
  ];
  return facts.filter(Boolean).join(", ");
}
