/** The status line's sentences that come in many variants. */

import { listed } from "../../kit/wording";
import { say } from "./say";
import type { PublicView } from "./view.generated";

/** The gaps for those who are awaited. A translation's verb may need their number. */
export const whom = (names: string[]) => ({
  names:
    names.length > 3
      ? say("{count, plural, one {# player} other {# players}}", { count: names.length })
      : listed(names),
  names__count: names.length,
});

export function waiting(names: string[], asking: PublicView["asking"]): string {
  const gaps = whom(names);
  switch (asking) {
    case "keep":
      return say("Waiting for {names} to keep an objective", gaps);
    case "pick":
      return say("Waiting for {names} to take a card", gaps);
    case "grow":
      return say("Waiting for {names} to play cards and recruit", gaps);
    case "expand":
    case "plot":
      return say("Waiting for {names} to move", gaps);
    case "prepare":
      return say("Waiting for {names} to play attack cards", gaps);
    case "war_or_peace":
      return say("Waiting for {names} to choose war or peace", gaps);
    case "attack":
      return say("Waiting for {names} to attack", gaps);
    case "siege":
      return say("Waiting for {names} to decide a city’s fate", gaps);
    case "advance":
      return say("Waiting for {names} to move in", gaps);
    case "found":
      return say("Waiting for {names} to place cities", gaps);
    case "last_cards":
      return say("Waiting for {names} to play their last cards", gaps);
    case "over":
      return say("Waiting for {names}", gaps);
  }
}

/** What an open turn allows: by its use for coins, then by whether I can move, play or both. */
export const openings = {
  recruit: {
    both: say("Tap a stack to move it, play a card, recruit clans or pass"),
    move: say("Tap a stack to move it, recruit clans or pass"),
    play: say("Play a card, recruit clans or pass"),
    only: say("Recruit clans or pass"),
  },
  discard: {
    both: say("Tap a stack to move it, play a card, discard for coins or pass"),
    move: say("Tap a stack to move it, discard for coins or pass"),
    play: say("Play a card, discard for coins or pass"),
    only: say("Discard for coins or pass"),
  },
  neither: {
    both: say("Tap a stack to move it, play a card or pass"),
    move: say("Tap a stack to move it or pass"),
    play: say("Play a card or pass"),
    only: say("Nothing is left to do, so pass"),
  },
};
