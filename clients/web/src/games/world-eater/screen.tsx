import "@fontsource/alegreya-sans/latin-800-italic.css";
import "./styles/colours.css";
import "./styles/art.css";
import "./styles/theme.css";
import "./styles/layout.css";
import "./styles/board.css";
import "./styles/cards.css";

import type { ComponentChildren } from "preact";
import { Button, Tappable } from "../../kit/Button";
import { useAskForDetails } from "../../kit/details";
import { useDraft } from "../../kit/drafts";
import type { Act } from "../../kit/game";
import { isBygone, useShowing } from "../../kit/showing";
import { useVoice } from "../../kit/sound/voice";
import { Stage } from "../../kit/Stage";
import { Sign } from "./art/Sign";
import { BattleContext, readBattle, useBattle, type Props } from "./battle";
import { recentOf } from "./happenings";
import { Explained } from "./parts/Explained";
import { RaceButton } from "./parts/Race";
import { BossArrival } from "./scenes/BossArrival";
import { Briefing } from "./scenes/Briefing";
import { Ending, verdictOf } from "./scenes/Ending";
import { Field } from "./scenes/Field";
import { Pick } from "./scenes/Pick";
import { PlanetDetails } from "./sheets/Details";
import { text } from "./text";
import { useFieldPlan } from "./useFieldPlan";
import type { SeatDetails } from "./view.generated";
import { voice } from "./voice";

export default function Screen(props: Props) {
  useVoice(voice, props);
  const [movedAt, setMovedAt] = useDraft("moved-at", 0, 0);
  const askForDetails = useAskForDetails<SeatDetails>(props.view);
  const act: Act = (offer, values) => {
    setMovedAt(props.news.at(-1)?.seq ?? 0);
    return props.act(offer, values);
  };
  return (
    <BattleContext.Provider value={readBattle(props, act, askForDetails)}>
      <Scenes movedAt={movedAt} />
    </BattleContext.Provider>
  );
}

function Scenes({ movedAt }: { movedAt: number }) {
  const battle = useBattle();
  const { game, you, quest, news } = battle;
  const field = useFieldPlan(battle, movedAt);
  const [isBriefed, setBriefed] = useDraft("briefed", 0, false);
  const recordOf = (moment: string) => news.findLast(({ type }) => type === moment)?.seq;
  // After an undo the boss stage may begin again, in another record.
  const [hasMetBoss, setMetBoss] = useDraft("met-boss", recordOf("boss") ?? 0, false);
  const [isOnField, setOnField] = useDraft("on-field", 0, false);
  const isOver = game.phase === "over";
  const showing = useShowing();
  const isOn = (moment: string) => !isBygone(showing, recordOf(moment));

  const stage = (scene: string, content: ComponentChildren, theme = "we-night") => (
    <Stage
      theme={`we we-colours ${theme}`}
      scene={scene}
      heading={quest.name}
      tools={game.round > 1 && <RaceButton />}
    >
      {content}
    </Stage>
  );
  if (isOver && !isOnField) return stage("ending", <Ending onField={() => setOnField(true)} />);
  if (you && !isBriefed && game.round <= 1 && !isOver && isOn("quest"))
    return stage("briefing", <Briefing onDone={() => setBriefed(true)} />);
  if (game.phase === "pick") return stage("pick", <Pick />, "");
  if (game.boss.began === game.round - 1 && !hasMetBoss && !isOver && isOn("boss"))
    return stage("boss", <BossArrival onDone={() => setMetBoss(true)} />);

  const result = <Button onClick={() => setOnField(false)}>{text.ending.back}</Button>;
  const plan = isOver ? { ...field.plan, status: verdictOf(battle), actions: result } : field.plan;
  return (
    <Stage
      theme="we we-colours we-playing"
      scene={plan.scene}
      heading={<Whereabouts planet={plan.course ? undefined : field.planet} />}
      tools={
        <>
          <RaceButton />
          <Tappable
            class="icon-button we-map-button"
            aria-label={text.map.title}
            title={text.map.title}
            aria-pressed={field.isMapOpen}
            onClick={field.toggleMap}
          >
            <Sign name="map" />
          </Tappable>
        </>
      }
    >
      <Field
        field={{ ...field, plan }}
        recent={recentOf(news, showing.mode === "played" ? movedAt : undefined)}
      />
    </Stage>
  );
}

/** The planet in view, or the quest if the star map is, and the round. */
function Whereabouts({ planet: id }: { planet: string | undefined }) {
  const { game, planet, quest } = useBattle();
  const shown = planet(id ?? game.guard_planet);
  const round = text.round(game.round, game.boss.began !== null);
  return (
    <Explained class="we-whereabouts" title={shown.name} details={<PlanetDetails id={shown.id} />}>
      <span>{id ? shown.name : quest.name}</span>{" "}
      <small>{id ? `${text.terrains[shown.terrain]} · ${round}` : round}</small>
    </Explained>
  );
}
