import { useWorld } from "../world";
import { courseOf, distance } from "./chart";

/** An arrow stops this far short of the middle of a region, to leave its pieces clear. */
const CLEARANCE = 34;

interface CourseProps {
  path: readonly string[];
  colour: string;
  look: "plan" | "trail";
}

/** An arrow through some regions. */
export function Course({ path, colour, look }: CourseProps) {
  const points = courseOf(useWorld().chart, path);
  const [from, to] = points.slice(-2);
  if (!from || !to) return null;
  const share = Math.max(0, 1 - CLEARANCE / distance(from, to));
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const tip = [from[0] + dx * share, from[1] + dy * share].join();
  const line = `M${points.slice(0, -1).join(" ")} ${tip}`;
  return (
    <g class={`ge-course ${look}`} style={{ color: colour }}>
      <path class="edge" d={line} />
      <path class="line" d={line} />
      <path
        class="head"
        d="M6 0-24 18v-36Z"
        transform={`translate(${tip}) rotate(${(Math.atan2(dy, dx) * 180) / Math.PI})`}
      />
    </g>
  );
}
