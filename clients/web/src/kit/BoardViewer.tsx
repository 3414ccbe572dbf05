import type { ComponentChildren, RefObject } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import "./board-viewer.css";
import { IconButton, Tappable } from "./Button";
import { Camera, type Box } from "./camera";
import { Glyph } from "./Icon";
import { hasVisibleFocus } from "./input/focus";
import { text } from "./text";

export type { Box, Camera };

const ZOOM_STEP = 1.5;
const PAN_STEP_PX = 80;
const FIT_ICON = "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5";

const KEYS: Partial<Record<string, (camera: Camera) => void>> = {
  ArrowLeft: (camera) => camera.panBy(PAN_STEP_PX, 0),
  ArrowRight: (camera) => camera.panBy(-PAN_STEP_PX, 0),
  ArrowUp: (camera) => camera.panBy(0, PAN_STEP_PX),
  ArrowDown: (camera) => camera.panBy(0, -PAN_STEP_PX),
  "+": (camera) => camera.zoomBy(ZOOM_STEP),
  "=": (camera) => camera.zoomBy(ZOOM_STEP),
  "-": (camera) => camera.zoomBy(1 / ZOOM_STEP),
  "0": (camera) => camera.frame(),
};

interface BoardViewerProps {
  label: string;
  /** The whole board, in the units that the children are drawn in. */
  board: Required<Box>;
  /** What to show at first, if not the whole board. */
  start?: Box;
  /** The closest zoom, in pixels per unit. */
  closest?: number;
  /** Receives the camera, to `frame` or `reveal` a part of the board from an effect or a tap. */
  camera?: RefObject<Camera | null>;
  class?: string;
  /** SVG. The CSS variable `--zoom` holds the pixels per unit, for marks that keep their size. */
  children: ComponentChildren;
}

/**
 * An SVG board that fills its parent, and pans and zooms by drag, pinch, wheel, buttons and keys.
 * Children take ordinary clicks, which a drag does not fire, and keep a key by preventing its
 * default. Whatever the keyboard focuses is brought into view.
 */
export function BoardViewer(props: BoardViewerProps) {
  // Another board needs another camera.
  const { x, y, width, height } = props.board;
  return <Viewer key={[x, y, width, height].join()} {...props} />;
}

function Viewer(props: BoardViewerProps) {
  const svg = useRef<SVGSVGElement>(null);
  const layer = useRef<SVGGElement>(null);
  const own = useRef<Camera | null>(null);
  const first = useRef(props);
  const hint = useId();

  useLayoutEffect(() => {
    const { board, start, closest = 3, camera: shared } = first.current;
    if (!svg.current) return;
    const camera = new Camera(svg.current, board, closest, (transform) => {
      layer.current?.setAttribute("transform", transform.toString());
      layer.current?.style.setProperty("--zoom", transform.k.toFixed(3));
    });
    camera.frame(start, { glide: false });
    own.current = camera;
    if (shared) shared.current = camera;
    const sizes = new ResizeObserver(() => camera.resize());
    sizes.observe(svg.current);
    return () => sizes.disconnect();
  }, []);

  const press = (event: KeyboardEvent) => {
    const move = KEYS[event.key];
    const isTaken = event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey;
    if (!move || isTaken || !own.current) return;
    event.preventDefault();
    move(own.current);
  };
  const follow = ({ target }: FocusEvent) => {
    const isOnBoard = target instanceof Element && layer.current?.contains(target);
    if (isOnBoard && hasVisibleFocus(target)) own.current?.revealElement(target);
  };

  return (
    <div
      class={`board-viewer ${props.class ?? ""}`}
      role="group"
      aria-label={props.label}
      aria-describedby={hint}
      tabIndex={0}
      onKeyDown={press}
      onFocusIn={follow}
    >
      <svg ref={svg}>
        <g ref={layer}>{props.children}</g>
      </svg>
      <div class="board-controls">
        <IconButton
          icon="plus"
          label={text.board.closer}
          onClick={() => own.current?.zoomBy(ZOOM_STEP)}
        />
        <IconButton
          icon="minus"
          label={text.board.further}
          onClick={() => own.current?.zoomBy(1 / ZOOM_STEP)}
        />
        <Tappable
          class="icon-button"
          aria-label={text.board.whole}
          title={text.board.whole}
          onClick={() => own.current?.frame()}
        >
          <Glyph path={FIT_ICON} />
        </Tappable>
      </div>
      <span id={hint} hidden>
        {text.board.keys}
      </span>
    </div>
  );
}
