import type { RefObject } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Camera } from "../../../kit/BoardViewer";
import { boxOf, type Chart } from "./chart";
import type { Overlay } from "./marks";

/** At this many pixels per unit, the whole map's regions are each big enough for a finger. */
const ROOMY_SCALE = 0.33;
const LEAST_FRAME = 700;

/** Aims the camera when the turn's subject changes, and otherwise leaves it to the player. */
export function useCamera(chart: Chart, holder: RefObject<HTMLElement | null>, overlay: Overlay) {
  const camera = useRef<Camera | null>(null);
  const frame = overlay.frame?.join();
  const reveal = overlay.reveal?.join();
  useEffect(() => {
    const { clientWidth = 0, clientHeight = 0 } = holder.current ?? {};
    const scale = Math.min(clientWidth / chart.box.width, clientHeight / chart.box.height);
    const isClose = frame && scale < ROOMY_SCALE;
    camera.current?.frame(isClose ? boxOf(chart, frame.split(","), LEAST_FRAME) : undefined);
  }, [chart, holder, frame]);
  useEffect(() => {
    if (reveal) camera.current?.reveal(boxOf(chart, reveal.split(",")));
  }, [chart, reveal]);
  return camera;
}
