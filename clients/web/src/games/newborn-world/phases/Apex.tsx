import { useDraft } from "../../../kit/drafts";
import { TextArea } from "../../../kit/fields";
import { useHint } from "../../../kit/learning/hint";
import { SeatName } from "../../../kit/Seat";
import { ActionBar, MainAction, Status } from "../../../kit/Stage";
import { toggled } from "../../../protocol/offers";
import { Medallion } from "../art/Medallion";
import type { Apex } from "../lore";
import { useMyth } from "../myth";
import { Changes } from "../parts/Chapter";
import { Pick } from "../parts/Pick";
import { PowerButton } from "../parts/Power";
import { Spread } from "../parts/Spread";
import { text } from "../text";
import { useWriting } from "../useWriting";
import type { ChapterView } from "../view.generated";

export function ApexPhase() {
  const { game, lore, titleOf } = useMyth();
  const chapter = game.chronicle.at(-1);
  if (!chapter?.apex) return null;
  const apex = lore.apex(chapter.apex);
  const subject = (
    <div class="nw-page hide-while-typing">
      <PowerButton power={apex} look="large">
        <Medallion power={apex} lit />
        <span class="grow">
          <b>{apex.name}</b>
          <small class="soft">{titleOf(apex)}</small>
        </span>
      </PowerButton>
      {game.phase === "back" && <p class="nw-apex-note">{text.apex.what(apex.element)}</p>}
    </div>
  );
  return (
    <Spread subject={subject} crowded>
      {game.phase === "embellish" ? <Embellishing chapter={chapter} /> : <Deciding apex={apex} />}
    </Spread>
  );
}

/** Backing any number of changes, or the first player's pick of one. */
function Deciding({ apex }: { apex: Apex }) {
  const myth = useMyth();
  const { game, table, you, act, name, awaited, idle, barred } = myth;
  const isPick = game.phase === "pick";
  const offer = myth.offer(isPick ? "pick" : "back");
  const [chosen, choose] = useDraft<string[]>("changes", offer?.prompt ?? 0, []);
  useHint(({ changes, change }) => choose([changes ?? change].flat().map(String)));
  const mine = isPick ? text.apex.pickStatus : text.apex.backStatus;
  const waiting = isPick ? text.apex.pickWaiting(name(game.first)) : text.apex.waiting(awaited);
  return (
    <>
      <Status mine={!!offer}>{offer ? mine : waiting}</Status>
      <small class="soft">{isPick ? text.apex.pickRule : text.apex.rule}</small>
      <ul class="stack">
        {apex.changes.map(({ id, text: change }) => {
          const backers = game.backing.filter(({ changes }) => changes.includes(id));
          return (
            <li key={id} class="nw-story nw-change">
              <p class="nw-prose">{change}</p>
              {backers.length > 0 && (
                <small class="nw-chips">
                  <span class="soft">{text.apex.backedBy}</span>
                  {backers.map(({ seat }) => (
                    <SeatName key={seat} seat={table.seats[seat]} />
                  ))}
                </small>
              )}
              {you && (
                <Pick
                  label={change}
                  chosen={
                    offer ? chosen.includes(id) : backers.some(({ seat }) => seat === you.seat)
                  }
                  isIdle={!offer}
                  blocked={offer ? barred(id) : idle}
                  onClick={() => choose(toggled(chosen, id, isPick ? 1 : Infinity))}
                />
              )}
            </li>
          );
        })}
      </ul>
      {offer && (
        <ActionBar>
          <MainAction
            blocked={chosen.length === 0 && text.apex.needsOne}
            move={isPick ? { change: chosen[0] } : { changes: chosen }}
            onClick={() => act(offer, { changes: chosen, change: chosen[0] })}
          >
            {isPick ? text.apex.pick : text.apex.back(chosen.length)}
          </MainAction>
        </ActionBar>
      )}
    </>
  );
}

function Embellishing({ chapter }: { chapter: ChapterView }) {
  const myth = useMyth();
  const offer = myth.offer("embellish");
  const { written, problem, field } = useWriting("embellishment", offer?.choose.text);
  return (
    <>
      <Status mine={!!offer}>
        {offer ? text.apex.embellishStatus : text.apex.embellishWaiting(myth.name(myth.game.first))}
      </Status>
      <Changes chapter={chapter} />
      {offer && (
        <>
          <TextArea label={text.apex.embellishLabel} {...field} />
          <ActionBar>
            <MainAction
              blocked={problem}
              move={{ type: "embellish" }}
              onClick={() => myth.act(offer, { text: written })}
            >
              {written ? text.apex.embellish : text.apex.leave}
            </MainAction>
          </ActionBar>
        </>
      )}
    </>
  );
}
