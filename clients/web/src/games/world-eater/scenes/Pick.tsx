import { useDraft } from "../../../kit/drafts";
import { Icon } from "../../../kit/Icon";
import { useHint } from "../../../kit/learning/hint";
import { SeatName } from "../../../kit/Seat";
import { ActionBar, MainAction, Status } from "../../../kit/Stage";
import { toggled } from "../../../protocol/offers";
import { Vista } from "../art/Vista";
import { useBattle } from "../battle";
import { UnitChoice } from "../parts/UnitChoice";
import { text } from "../text";

export function Pick() {
  const { game, table, faces, offer, send, awaited, player, idle } = useBattle();
  const pick = offer("pick");
  const count = pick?.choose.cards?.max ?? 0;
  const [chosen, setChosen] = useDraft<string[]>("protagonists", pick?.prompt ?? 0, []);
  useHint(({ cards }) => setChosen(cards as string[]));
  const missing = count - chosen.length;
  const protagonists = Object.values(faces.units).filter(({ rank }) => rank === "protagonist");
  return (
    <div class="we-pick">
      <Status mine={!!pick}>{pick ? text.pick.status(count) : text.pick.waiting(awaited)}</Status>
      <Vista omen="looming" />
      <div class="we-choices" role="group" aria-label={text.pick.group}>
        {protagonists.map((face) => {
          const owner = game.protagonists.find(({ unit }) => unit === face.id)?.seat;
          const isChosen = chosen.includes(face.id);
          return (
            <UnitChoice
              key={face.id}
              face={face}
              aria-pressed={isChosen}
              blocked={
                owner === undefined
                  ? !pick && (idle ?? text.pick.watching)
                  : text.pick.taken(player(owner))
              }
              onClick={() => setChosen(toggled(chosen, face.id, count))}
            >
              {owner !== undefined && <SeatName seat={table.seats[owner]} />}
              {isChosen && <Icon name="check" />}
            </UnitChoice>
          );
        })}
      </div>
      {pick && (
        <ActionBar>
          <MainAction
            blocked={missing > 0 && text.pick.more(missing)}
            move={{ cards: chosen }}
            onClick={() => send("pick", { cards: chosen })}
          >
            {missing > 0 ? text.pick.more(missing) : text.pick.confirm(count)}
          </MainAction>
        </ActionBar>
      )}
    </div>
  );
}
