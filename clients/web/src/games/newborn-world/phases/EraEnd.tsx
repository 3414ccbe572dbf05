import { useState } from "preact/hooks";
import { Button } from "../../../kit/Button";
import { Confirm } from "../../../kit/Sheet";
import { ActionBar, MainAction, Status } from "../../../kit/Stage";
import { useMyth } from "../myth";
import { Risen } from "../parts/Power";
import { Spread } from "../parts/Spread";
import { text } from "../text";

export function EraEnd() {
  const { game, you, event, lore, offer, act, awaited } = useMyth();
  const [isAsking, setAsking] = useState(false);
  const [goOn, stop] = [offer("go_on"), offer("stop")];
  const wish = you?.game.wants_to_stop ?? null;
  const chapters = game.chronicle.filter((chapter) => lore.event(chapter.event).era === event.era);
  const subject = (
    <section class="nw-page centred">
      <h2>{text.era.title(event.era)}</h2>
      <p>{text.era.rule}</p>
      {wish !== null && <b>{wish ? text.era.choseStop : text.era.choseGoOn}</b>}
    </section>
  );
  return (
    <Spread subject={subject}>
      <Status mine={!!goOn}>{goOn ? text.era.status : text.era.waiting(awaited)}</Status>
      <Risen chapters={chapters} />
      {goOn && stop && (
        <ActionBar>
          <Button onClick={() => setAsking(true)}>{text.era.stop}</Button>
          <MainAction move={{ type: "go_on" }} onClick={() => act(goOn)}>
            {text.era.goOn}
          </MainAction>
        </ActionBar>
      )}
      {stop && isAsking && (
        <Confirm
          title={text.era.stopTitle}
          confirm={text.era.stopConfirm}
          onConfirm={() => act(stop)}
          onClose={() => setAsking(false)}
        >
          <p>{text.era.stopWarning}</p>
        </Confirm>
      )}
    </Spread>
  );
}
