import { useBattle } from "../battle";
import { isPressing, worthTelling, type Happening } from "../happenings";
import { text } from "../text";

const MOST_TOLD = 8;

/** The latest news in words, under the board. The feed already reads it out. */
export function Ticker({ recent, hint }: { recent: readonly Happening[]; hint?: string }) {
  const { news, game, mastermind } = useBattle();
  const { turn, turns } = game.summoning;
  const told = worthTelling(news, recent).slice(0, MOST_TOLD);
  const lines = (items: Happening[], look?: string) =>
    items.map((item) => (
      <span key={`${item.seq} ${item.text}`} class={look}>
        {item.text}{" "}
      </span>
    ));
  const fresh = told.filter((item) => recent.includes(item));
  const goesFirst = fresh.some(isPressing);
  return (
    <p class="we-ticker">
      {turn > 0 && game.phase !== "over" && (
        <b class="alarm">{text.ritual.alarm(turn, turns, mastermind.name)} </b>
      )}
      {goesFirst && lines(fresh)}
      {hint && <i>{hint} </i>}
      {!goesFirst && lines(fresh)}
      {lines(
        told.filter((item) => !recent.includes(item)),
        "soft",
      )}
    </p>
  );
}
