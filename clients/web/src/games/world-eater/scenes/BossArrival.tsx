import { usePassing } from "../../../kit/showing";
import { ActionBar, MainAction, Status } from "../../../kit/Stage";
import { useBattle } from "../battle";
import { useOutlook } from "../parts/Race";
import { text } from "../text";
import { Moment } from "./Moment";

export function BossArrival({ onDone }: { onDone: () => void }) {
  const { news, you, game, planet } = useBattle();
  const { terrain, text: penalty } = planet(game.boss.planet);
  const changes = [
    ...text.boss.changes,
    text.boss.terrain(text.terrains[terrain], penalty),
    ...useOutlook(),
  ];
  usePassing(onDone);
  return (
    <Moment omen="looming" title={text.boss.title}>
      <Status mine={!!you}>{text.boss.status}</Status>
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
