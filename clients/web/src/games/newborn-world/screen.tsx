import "@fontsource/alegreya/latin-500.css";
import "./styles/theme.css";
import "./styles/layout.css";
import "./styles/cards.css";
import "./styles/moments.css";

import type { ComponentType } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { IconButton } from "../../kit/Button";
import { useDraft } from "../../kit/drafts";
import type { IconName } from "../../kit/Icon";
import { WithSheet } from "../../kit/Sheet";
import { isBygone, useShowing } from "../../kit/showing";
import { useReading } from "../../kit/sound/speech";
import { useVoice } from "../../kit/sound/voice";
import { Stage } from "../../kit/Stage";
import { readLore } from "./lore";
import { bookmarkAt, momentsOf, nextMoment, recordOf, seenOf } from "./moments";
import { MythContext, readMyth, type Props } from "./myth";
import { narration } from "./narration";
import { ApexPhase } from "./phases/Apex";
import { Ending } from "./phases/Ending";
import { EraEnd } from "./phases/EraEnd";
import { MomentScreen } from "./phases/MomentScreen";
import { Select } from "./phases/Select";
import { Speak } from "./phases/Speak";
import { Tell, useTellingStep } from "./phases/Tell";
import { Vote } from "./phases/Vote";
import { AgendaButton } from "./sheets/Agenda";
import { Chronicle } from "./sheets/Chronicle";
import { Gods } from "./sheets/Gods";
import { text } from "./text";
import type { PublicView } from "./view.generated";
import { voice } from "./voice";

const PHASES: Record<PublicView["phase"], ComponentType> = {
  select: Select,
  tell: Tell,
  speak: Speak,
  vote: Vote,
  tie: Vote,
  back: ApexPhase,
  pick: ApexPhase,
  embellish: ApexPhase,
  era: EraEnd,
  ending: Ending,
  over: Ending,
};

export default function Screen(props: Props) {
  useVoice(voice, props);
  const lore = useMemo(() => readLore(props.pack), [props.pack]);
  const myth = readMyth(props, lore);
  const { game, you, agenda } = myth;
  const [step] = useTellingStep(myth);
  useReading(narration(myth), props.news);

  const moments = momentsOf(game);
  const showing = useShowing();
  // Whoever follows a link to a finished game has come for its ending.
  const [isLatecomer] = useState(!you && game.phase === "over" && showing.mode !== "replayed");
  const start = bookmarkAt(moments, isLatecomer ? moments.length : 0);
  const [bookmark, setBookmark] = useDraft("bookmark", 0, start);
  const seen = seenOf(moments, bookmark);
  const setSeen = (count: number) => setBookmark(bookmarkAt(moments, count));
  useEffect(() => {
    // So that a moment that was taken back is shown afresh, even if it comes out the same.
    if (seen < bookmark[0]) setSeen(seen);
  });
  const next = nextMoment(moments.length, seen, you !== null);
  const due = showing.mode === "replayed" && you ? moments.at(-1) : moments[next];
  const moment = due && !isBygone(showing, recordOf(due.kind, props.news)) ? due : undefined;

  const Phase = PHASES[game.phase];
  const isRevealed = game.winners.length > 0;
  const past = moment?.kind === "agenda" ? undefined : moment;
  const { era, stage } = lore.event(past?.chapter.event ?? game.event);
  const number = past ? past.index + 1 : game.number;
  const heading =
    isRevealed && !moment ? (
      text.theEnd
    ) : (
      <>
        {text.eraName(era)}{" "}
        <small class="nw-progress">{text.progress(stage, number, 1 + 3 * game.eras)}</small>
      </>
    );
  const phaseScene = game.phase === "tell" ? `tell-${step}` : game.phase;

  return (
    <MythContext.Provider value={myth}>
      <Stage
        theme={moment || isRevealed ? "nw nw-colours nw-night" : "nw nw-colours"}
        scene={moment?.kind ?? phaseScene}
        heading={heading}
        tools={
          <>
            <Tool icon="star" title={text.gods.title} Content={Gods} />
            <Tool icon="book" title={text.chronicle.title} Content={Chronicle} />
          </>
        }
        pinned={
          agenda &&
          game.phase !== "over" &&
          moment?.kind !== "agenda" && <AgendaButton agenda={agenda} />
        }
      >
        {moment ? (
          <MomentScreen key={next} moment={moment} onDone={() => setSeen(next + 1)} />
        ) : (
          <Phase key={game.phase} />
        )}
      </Stage>
    </MythContext.Provider>
  );
}

function Tool({ icon, title, Content }: { icon: IconName; title: string; Content: ComponentType }) {
  return (
    <WithSheet
      title={title}
      opener={(open) => <IconButton icon={icon} label={title} onClick={open} />}
    >
      <Content />
    </WithSheet>
  );
}
