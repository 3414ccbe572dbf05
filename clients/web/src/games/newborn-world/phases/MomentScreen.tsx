import { usePassing } from "../../../kit/showing";
import { ActionBar, MainAction, Status } from "../../../kit/Stage";
import { arrivalIn } from "../arrivals";
import { isGod } from "../lore";
import type { Moment } from "../moments";
import { useMyth } from "../myth";
import { Changes, TrueStory } from "../parts/Chapter";
import { Hero } from "../parts/Hero";
import { WordChip } from "../parts/WordCard";
import { AgendaGods } from "../sheets/Agenda";
import { text } from "../text";
import type { ChapterView } from "../view.generated";

/** Long enough for a room to read the story again. */
const READING_MS = 8000;

export function MomentScreen({ moment, onDone }: { moment: Moment; onDone: () => void }) {
  usePassing(onDone, READING_MS);
  return (
    <>
      {moment.kind === "agenda" && <AgendaDealt />}
      {moment.kind === "ascent" && <Ascent chapter={moment.chapter} index={moment.index} />}
      {moment.kind === "outcome" && <Outcome chapter={moment.chapter} />}
      <ActionBar>
        <MainAction onClick={onDone}>
          {moment.kind === "agenda" ? text.agenda.begin : text.continue}
        </MainAction>
      </ActionBar>
    </>
  );
}

function AgendaDealt() {
  const { agenda } = useMyth();
  if (!agenda) return null;
  return (
    <Hero proclamation={<h2>{agenda.name}</h2>}>
      <Status mine>{text.agenda.status}</Status>
      <AgendaGods agenda={agenda} />
    </Hero>
  );
}

function Ascent({ chapter, index }: { chapter: ChapterView; index: number }) {
  const { game, lore, you, agenda, name, isMine, hasRisen, titleOf } = useMyth();
  const power = lore.powerOf(chapter);
  const { teller, words } = chapter.story;
  const isRepeat = game.chronicle.slice(0, index).some(({ god }) => god === power.id);
  const told = teller === you?.seat ? text.ascent.yourStatus : text.ascent.status(name(teller));
  const proclamation = (
    <>
      <p class="nw-chips">
        {words.map((word) => (
          <WordChip key={word} word={lore.word(word)} />
        ))}
      </p>
      <h2>{power.name}</h2>
      <p class="nw-kicker">
        {isGod(power) ? text.ascent.ascendant(titleOf(power)) : titleOf(power)}
      </p>
      <p class="nw-prose">{arrivalIn(lore, game.chronicle, index)}</p>
      {agenda && isMine(power.id) && (
        <p class="nw-triumph">
          {isRepeat
            ? text.ascent.again
            : text.ascent.yours(agenda.gods.filter(hasRisen).length, agenda.gods.length)}
        </p>
      )}
    </>
  );
  return (
    <Hero power={power} proclamation={proclamation}>
      <Status>{teller === null ? text.ascent.untoldStatus : told}</Status>
      <article class="nw-page stack">
        <TrueStory chapter={chapter} />
      </article>
    </Hero>
  );
}

function Outcome({ chapter }: { chapter: ChapterView }) {
  const power = useMyth().lore.powerOf(chapter);
  return (
    <Hero power={power} proclamation={<h2>{power.name}</h2>}>
      <Status>{text.ascent.outcomeStatus}</Status>
      <Changes chapter={chapter} />
    </Hero>
  );
}
