import { Button, IconButton } from "../../../kit/Button";
import { useDraft } from "../../../kit/drafts";
import { TextArea } from "../../../kit/fields";
import { useBack } from "../../../kit/input/back";
import { useHint } from "../../../kit/learning/hint";
import { ActionBar, MainAction, Status } from "../../../kit/Stage";
import type { Offer } from "../../../protocol/types";
import { afterTap, EMPTY_GAPS, fitted, whyClosed, wordsIn, type Gaps } from "../gaps";
import { useMyth, type Myth } from "../myth";
import { Omen } from "../parts/Power";
import { Prospect } from "../parts/Prospect";
import { EventCard, Spread } from "../parts/Spread";
import { StoriesSoFar } from "../parts/Story";
import { WordCard } from "../parts/WordCard";
import { text } from "../text";
import { useWriting } from "../useWriting";

export type Step = "read" | "place" | "write";

/** An undo can bring another pool to the same event. */
const poolStamp = ({ pool }: Myth["game"]) => pool.toSorted().join();

/** Which step of telling I am at. A player whose turn is still to come may prepare ahead. */
export function useTellingStep({ game, you, offer }: Myth): [Step, (step: Step) => void] {
  const [step, setStep] = useDraft<Step>("step", poolStamp(game), "read");
  const isMyTurn = !!(offer("tell") ?? offer("place"));
  if (!isYetToTell(game, you)) return ["read", setStep];
  return [isMyTurn && step === "read" ? "place" : step, setStep];
}

function isYetToTell(game: Myth["game"], you: Myth["you"]): boolean {
  const done = [...game.silent, ...game.stories.map(({ teller }) => teller)];
  return you !== null && !done.includes(you.seat);
}

export function Tell() {
  const myth = useMyth();
  const { game, you, awaited } = myth;
  const offer = myth.offer("tell") ?? myth.offer("place");
  const [gaps, setGaps] = useDraft("gaps", poolStamp(game), EMPTY_GAPS);
  const [step, setStep] = useTellingStep(myth);
  useHint(({ first, second }) => {
    setGaps([String(first), String(second)]);
    setStep(step === "write" ? step : "place");
  });
  const parts = { offer, gaps, setStep };
  const mine = step === "write" ? text.tell.writeStatus : text.tell.status;
  const shown = step === "read" ? (game.stories.at(-1)?.words ?? EMPTY_GAPS) : gaps;
  return (
    <Spread
      subject={<EventCard gaps={shown} />}
      crowded={step !== "read" || game.stories.length > 0}
    >
      <Status mine={!!offer}>{offer ? mine : text.tell.waiting(awaited[0] ?? "")}</Status>
      {step === "place" && <Placing {...parts} setGaps={setGaps} />}
      {step === "write" && <Writing {...parts} />}
      <StoriesSoFar />
      {step === "read" && (
        <Pool
          gaps={EMPTY_GAPS}
          blocked={() => !isYetToTell(game, you) && (you ? myth.idle : text.tell.onlyTellers)}
          onTap={(word) => {
            setGaps(afterTap(EMPTY_GAPS, word));
            setStep("place");
          }}
        />
      )}
      {step === "read" && isYetToTell(game, you) && (
        <ActionBar>
          <Button onClick={() => setStep("place")}>{text.tell.prepare}</Button>
        </ActionBar>
      )}
    </Spread>
  );
}

function whyUnready({ game }: Myth, gaps: Gaps): string | undefined {
  return gaps.includes(null) ? text.tell.needsTwo : whyClosed(game, gaps);
}

const asFields = ([first, second]: Gaps) => ({ first: first ?? "", second: second ?? "" });

interface StepProps {
  offer: Offer | undefined;
  gaps: Gaps;
  setStep: (step: Step) => void;
}

function Placing({ offer, gaps, setGaps, setStep }: StepProps & { setGaps: (gaps: Gaps) => void }) {
  const myth = useMyth();
  const words = wordsIn(gaps);
  const isAbstract = (word: string) => myth.lore.word(word).abstract === true;
  const unready = whyUnready(myth, gaps);
  return (
    <>
      <div class="row">
        <Prospect words={words} />
        {words.length === 2 && (
          <IconButton
            icon="swap"
            label={text.tell.swap}
            onClick={() => setGaps([gaps[1], gaps[0]])}
          />
        )}
      </div>
      {words.length === 2 && unready && <p class="error">{unready}</p>}
      <Pool
        gaps={gaps}
        blocked={(word) => !gaps.includes(word) && whyClosed(myth.game, afterTap(gaps, word))}
        onTap={(word) => setGaps(fitted(afterTap(gaps, word), myth.event.solid ?? [], isAbstract))}
      />
      <ActionBar>
        {!offer && <Button onClick={() => setStep("read")}>{text.back}</Button>}
        {myth.game.spoken ? (
          <MainAction
            blocked={unready ?? (!offer && myth.idle)}
            move={asFields(gaps)}
            onClick={() => offer && myth.act(offer, asFields(gaps))}
          >
            {offer ? text.tell.place : text.tell.wait}
          </MainAction>
        ) : (
          <MainAction blocked={unready} move={asFields(gaps)} onClick={() => setStep("write")}>
            {text.tell.write}
          </MainAction>
        )}
      </ActionBar>
    </>
  );
}

function Writing({ offer, gaps, setStep }: StepProps) {
  const myth = useMyth();
  const { written, problem, field } = useWriting("story", offer?.choose.story);
  useBack(() => setStep("place"));
  const unready = whyUnready(myth, gaps);
  return (
    <>
      {unready && <p class="error">{unready}</p>}
      <TextArea
        label={myth.event.question}
        placeholder={text.tell.placeholder}
        autoFocus
        {...field}
      />
      {!gaps.includes(null) && (
        <div class="nw-prospect hide-while-typing">
          <Omen words={wordsIn(gaps)} />
        </div>
      )}
      <ActionBar>
        <Button onClick={() => setStep("place")}>{text.tell.changeWords}</Button>
        <MainAction
          blocked={unready ?? (offer ? problem : myth.idle)}
          move={asFields(gaps)}
          onClick={() => offer && myth.act(offer, { ...asFields(gaps), story: written })}
        >
          {offer ? text.tell.send : text.tell.wait}
        </MainAction>
      </ActionBar>
    </>
  );
}

interface PoolProps {
  gaps: Gaps;
  blocked: (word: string) => string | false | undefined;
  onTap: (word: string) => void;
}

function Pool({ gaps, blocked, onTap }: PoolProps) {
  const { game, lore } = useMyth();
  return (
    <div class="nw-cards nw-pool" role="group" aria-label={text.tell.pool}>
      {game.pool.map((word) => (
        <WordCard
          key={word}
          word={lore.word(word)}
          mark={gaps.includes(word) && gaps.indexOf(word) + 1}
          blocked={blocked(word)}
          onClick={() => onTap(word)}
        />
      ))}
    </div>
  );
}
