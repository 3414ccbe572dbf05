import { signal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { Icon } from "../kit/Icon";
import { command, snapshot } from "./server";
import type { Snapshot } from "./shapes.generated";
import { text } from "./text";

/** Where the slider is wanted, until the server is there. */
const wanted = signal<number | undefined>(undefined);
const botsPlay = signal(false);

/** One request at a time, so that a drag ends where it was let go. */
async function goTo(at: number): Promise<void> {
  const isGoing = wanted.value !== undefined;
  [wanted.value, botsPlay.value] = [at, false];
  if (isGoing) return;
  for (let sent; sent !== wanted.value;) {
    sent = wanted.value;
    await command("slider", { at: sent });
  }
  wanted.value = undefined;
}

async function playOn(): Promise<void> {
  const mayGoOn = () => {
    const { at, held, shown, problems = [] } = snapshot.value ?? {};
    return botsPlay.value && shown?.steps.length && !(problems.length && at === held);
  };
  botsPlay.value = true;
  while ((await command("bot", {})) && mayGoOn());
  botsPlay.value = false;
}

export function Transport({ now }: { now: Snapshot }) {
  const { held, moves, shown } = now;
  const at = wanted.value ?? now.at;
  const isOver = !shown?.steps.length;
  return (
    <div class="dev-bar dev-transport">
      <button aria-label={text.log.back} disabled={at === 0} onClick={() => void goTo(at - 1)}>
        <Icon name="stepBack" />
      </button>
      <input
        class="grow"
        type="range"
        aria-label={text.log.slider}
        max={held}
        value={at}
        onInput={({ currentTarget }) => void goTo(currentTarget.valueAsNumber)}
      />
      <button aria-label={text.log.forward} disabled={at >= held} onClick={() => void goTo(at + 1)}>
        <Icon name="stepForward" />
      </button>
      <span class="dev-place">{text.log.place(at, moves.length)}</span>
      <button disabled={isOver} onClick={() => void command("bot", {})}>
        {text.log.bot}
      </button>
      {botsPlay.value ? (
        <button onClick={() => (botsPlay.value = false)}>{text.log.stop}</button>
      ) : (
        <button disabled={isOver} onClick={() => void playOn()}>
          {text.log.playOut}
        </button>
      )}
    </div>
  );
}

export function Log({ now: { at, held, moves, deal, shown } }: { now: Snapshot }) {
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => {
    list.current?.children[at]?.scrollIntoView({ block: "nearest" });
  }, [at]);
  return (
    <section class="dev-log" aria-label={text.log.title}>
      <h2>{text.log.title}</h2>
      <ol ref={list}>
        {[undefined, ...moves].map((move, number) => (
          <li key={number}>
            <button
              aria-current={number === at}
              disabled={number > held}
              title={move && JSON.stringify(move.action)}
              onClick={() => void goTo(number)}
            >
              <span class="soft">{number}</span>
              {move && <b>{text.screens.seat(move.seat)}</b>}
              <span>{move ? move.text : deal && text.log.deal(deal.seed)}</span>
            </button>
          </li>
        ))}
      </ol>
      {shown && at < moves.length && <p class="soft">{text.log.replaces(moves.length - at)}</p>}
    </section>
  );
}
