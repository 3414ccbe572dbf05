import "./styles/theme.css";
import "./styles/layout.css";
import "./styles/map.css";
import "./styles/cards.css";
import "./styles/card-rows.css";
import "./styles/orders.css";
import "./styles/scenes.css";
import "./styles/sheets.css";

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Tappable } from "../../kit/Button";
import { useDraft } from "../../kit/drafts";
import { useHint } from "../../kit/learning/hint";
import { useUnread } from "../../kit/learning/lessons";
import { useHasActions, useShowing } from "../../kit/showing";
import { useVoice } from "../../kit/sound/voice";
import { ActionBar, Stage, Status } from "../../kit/Stage";
import { Motif } from "./art/Motif";
import { choiceFor } from "./learning/hints";
import { surveyTurn } from "./learning/survey";
import { WorldMap } from "./map/WorldMap";
import { nextMoment } from "./moments";
import { before } from "./news";
import { Hand } from "./parts/Hand";
import { Heading } from "./parts/Heading";
import { Latest } from "./parts/Latest";
import { MyObjective, Peoples, Purse } from "./parts/Peoples";
import { Draft } from "./scenes/Draft";
import { DraftReplay } from "./scenes/DraftReplay";
import { Final } from "./scenes/Final";
import { Keep } from "./scenes/Keep";
import { MomentScene } from "./scenes/MomentScene";
import { text } from "./text";
import type { Choice } from "./turns/turn";
import { turnFor } from "./turns/turnFor";
import { readWorld, WorldContext, type Props, type World } from "./world";
import { voice } from "./voice";

/** What takes the map's place on a small screen, and stands beside it on a large one. */
function usePanel({ game, me, events }: World): [scene: string, content: JSX.Element] | [] {
  const [seen, setSeen] = useDraft("moment", 0, 0);
  const showing = useShowing();
  // A replay shows only the moments of the record that it stands at.
  const bygone = showing.mode === "replayed" ? before(showing.seq) : 0;
  const moment = nextMoment(events, Math.max(seen, bygone));
  if (moment && (showing.mode === "played" || !game.final)) {
    const scene = moment.type === "age" ? "dawn" : "reveal";
    return [
      scene,
      <MomentScene key={moment.at} moment={moment} onDone={() => setSeen(moment.at)} />,
    ];
  }
  if (game.final) return ["final", <Final />];
  if (me && game.asking === "keep") return ["keep", <Keep />];
  if (showing.mode === "replayed" && game.asking === "pick") return ["draft", <DraftReplay />];
  if (me && game.asking === "pick") return ["draft", <Draft />];
  return [];
}

export default function Screen(props: Props) {
  useVoice(voice, props);
  const world = readWorld(props);
  const [choice, choose] = useDraft<Choice>("choice", world.prompt, {});
  useHint((action) => choose(choiceFor(action)));
  const survey = surveyTurn(world, useUnread());
  const turn = survey ?? turnFor(world, choice, choose);
  const due = usePanel(world);
  const [scene = turn.scene, panel] = survey ? [] : due;
  const [peekedIn, setPeekedIn] = useState("");
  const place = [scene, world.prompt].join();
  const isPeeking = peekedIn === place;
  const hasActions = useHasActions();
  const canPeek = ["keep", "draft", "final"].includes(scene);
  const backdrop = ["keep", "draft"].includes(scene) ? { purpose: "open" } : {};

  return (
    <WorldContext.Provider value={world}>
      <Stage
        theme="ge ge-colours"
        scene={scene}
        heading={<Heading />}
        tools={<MyObjective />}
        pinned={
          <>
            {hasActions && !survey && !["keep", "final"].includes(scene) && <Purse />}
            {canPeek && (
              <Tappable
                class="ge-peek"
                aria-pressed={isPeeking}
                onClick={() => setPeekedIn(isPeeking ? "" : place)}
              >
                <Motif name="map" />
                {text.map.peek}
              </Tappable>
            )}
          </>
        }
      >
        <div class={`ge-table ${panel ? "with-panel" : ""} ${isPeeking ? "peeking" : ""}`}>
          {scene !== "final" && <Peoples />}
          {!panel && <Latest />}
          <WorldMap overlay={panel ? backdrop : turn} isPaused={scene === "reveal"} />
          {panel ? (
            <div key={scene} class="ge-panel" tabIndex={0}>
              {panel}
            </div>
          ) : (
            <div class="ge-dock">
              <Status mine={world.prompt > 0}>{turn.status}</Status>
              {turn.dock ?? <Hand onAim={(card) => choose({ doing: "aim", card })} />}
              <ActionBar key={scene}>{turn.actions}</ActionBar>
            </div>
          )}
        </div>
      </Stage>
    </WorldContext.Provider>
  );
}
