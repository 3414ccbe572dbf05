import { alarmOf } from "../advice";
import { useBattle } from "../battle";
import { isPressing, worthTelling, type Happening } from "../happenings";

const MOVES_IN_A_COLUMN = 8;

interface TickerProps {
  recent: readonly Happening[];
  hint?: string;
  /** Whether it has a column beside the board, rather than two lines beneath it. */
  isWide: boolean;
}

/** The latest news in words. The feed already reads it out. */
export function Ticker({ recent, hint, isWide }: TickerProps) {
  const { news, game, mastermind } = useBattle();
  const alarm = alarmOf(game, mastermind);
  const movesBeneath = alarm ? 0 : 1;
  const told = worthTelling(news, recent, isWide ? MOVES_IN_A_COLUMN : movesBeneath);
  const isCrowdedOut = !isWide && (!!alarm || recent.some(isPressing));
  return (
    <p class={alarm ? "we-ticker alarmed" : "we-ticker"}>
      {alarm && <b class="alarm">{alarm} </b>}
      {hint && !isCrowdedOut && <i>{hint} </i>}
      <span class="news">
        {told.map((item) => (
          <span key={`${item.seq} ${item.text}`} class={recent.includes(item) ? undefined : "soft"}>
            {item.text}{" "}
          </span>
        ))}
      </span>
    </p>
  );
}
