"""The balance of Genesia, from simulated games.

A drafting rule plays one seat against normal bots. The bot breaks the rule's ties, and makes all
of that seat's other moves. The line-up `bots` has no rule, and is broken down by what each did.

    python -m loadtests.balance.genesia rules
    python -m loadtests.balance.genesia bots inventions --games 200
"""

import argparse
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import mean, stdev
from typing import cast

from loadtests.balance.genesia_drafts import DRAFT_RULES, DraftRule
from longtable.catalogue.catalogue import Catalogue
from longtable.engine import Chance, Setup, Sight
from longtable.engine.chance import derive_key
from longtable.engine.game import seat_view_with_details
from longtable.engine.position import begin, play
from longtable.games.genesia import Genesia
from longtable.games.genesia.content.measures import Measure, Thing
from longtable.games.genesia.content.pack import GenesiaContent
from longtable.games.genesia.rules import scoring
from longtable.games.genesia.rules.counting import count
from longtable.games.genesia.state import State
from longtable.testing.stats import rate

_GAME = Genesia()
_WAYS_TO_WIN: tuple[Thing, ...] = ("regions", "cities", "conquests", "inventions")
_RULE_SEAT = 0
"""Any seat would do, since the maps are the same from each and the turn order is drawn."""


@dataclass(frozen=True)
class Played:
    opening_order: tuple[int, ...]
    last: State
    winners: tuple[int, ...]

    @property
    def lead(self) -> float:
        """The rule's score, less the mean of the others'."""
        totals = [scoring.score(self.last, people)["total"] for people in range(self.last.seats)]
        return totals.pop(_RULE_SEAT) - float(mean(totals))


def play_game(content: GenesiaContent, rule: DraftRule | None, seats: int, seed: str) -> Played:
    names, chance = [f"Seat {seat}" for seat in range(seats)], Chance(derive_key("bots", seed))
    position = begin(_GAME, Setup(seats, {}, content), derive_key("deal", seed), names).position
    opening_order = position.state.order
    while position.result is None:
        seat, offers = next(iter(position.offers.items()))
        scene = position.scene(seat)
        public, own = _GAME.public_view(scene), seat_view_with_details(_GAME, scene, seat)
        if rule and seat == _RULE_SEAT and public["asking"] == "pick":
            # Showing the bot only the rule's favourites leaves it to choose among them.
            (people,) = own["peoples"]
            best = max(rule(content.cards[id]) for id in people["pack"])
            pack = tuple(id for id in people["pack"] if rule(content.cards[id]) == best)
            own = {**own, "peoples": [{**people, "pack": pack}]}
        action = _GAME.bot(Sight(seat, {}, public, own, offers, content), chance)
        position = play(position, seat, action, names).position
    return Played(opening_order, position.state, position.result.winners)


def _cases(game: Played) -> Iterator[tuple[str, int]]:
    """Each thing that was so in a game, and the seat that it was so for."""
    last = game.last
    for turn, people in enumerate(game.opening_order, 1):
        kept = last.content.objectives[last.peoples[people].objectives.cards[0]]
        met = "met" if scoring.is_met(last, people, kept) else "missed"
        yield f"Opening turn {turn}", people
        yield f"Objective {kept.name}, {met}", people
    for thing in _WAYS_TO_WIN:
        counts = [count(last, people, Measure(thing)) for people in range(last.seats)]
        if counts.count(max(counts)) == 1:
            yield f"Most {thing}", counts.index(max(counts))


def _print_row(name: str, games: int, wins: int, lead: str = "") -> None:
    if share := rate(wins, games):
        interval = f"{share['low']:.0%} to {share['high']:.0%}"
        print(f"| {name} | {games} | {share['rate']:.1%} | {interval} | {lead} |", flush=True)


def _print_rule(name: str, games: Sequence[Played]) -> None:
    leads = [game.lead for game in games]
    lead = f"{mean(leads):+.0f} ± {1.96 * stdev(leads) / len(leads) ** 0.5:.0f}"
    _print_row(name, len(games), sum(_RULE_SEAT in game.winners for game in games), lead)


def _print_cases(games: Sequence[Played]) -> None:
    seen, won = Counter[str](), Counter[str]()
    for game in games:
        for case, seat in _cases(game):
            seen[case] += 1
            won[case] += seat in game.winners
    for case, times in sorted(seen.items()):
        _print_row(case, times, won[case])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("line_ups", nargs="+", choices=["bots", "rules", *DRAFT_RULES])
    parser.add_argument("--seats", type=int, choices=range(2, 6), default=4)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seed", default="balance")
    args = parser.parse_args()
    content = cast(GenesiaContent, Catalogue().add(_GAME).content)
    print("| | Games | Wins | 95% interval | Lead in points |\n" + "|---" * 5 + "|")
    for line_up in args.line_ups:
        for name in DRAFT_RULES if line_up == "rules" else [line_up]:
            rule, seeds = DRAFT_RULES.get(name), (f"{args.seed}/{n}" for n in range(args.games))
            games = [play_game(content, rule, args.seats, seed) for seed in seeds]
            if rule:
                _print_rule(name, games)
            else:
                _print_cases(games)


if __name__ == "__main__":
    main()
