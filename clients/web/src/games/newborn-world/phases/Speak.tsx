import { TextArea } from "../../../kit/fields";
import { ActionBar, MainAction, Status } from "../../../kit/Stage";
import type { Offer } from "../../../protocol/types";
import { EMPTY_GAPS } from "../gaps";
import { useMyth } from "../myth";
import { EventCard, Spread } from "../parts/Spread";
import { StoriesSoFar } from "../parts/Story";
import { text } from "../text";
import { useWriting } from "../useWriting";

export function Speak() {
  const { game, offer, awaited } = useMyth();
  const tell = offer("tell");
  return (
    <Spread subject={<EventCard gaps={game.stories.at(-1)?.words ?? EMPTY_GAPS} />} crowded>
      <Status mine={!!tell}>
        {tell ? text.speak.status : text.speak.listening(awaited[0] ?? "")}
      </Status>
      {tell ? <Speaking offer={tell} /> : <StoriesSoFar />}
    </Spread>
  );
}

function Speaking({ offer }: { offer: Offer }) {
  const { event, lore, act } = useMyth();
  const { written, problem, field } = useWriting("story", offer.choose.story);
  return (
    <>
      <p class="nw-law hide-while-typing" lang={lore.language}>
        {event.question}
      </p>
      <TextArea label={text.speak.line} {...field} />
      <ActionBar>
        <MainAction
          blocked={problem}
          move={{ type: "tell" }}
          onClick={() => act(offer, { story: written })}
        >
          {text.speak.done}
        </MainAction>
      </ActionBar>
    </>
  );
}
