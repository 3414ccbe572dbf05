import type { Box } from "../../../kit/BoardViewer";
import type { MapFace, RegionFace } from "../view.generated";

export type Point = readonly [x: number, y: number];
export type Land = Omit<RegionFace, "anchor"> & { id: string; anchor: Point };

/** A map turned so that one continent is nearest the viewer. */
export interface Chart {
  box: Required<Box>;
  lands: Partial<Record<string, Land>>;
  all: Land[];

  seaRoutes: MapFace["sea_routes"];
  /** Where the sea routes meet the coasts. */
  ports: Point[];
}

const PAIR = /(-?[\d.]+),(-?[\d.]+)/g;
const CURVE_STEPS = 10;
const charts = new WeakMap<MapFace, Chart[]>();

export function chartOf(map: MapFace, nearest: number): Chart {
  const turned = charts.get(map) ?? [];
  charts.set(map, turned);
  return (turned[nearest] ??= turn(map, -(map.continents[nearest]?.angle ?? 0)));
}

function turn(map: MapFace, degrees: number): Chart {
  const radians = (degrees * Math.PI) / 180;
  const [sin, cos] = [Math.sin(radians), Math.cos(radians)];
  const point = ([x, y]: Point): Point => [
    Math.round(x * cos - y * sin),
    Math.round(x * sin + y * cos),
  ];
  const path = (d: string) => d.replace(PAIR, (_, x, y) => point([Number(x), Number(y)]).join());
  const all = Object.entries(map.regions).map(([id, region]) => ({
    ...region,
    id,
    anchor: point(region.anchor),
    outline: path(region.outline),
  }));
  const seaRoutes = map.sea_routes.map((route) => ({ ...route, curve: path(route.curve) }));
  const coasts = all.flatMap(({ outline }) => pointsIn(outline));
  return {
    box: boxAround([...coasts, ...seaRoutes.flatMap(({ curve }) => along(curve))]),
    lands: Object.fromEntries(all.map((land) => [land.id, land])),
    all,
    seaRoutes,
    ports: seaRoutes.flatMap(({ curve }) =>
      along(curve).filter((_, step) => step % CURVE_STEPS === 0),
    ),
  };
}

function pointsIn(path: string): Point[] {
  return [...path.matchAll(PAIR)].map(([, x, y]) => [Number(x), Number(y)]);
}

/** Points along a Bézier curve. */
function along(curve: string): Point[] {
  const at = (points: Point[], share: number): Point[] => {
    const between = points.slice(1).map(([x, y], index): Point => {
      const [fromX, fromY] = points[index] ?? [x, y];
      return [fromX + (x - fromX) * share, fromY + (y - fromY) * share];
    });
    return between.length ? at(between, share) : points;
  };
  const controls = pointsIn(curve);
  return Array.from({ length: CURVE_STEPS + 1 }, (_, step) =>
    at(controls, step / CURVE_STEPS),
  ).flat();
}

function boxAround(points: readonly Point[]): Required<Box> {
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return { x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y };
}

/** The box that holds some regions, widened about its middle to at least `least` each way. */
export function boxOf(chart: Chart, regions: readonly string[], least = 0): Required<Box> {
  const tight = boxAround(regions.flatMap((id) => pointsIn(chart.lands[id]?.outline ?? "")));
  const [width, height] = [Math.max(tight.width, least), Math.max(tight.height, least)];
  return {
    x: tight.x - (width - tight.width) / 2,
    y: tight.y - (height - tight.height) / 2,
    width,
    height,
  };
}

/** The line that clans follow through some regions: straight over land, and by the routes at sea. */
export function courseOf(chart: Chart, path: readonly string[]): Point[] {
  return path.flatMap((id, step) => {
    const last = path[step - 1] ?? "";
    const route = chart.seaRoutes.find(({ ends }) => ends.includes(id) && ends.includes(last));
    const crossing = route ? along(route.curve) : [];
    if (route?.ends[0] === id) crossing.reverse();
    const anchor = chart.lands[id]?.anchor;
    return anchor ? [...crossing, anchor] : crossing;
  });
}

export function distance([x, y]: Point, [toX, toY]: Point): number {
  return Math.hypot(toX - x, toY - y);
}
