import { useDraft } from "../../../kit/drafts";
import { useHint } from "../../../kit/learning/hint";
import { ActionBar, MainAction, Status } from "../../../kit/Stage";
import { EMPTY_GAPS } from "../gaps";
import { useMyth } from "../myth";
import { Pick } from "../parts/Pick";
import { EventCard, Spread } from "../parts/Spread";
import { StoryCard } from "../parts/Story";
import { text } from "../text";

/** The vote, and the first player's choice when it ties. */
export function Vote() {
  const myth = useMyth();
  const { game, you, act, name, awaited, idle, barred } = myth;
  const isTie = game.phase === "tie";
  const offer = myth.offer(isTie ? "break_tie" : "vote");
  const [draft, choose] = useDraft<number | null>("teller", offer?.prompt ?? 0, null);
  useHint((hint) => choose(Number(hint.teller)));
  const teller = offer ? draft : (you?.game.ballot ?? null);
  const chosen = game.stories.find((story) => teller !== null && story.teller === teller);

  const mine = isTie ? text.vote.tieStatus : text.vote.status;
  const waiting = isTie ? text.vote.tieWaiting(name(game.first)) : text.vote.waiting(awaited);
  // Mine goes last: I have read it, and cannot vote for it.
  const stories = [...game.stories].sort(
    (a, b) => Number(a.teller === you?.seat) - Number(b.teller === you?.seat),
  );

  return (
    <Spread subject={<EventCard gaps={chosen?.words ?? EMPTY_GAPS} />} crowded>
      <Status mine={!!offer}>{offer ? mine : waiting}</Status>
      <ul class="stack" aria-label={text.story.soFar}>
        {stories.map((story) => (
          <StoryCard
            key={story.teller}
            story={story}
            note={!offer && story === chosen && text.vote.cast}
          >
            {you && (
              <Pick
                label={text.vote.choose(name(story.teller))}
                chosen={story === chosen}
                isIdle={!offer}
                blocked={offer ? barred(`story.${story.teller}`) : idle}
                onClick={() => choose(story.teller)}
              />
            )}
          </StoryCard>
        ))}
      </ul>
      {offer && (
        <ActionBar>
          <MainAction
            blocked={!chosen && text.vote.needsOne}
            move={{ teller: teller ?? undefined }}
            onClick={() => act(offer, { teller: teller ?? undefined })}
          >
            {isTie ? text.vote.tieSend : text.vote.send(chosen && name(chosen.teller))}
          </MainAction>
        </ActionBar>
      )}
    </Spread>
  );
}
