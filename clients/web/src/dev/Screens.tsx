import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Icon } from "../kit/Icon";
import type { View } from "../protocol/types";
import { showingIn } from "./frames";
import { command } from "./server";
import type { Snapshot } from "./shapes.generated";
import { text } from "./text";

interface Size {
  width: number;
  height: number;
}

const DEVICES = { phone: { width: 360, height: 640 }, laptop: { width: 1280, height: 720 } };
type Device = keyof typeof DEVICES;
const ZOOMS = [0.5, 0.75, 1];
/** The room round a screen, in pixels, as dev.css has it. */
const [GAP, CAPTION] = [8, 28];

/** The largest scale at which `count` screens fit in `room`. */
function scaleToFit(count: number, screen: Size, room: Size): number {
  const scales = Array.from({ length: count }, (_, place) => {
    const [columns, rows] = [place + 1, Math.ceil(count / (place + 1))];
    const width = Math.floor((room.width + GAP) / columns - GAP) - 1;
    const height = Math.floor((room.height + GAP) / rows - GAP - CAPTION) - 1;
    return Math.min(width / screen.width, height / screen.height);
  });
  return Math.min(1, Math.max(0.2, ...scales));
}

export function Screens({ now, mendings }: { now: Snapshot; mendings: number }) {
  // While the game is broken, the screens stay as they last were.
  const sound = useRef(now);
  if (now.shown?.screens) sound.current = now;
  const last = sound.current;
  const screens = last.shown?.screens ?? [];

  const [device, setDevice] = useState<Device>("phone");
  const [zoom, setZoom] = useState(0);
  const [enlarged, setEnlarged] = useState<number>();
  const [room, setRoom] = useState<Size>({ width: 0, height: 0 });
  const area = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => entry && setRoom(entry.contentRect));
    if (area.current) observer.observe(area.current);
    return () => observer.disconnect();
  }, []);
  const size = DEVICES[device];
  const scale = zoom || scaleToFit(screens.length, size, room);

  return (
    <section class="dev-screens" aria-label={text.screens.title}>
      <div ref={area} class={last === now ? "dev-area" : "dev-area stale"}>
        {screens.map((_, frame) => (
          <Frame
            key={`${frame} ${last.game?.screen_stamp} ${mendings}`}
            {...{ frame, size }}
            scale={frame === enlarged ? scaleToFit(1, size, room) : scale}
            isEnlarged={frame === enlarged}
            onEnlarge={() => setEnlarged(frame === enlarged ? undefined : frame)}
            from={last}
          />
        ))}
      </div>
      <div class="dev-viewing">
        <select
          aria-label={text.screens.device}
          onChange={({ currentTarget }) => setDevice(currentTarget.value as Device)}
        >
          {Object.entries(text.screens.devices).map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </select>
        <select
          aria-label={text.screens.zoom}
          onChange={({ currentTarget }) => setZoom(Number(currentTarget.value))}
        >
          <option value={0}>{text.screens.fit}</option>
          {ZOOMS.map((each) => (
            <option key={each} value={each}>
              {text.screens.percent(each)}
            </option>
          ))}
        </select>
      </div>
    </section>
  );
}

interface FrameProps {
  frame: number;
  from: Snapshot;
  size: Size;
  scale: number;
  isEnlarged: boolean;
  onEnlarge: () => void;
}

function Frame({ frame, from, size, scale, isEnlarged, onEnlarge }: FrameProps) {
  const element = useRef<HTMLIFrameElement>(null);
  const [loads, setLoads] = useState(0);
  useEffect(() => {
    if (loads) element.current?.contentWindow?.postMessage(showingIn(frame, from), location.origin);
  }, [frame, from, loads]);
  useEffect(() => {
    if (isEnlarged) element.current?.closest("figure")?.scrollIntoView({ block: "nearest" });
  }, [isEnlarged]);

  const { you, table } = from.shown?.screens?.[frame]?.view as unknown as View;
  const name = you ? text.screens.seat(frame) : text.screens.spectator;
  const isAwaited = from.shown?.waiting.includes(frame);
  const bot = text.screens.bot(frame);
  const timeOut = table.window ? text.screens.closeWindow : text.screens.timeOut(frame);
  return (
    <figure class={isAwaited ? "awaited" : undefined} style={{ width: `${size.width * scale}px` }}>
      <figcaption>
        <button class="grow" aria-pressed={isEnlarged} onClick={onEnlarge}>
          {name}
        </button>
        {isAwaited && (
          <button aria-label={bot} title={bot} onClick={() => void command("bot", { seat: frame })}>
            <Icon name="bot" />
          </button>
        )}
        {(table.window ? you : isAwaited) && (
          <button
            aria-label={timeOut}
            title={timeOut}
            onClick={() => void command("move", { seat: frame, action: "time_out" })}
          >
            <Icon name="clock" />
          </button>
        )}
      </figcaption>
      <div style={{ height: `${size.height * scale}px` }}>
        <iframe
          ref={element}
          title={name}
          src="/dev/seat"
          {...size}
          style={{ transform: `scale(${scale})` }}
          onLoad={() => setLoads(loads + 1)}
        />
      </div>
    </figure>
  );
}
