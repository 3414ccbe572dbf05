import { useMemo, useRef } from "preact/hooks";
import { BoardViewer } from "../../../kit/BoardViewer";
import { useAskForDetails } from "../../../kit/details";
import { reasonFor } from "../../../kit/reasons";
import { seatColour } from "../../../kit/Seat";
import { clearToast, toast, toastWhenKnown } from "../../../kit/Toast";
import { notable, regionsNamed, sinceMyMove } from "../news";
import { text } from "../text";
import type { SeatDetails } from "../view.generated";
import { useWorld } from "../world";
import { beatOf, heldBack, useBeats } from "./beats";
import { Course } from "./Course";
import { describeRegion } from "./describe";
import type { Overlay } from "./marks";
import { Names } from "./Names";
import { Claim, Pieces } from "./Pieces";
import { Playback } from "./Playback";
import { stacksIn } from "./stacks";
import { Terrain } from "./Terrain";
import { useCamera } from "./useCamera";

export function WorldMap({ overlay, isPaused }: { overlay: Overlay; isPaused: boolean }) {
  const world = useWorld();
  const { chart, events, me } = world;
  const { marks = {}, path, isAiming } = overlay;
  const terrain = useMemo(() => <Terrain chart={chart} />, [chart]);

  const beats = useBeats(events, isPaused);
  const playing = isPaused ? undefined : beats[0];
  const undone = isPaused ? beats.flatMap(({ changes }) => changes) : heldBack(beats);
  const lands = chart.all.map((land) => ({
    land,
    stacks: stacksIn(land.id, world.region(land.id), undone),
  }));
  const trails = sinceMyMove(events, me?.index)
    .flatMap((event) => beatOf(event) ?? [])
    .filter(({ at }) => !isAiming && at <= (beats[0]?.at ?? Infinity));

  // Large names would cover prices and targets while I choose.
  const inNews = isAiming ? [] : regionsNamed(notable(events).at(-1));
  const others = chart.all.flatMap(({ id }) => (inNews.includes(id) ? [] : id));

  // Stay back until the others' moves have been seen.
  const isWatching = !isAiming && beats.some(({ people }) => !world.people(people).isMine);
  const holder = useRef<HTMLDivElement>(null);
  const camera = useCamera(chart, holder, isWatching ? {} : overlay);
  const press = usePress(overlay);

  return (
    <div class="ge-map" ref={holder}>
      <BoardViewer label={text.map.label} board={chart.box} closest={1.4} camera={camera}>
        {terrain}
        <g aria-hidden="true">
          {lands.map((props) => (
            <Claim key={props.land.id} {...props} />
          ))}
          {chart.all.map(({ id, outline }) => {
            const tone = marks[id]?.tone ?? (isAiming && "faded");
            return tone && <path key={id} class={`ge-mark ${tone}`} d={outline} />;
          })}
          {trails.map(({ at, path, people }) => (
            <Course
              key={at}
              look="trail"
              path={path}
              colour={seatColour(world.people(people).colour)}
            />
          ))}
          {path && (
            <Course
              look="plan"
              path={path}
              colour={overlay.isAttack ? "var(--blood)" : "var(--coin)"}
            />
          )}
          <Names regions={others} marks={marks} />
          {lands.map((props) => (
            <Pieces key={props.land.id} {...props} mark={marks[props.land.id]} />
          ))}
          <Names regions={inNews} marks={marks} inNews />
          {playing && <Playback key={playing.at} beat={playing} />}
        </g>
        {chart.all.map(({ id }) => (
          <Region key={id} id={id} overlay={overlay} onPress={press} />
        ))}
      </BoardViewer>
    </div>
  );
}

/** Chooses a region, or else describes it and says why it cannot be chosen. */
function usePress({ marks, onTap, purpose }: Overlay) {
  const world = useWorld();
  const askForDetails = useAskForDetails<SeatDetails>(world.view);
  return (id: string) => {
    const choice = marks?.[id]?.isFixed ? undefined : marks?.[id];
    const described = (reason = "") => `${describeRegion(world, id)} ${reason}`.trim();
    if (choice && onTap) {
      clearToast();
      onTap(id);
    } else if (choice) toast(described(choice.hint));
    else if (!purpose || !world.me) toast(described());
    else if (world.idle) toast(described(world.idle));
    else {
      const words = askForDetails().then(({ unfit }) => described(reasonFor(unfit?.[purpose], id)));
      toastWhenKnown(words, described());
    }
  };
}

interface RegionProps {
  id: string;
  overlay: Overlay;
  onPress: (id: string) => void;
}

/** The part of a region that takes taps and keys. */
function Region({ id, overlay, onPress }: RegionProps) {
  const world = useWorld();
  const mark = overlay.marks?.[id];
  const description = describeRegion(world, id);
  const isTabStop = overlay.isSettled ? mark?.tone === "chosen" : mark || !overlay.marks;
  return (
    <path
      class="ge-region"
      d={world.land(id).outline}
      role="button"
      tabindex={isTabStop ? 0 : -1}
      aria-label={mark ? `${description} ${mark.hint}` : description}
      aria-pressed={mark && mark.tone === "chosen"}
      onClick={() => onPress(id)}
      onKeyDown={(event) => {
        if (event.key !== "Enter" && event.key !== " ") return;
        event.preventDefault();
        onPress(id);
      }}
    />
  );
}
