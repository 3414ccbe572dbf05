import { useLayoutEffect, useRef } from "preact/hooks";
import { Drawn } from "../art/Motif";
import { Token } from "../art/pieces";
import { text } from "../text";
import { useWorld } from "../world";
import { BEAT_MS, type Beat } from "./beats";
import { courseOf, distance, type Point } from "./chart";

/** Keyframes that cover a line at an even pace. */
function strides(points: readonly Point[]): Keyframe[] {
  let covered = 0;
  const reached = points.map(
    (point, step) => (covered += distance(points[step - 1] ?? point, point)),
  );
  return points.map(([x, y], step) => ({
    transform: `translate(${x}px, ${y}px)`,
    offset: (reached[step] ?? 0) / covered,
  }));
}

/** Acts out one beat: clans travel, swords fly, and gains and losses float up. */
export function Playback({ beat }: { beat: Beat }) {
  const { chart, land, people } = useWorld();
  const traveller = useRef<SVGGElement>(null);
  const { path, clans, isAttack } = beat;
  const way = path.join();
  useLayoutEffect(() => {
    const timing = { duration: BEAT_MS * 0.9, easing: "ease-in-out", fill: "both" } as const;
    traveller.current?.animate(strides(courseOf(chart, way.split(","))), timing);
  }, [chart, way]);
  const shown = clans ? [] : beat.changes.filter(({ change }) => change);
  return (
    <>
      {path.length > 0 && (
        <g ref={traveller} class="ge-traveller">
          <g class="ge-pieces">
            {isAttack ? (
              <Drawn name="swords" size={76} />
            ) : (
              <Token colour={people(beat.people).colour} clans={clans} y={15} size={76} />
            )}
          </g>
        </g>
      )}
      {shown.map(({ people, region, change }) => (
        <g key={`${people} ${region}`} transform={`translate(${land(region).anchor.join(" ")})`}>
          <text class={change < 0 ? "ge-change loss" : "ge-change"}>{text.signed(change)}</text>
        </g>
      ))}
    </>
  );
}
