import { useEffect, useRef } from "preact/hooks";
import { ActionBar, MainAction, Status } from "../../../kit/Stage";
import { useBattle } from "../battle";
import { useOutlook } from "../parts/Race";
import { text } from "../text";
import { Moment } from "./Moment";

const SPECTATORS_MS = 6000;

export function BossArrival({ onDone }: { onDone: () => void }) {
  const { news, you, game, planet } = useBattle();
  const { terrain, text: penalty } = planet(game.boss.planet);
  const changes = [...text.boss.changes, `${text.terrains[terrain]}: ${penalty}`, ...useOutlook()];
  const isWatching = !you;
  const done = useRef(onDone);
  // Nobody taps a television.
  useEffect(() => {
    const timer = isWatching ? setTimeout(done.current, SPECTATORS_MS) : undefined;
    return () => clearTimeout(timer);
  }, [isWatching]);
  return (
    <Moment omen="looming" title={text.boss.title}>
      <Status mine={!isWatching}>{text.boss.status}</Status>
      <p>{news.findLast(({ type }) => type === "boss")?.text}</p>
      <ul class="we-changes">
        {changes.map((change) => (
          <li key={change}>{change}</li>
        ))}
      </ul>
      <ActionBar>
        <MainAction onClick={onDone}>{text.boss.begin}</MainAction>
      </ActionBar>
    </Moment>
  );
}
