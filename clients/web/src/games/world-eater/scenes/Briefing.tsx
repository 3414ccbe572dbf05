import { ActionBar, MainAction, Status } from "../../../kit/Stage";
import { useBattle } from "../battle";
import { Card, UnitCard } from "../parts/Card";
import { text } from "../text";
import { Moment } from "./Moment";

/** Which side I am on, how it wins, and the quest. */
export function Briefing({ onDone }: { onDone: () => void }) {
  const { game, you, quest, mastermind, unit } = useBattle();
  const { needed } = game.race;
  const isMastermind = unit(mastermind.id)?.seat === you?.seat;
  return (
    <Moment
      omen="looming"
      title={isMastermind ? text.briefing.mastermind(mastermind.name) : text.briefing.guard}
    >
      <Status mine>{text.briefing.status}</Status>
      <p>
        {isMastermind
          ? text.briefing.mastermindOrders(needed, game.summoning.turns)
          : text.briefing.guardOrders(mastermind.name, needed)}
      </p>
      <Card face={quest} />
      {isMastermind && <UnitCard id={mastermind.id} />}
      <ActionBar>
        <MainAction onClick={onDone}>{text.briefing.begin}</MainAction>
      </ActionBar>
    </Moment>
  );
}
