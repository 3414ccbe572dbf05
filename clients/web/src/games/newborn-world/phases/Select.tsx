import { useState } from "preact/hooks";
import { Button } from "../../../kit/Button";
import { useDraft } from "../../../kit/drafts";
import { useBack } from "../../../kit/input/back";
import { useHint } from "../../../kit/learning/hint";
import { Confirm } from "../../../kit/Sheet";
import { ActionBar, MainAction, Status } from "../../../kit/Stage";
import { isComplete, optionsOf, toggled } from "../../../protocol/offers";
import type { Offer } from "../../../protocol/types";
import { CorruptionSigil } from "../art/Sigil";
import { EMPTY_GAPS } from "../gaps";
import { isCorruption } from "../lore";
import { useMyth } from "../myth";
import { Risen } from "../parts/Power";
import { Prospect } from "../parts/Prospect";
import { EventCard, Spread } from "../parts/Spread";
import { CorruptionCard, WordCard, WordChip } from "../parts/WordCard";
import { text } from "../text";

export function Select() {
  const { offer } = useMyth();
  const [give, toss] = [offer("give"), offer("throw")];
  const [wantsToThrow, setThrowing] = useDraft("throwing", give?.prompt ?? 0, false);
  useHint(({ type }) => setThrowing(type === "throw"));
  return (
    <Spread subject={<EventCard gaps={EMPTY_GAPS} />}>
      {toss && wantsToThrow ? (
        <Throwing offer={toss} onKeep={() => setThrowing(false)} />
      ) : give ? (
        <Giving offer={give} onThrow={toss && (() => setThrowing(true))} />
      ) : (
        <Waiting />
      )}
      <Banished />
    </Spread>
  );
}

function useChosenWords(offer: Offer): [string[], (word: string) => void] {
  const chooser = offer.choose.words;
  const [draft, setDraft] = useDraft<string[]>(offer.type, offer.prompt ?? 0, []);
  useHint(({ type, words }) => type === offer.type && setDraft(words as string[]));
  const words = draft.filter((word) => optionsOf(chooser).includes(word));
  return [words, (word) => setDraft(toggled(words, word, chooser?.max))];
}

function Giving({ offer, onThrow }: { offer: Offer; onThrow?: () => void }) {
  const { act, barred } = useMyth();
  const [words, toggle] = useChosenWords(offer);
  return (
    <>
      <Status mine>{text.select.status}</Status>
      <Prospect words={words} />
      <Hand chosen={words} mark="check" onTap={toggle} />
      <ActionBar>
        <Button blocked={barred("throw")} onClick={onThrow}>
          {text.select.throw}
        </Button>
        <MainAction
          blocked={!isComplete(offer, { words }) && text.select.needsTwo}
          move={{ type: "give", words }}
          onClick={() => act(offer, { words })}
        >
          {text.select.give}
        </MainAction>
      </ActionBar>
    </>
  );
}

function Throwing({ offer, onKeep }: { offer: Offer; onKeep: () => void }) {
  const { act, lore } = useMyth();
  const [words, toggle] = useChosenWords(offer);
  const [isAsking, setAsking] = useState(false);
  useBack(onKeep);
  return (
    <>
      <Status mine>{text.select.throwStatus}</Status>
      <p class="nw-prospect nw-cost" aria-live="polite">
        <CorruptionSigil />
        <small>{text.select.cost(words.length)}</small>
      </p>
      <Hand chosen={words} mark="close" onTap={toggle} />
      <ActionBar>
        <Button onClick={onKeep}>{text.back}</Button>
        <MainAction
          blocked={!isComplete(offer, { words }) && text.select.needsOne}
          move={{ type: "throw", words }}
          onClick={() => setAsking(true)}
        >
          {text.select.throwCount(words.length)}
        </MainAction>
      </ActionBar>
      {isAsking && (
        <Confirm
          title={text.select.confirmTitle(words.length)}
          confirm={text.select.confirm}
          onConfirm={() => act(offer, { words })}
          onClose={() => setAsking(false)}
        >
          <p class="nw-chips">
            {words.map((word) => (
              <WordChip key={word} word={lore.word(word)} />
            ))}
          </p>
          <p>
            <b>{text.select.cost(words.length)}</b>
          </p>
          <p>{text.corruption.why}</p>
        </Confirm>
      )}
    </>
  );
}

/** As many as fit beside the event on a television. */
const LATEST_RISEN = 4;

function Waiting() {
  const { game, you, awaited } = useMyth();
  return (
    <>
      <Status>{text.select.waiting(awaited)}</Status>
      {you ? (
        <>
          <Prospect words={you.game.given} />
          <Hand chosen={you.game.given} mark="check" />
        </>
      ) : (
        <>
          <p class="nw-law">{text.select.watching}</p>
          <Risen chapters={game.chronicle.slice(-LATEST_RISEN)} />
        </>
      )}
    </>
  );
}

interface HandProps {
  chosen: readonly string[];
  mark: "check" | "close";
  onTap?: (word: string) => void;
}

function Hand({ chosen, mark, onTap }: HandProps) {
  const { you, lore, idle, barred } = useMyth();
  return (
    <div class="nw-cards nw-hand" role="group" aria-label={text.select.hand}>
      {you?.game.hand.map((card) =>
        isCorruption(card) ? (
          <CorruptionCard key={card} blocked={barred(card)} />
        ) : (
          <WordCard
            key={card}
            word={lore.word(card)}
            mark={chosen.includes(card) && mark}
            blocked={!onTap && idle}
            onClick={() => onTap?.(card)}
          />
        ),
      )}
    </div>
  );
}

/** Words vanish from a hand before its owner looks, so say which. */
function Banished() {
  const latest = useMyth().news.findLast(({ type }) => type === "event" || type === "banished");
  return latest?.type === "banished" ? <small class="soft centred">{latest.text}</small> : null;
}
