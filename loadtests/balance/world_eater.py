"""The balance and pace of The World Eater, from simulated games.

A line-up is a pair of bot levels, or a simple plan that plays normal bots.

    python -m loadtests.balance.world_eater bots --seats 2 3 4 5
    python -m loadtests.balance.world_eater plans
"""

import argparse
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import mean, median, stdev

from loadtests.balance.world_eater_plans import GUARD_PLANS, MASTERMIND_PLANS
from longtable.catalogue.catalogue import Catalogue
from longtable.engine import Sight
from longtable.engine.game import seat_view_with_details
from longtable.games.world_eater import WorldEater
from longtable.games.world_eater.content.limits import MASTERMIND_SEAT
from longtable.games.world_eater.state import State
from longtable.table.export.audit import Audit
from longtable.table.state import Rules
from longtable.testing.simulation import Match
from longtable.testing.stats import rate

PLANS = MASTERMIND_PLANS | GUARD_PLANS
LEVELS = {
    "bots": ("bot", "bot"),
    "hard": ("hard", "hard"),
    "hard-mastermind": ("hard", "bot"),
    "hard-guard": ("bot", "hard"),
}
"""For each line-up of bots, the mastermind's level and the Guard's."""
ENDINGS = ("mastermind_slain", "guard_slain", "summoned", "draw")
_ARCHIVE = Path(__file__).resolve().parents[2] / "tests" / "archive" / WorldEater.id


@dataclass(frozen=True)
class Played:
    ending: str
    decisions: int
    first_fight: int
    """The round of the first attack, or the last round if there was none."""
    last: State

    def won_by(self, guard: bool) -> bool:
        return self.ending in (ENDINGS[:1] if guard else ENDINGS[1:3])


def rules_of(version: int) -> Rules:
    """The installed rules and pack, or an earlier version with the pack archived for it."""
    catalogue = Catalogue()
    current = catalogue.add(WorldEater())
    if version == current.game.rules_version:
        return current
    audit = Audit((_ARCHIVE / f"rules-{version}" / "finished.jsonl").read_bytes(), catalogue.bind)
    next(iter(audit))
    return audit.rules


def play(rules: Rules, line_up: str, seats: int, seed: str) -> Played:
    mastermind, guard = LEVELS.get(line_up, LEVELS["bots"])
    match, kinds = Match(rules, seats, seed), [mastermind, *[guard] * (seats - 1)]
    table, first_fight = {"seats": [{"bot": True, "stand_in": False}] * seats}, None
    while (position := match.position).result is None:
        seat = match.table.waiting[0]
        if plan := (MASTERMIND_PLANS if seat == MASTERMIND_SEAT else GUARD_PLANS).get(line_up):
            scene, game = position.scene(seat), rules.game
            views = game.public_view(scene), seat_view_with_details(game, scene, seat)
            action = plan(
                Sight(seat, table, *views, position.offers[seat], rules.content), match.chance
            )
        else:
            action = match.bot_action(seat, kinds)
        if first_fight is None and action["type"] == "attack":
            first_fight = position.state.round
        match.play(seat, action)
    last = position.state
    return Played(position.result.details["ending"], match.moves, first_fight or last.round, last)


def _share(wins: int, games: int) -> str:
    share = rate(wins, games)
    return f"{share['rate']:.0%} ({share['low']:.0%} to {share['high']:.0%})" if share else ""


def _row(line_up: str, seats: int, games: Sequence[Played]) -> list[object]:
    endings, decisions = Counter(game.ending for game in games), [g.decisions for g in games]
    margin = 1.96 * stdev(decisions) / len(games) ** 0.5
    fights = [game.first_fight for game in games]
    bosses = [g.last.round - g.last.boss_began for g in games if g.last.boss_began is not None]
    return [
        line_up,
        seats,
        *(_share(sum(g.won_by(guard) for g in games), len(games)) for guard in (False, True)),
        " / ".join(str(endings[ending]) for ending in ENDINGS),
        f"{mean(decisions):.0f} ± {margin:.0f}",
        f"{median(game.last.round for game in games):g}",
        f"{median(fights):g}, at most {max(fights)}",
        f"{median(bosses):g}, at most {max(bosses)}, in {len(bosses)}" if bosses else "none",
    ]


def _print_cards(games: Sequence[Played]) -> None:
    seen, won = Counter[str](), Counter[str]()
    for game in games:
        cases = {f"Guard with {game.last.name(unit)}": True for unit in game.last.protagonists}
        for case, guard in (cases | {f"Mastermind on {game.last.quest.name}": False}).items():
            seen[case] += 1
            won[case] += game.won_by(guard)
    print("\n| | Games | Wins |\n|---|---|---|")
    for case, times in sorted(seen.items()):
        print(f"| {case} | {times} | {_share(won[case], times)} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("line_ups", nargs="+", choices=[*LEVELS, "plans", *PLANS])
    parser.add_argument("--seats", type=int, nargs="+", choices=range(2, 6), default=[2])
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seed", default="balance")
    latest = WorldEater.rules_version
    parser.add_argument("--rules", type=int, choices=range(1, latest + 1), default=latest)
    parser.add_argument("--cards", action="store_true", help="add wins by quest and protagonist")
    args = parser.parse_args()
    rules, everything = rules_of(args.rules), []
    print(
        f"| Line-up | Seats | Mastermind wins | Guard wins | {' / '.join(ENDINGS)} | Decisions"
        " | Rounds | First fight | Boss rounds |\n" + "|---" * 9 + "|"
    )
    for line_up in (
        one for name in args.line_ups for one in (PLANS if name == "plans" else [name])
    ):
        for seats in args.seats:
            seeds = (f"{args.seed}/{seats}/{number}" for number in range(args.games))
            games = [play(rules, line_up, seats, seed) for seed in seeds]
            print("|", " | ".join(map(str, _row(line_up, seats, games))), "|", flush=True)
            everything += games
    if args.cards:
        _print_cards(everything)


if __name__ == "__main__":
    main()
