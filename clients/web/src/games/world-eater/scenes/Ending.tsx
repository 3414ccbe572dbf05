import { Button } from "../../../kit/Button";
import { ActionBar, Status } from "../../../kit/Stage";
import type { Omen } from "../art/Vista";
import { useBattle, type Battle } from "../battle";
import { Roster } from "../parts/Roster";
import { text } from "../text";
import { Moment } from "./Moment";

type Outcome = keyof typeof text.ending.titles;

const OMENS: Record<Outcome, Omen> = {
  mastermind_slain: "banished",
  guard_slain: "devouring",
  summoned: "devouring",
  draw: "looming",
};

function resultOf({ table }: Battle) {
  return table.result as { winners: number[]; ending: Outcome };
}

export function verdictOf(battle: Battle): string {
  const { winners } = resultOf(battle);
  const hasWon = battle.you && winners.includes(battle.you.seat);
  return hasWon ? text.ending.won : text.ending.winners(winners.map(battle.player));
}

export function Ending({ onField }: { onField: () => void }) {
  const battle = useBattle();
  const { game, mastermind, news, player } = battle;
  const { ending, winners } = resultOf(battle);
  const lastBlow = news.findLast(({ impacts }) => impacts?.some(({ lethal }) => lethal));
  return (
    <Moment omen={OMENS[ending]} title={text.ending.titles[ending]}>
      <Status>{verdictOf(battle)}</Status>
      <p>
        <b>{text.ending.winners(winners.map(player))}.</b>{" "}
        {text.ending.reasons[ending](mastermind.name, game.round)}
      </p>
      {ending.endsWith("slain") && lastBlow && <p class="soft">{lastBlow.text}</p>}
      <Roster />
      <ActionBar>
        <Button onClick={onField}>{text.ending.field}</Button>
      </ActionBar>
    </Moment>
  );
}
