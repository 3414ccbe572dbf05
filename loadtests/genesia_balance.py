"""Genesia's balance, by simulated games between bots: `python loadtests/genesia_balance.py`."""

import argparse
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from statistics import mean, quantiles

from longtable.games.genesia import Genesia, scoring
from longtable.games.genesia.cards import Box
from longtable.games.genesia.state import State
from longtable.live.catalogue import Catalogue
from longtable.testing.simulation import Match


@dataclass(frozen=True)
class Career:
    """One people's game."""

    seat: int
    opening_turn: int
    win: float
    """A shared win is split."""
    score: dict[str, int]
    counts: dict[str, int]
    drafted: list[str]
    played: tuple[str, ...]
    objective: str


def simulate(seats: int, games: int, seed: str) -> Iterator[list[Career]]:
    rules = Catalogue().add(Genesia())
    for number in range(games):
        match = Match(rules, seats, f"{seed}/{number}")
        opening = state_of(match).order
        drafted: list[list[str]] = [[] for _ in opening]
        while match.table.status == "playing":
            seat, action = match.choose(["bot"] * seats)
            if action["type"] == "pick":
                packs = [people.pack for people in state_of(match).peoples]
                picker = next(i for i, pack in enumerate(packs) if action["card"] in pack)
                drafted[picker].append(action["card"])
            match.play(seat, action)
        state = state_of(match)
        yield [career(state, p, opening.index(p), cards) for p, cards in enumerate(drafted)]


def state_of(match: Match) -> State:
    assert match.table.position is not None
    state: State = match.table.position.state
    return state


def career(state: State, people: int, opening_turn: int, drafted: list[str]) -> Career:
    own, places = state.peoples[people], scoring.places(state)
    score: dict[str, object] = dict(scoring.score(state, people))
    return Career(
        seat=people,
        opening_turn=opening_turn,
        win=(places[people] == 1) / places.count(1),
        score={source: points for source, points in score.items() if isinstance(points, int)},
        counts={
            "conquests": own.conquests,
            "cities": len(own.cities),
            "inventions": state.box.in_force(own.played, state.age).inventions,
            "regions": len(state.lands[people]),
        },
        drafted=drafted,
        played=own.played,
        objective=own.objectives.cards[0],
    )


def share(careers: list[Career], of: Callable[[Career], float]) -> str:
    return f"{mean(map(of, careers)):.1%}" if careers else "-"


def win_rate(careers: list[Career]) -> str:
    return share(careers, lambda career: career.win)


def report(games: list[list[Career]], box: Box, details: bool) -> Iterator[str]:
    everyone = [career for game in games for career in game]
    winners = [career for career in everyone if career.win]
    places = range(len(games[0]))
    yield "Wins by seat: " + " ".join(win_rate([game[p] for game in games]) for p in places)
    by_turn = ([c for c in everyone if c.opening_turn == turn] for turn in places)
    yield "Wins by opening turn: " + " ".join(map(win_rate, by_turn))
    for who, careers in (("everyone", everyone), ("winners", winners)):
        means = (f"{key} {mean(c.score[key] for c in careers):.1f}" for key in careers[0].score)
        yield f"Mean points, {who}: {', '.join(means)}"
    lowest = [min(career.score["total"] for career in game) for game in games]
    yield f"Deciles of the lowest total: {[round(q) for q in quantiles(lowest, n=10)]}"
    for thing in everyone[0].counts:
        yield _way_to_win(games, winners, thing)
    yield from _cards(everyone, box, details)
    for id in box.objectives:
        kept = [career for career in everyone if career.objective == id]
        met = share(kept, lambda career: career.score["objective"] > 0)
        yield f"{id:30} kept {len(kept):4}  met {met:>6}  wins {win_rate(kept):>6}"


def _way_to_win(games: list[list[Career]], winners: list[Career], thing: str) -> str:
    ranked = (sorted(game, key=lambda career: -career.counts[thing]) for game in games)
    leaders = [first for first, second, *_ in ranked if first.counts[thing] > second.counts[thing]]
    return (
        f"{thing}: {share(winners, lambda career: career.counts[thing] > 0)} of winners have any,"
        f" {mean(career.counts[thing] for career in winners):.1f} on average;"
        f" whoever has most wins {win_rate(leaders)}"
    )


def _cards(everyone: list[Career], box: Box, details: bool) -> Iterator[str]:
    plays = Counter(card for career in everyone for card in career.played)
    rarest = min(box.cards, key=plays.__getitem__)
    yield f"Cards played: {len(plays)} of {len(box.cards)}; rarest {rarest}, {plays[rarest]} times"
    if not details:
        return
    average = mean(career.score["total"] for career in everyone)
    for id in box.cards:
        if holders := [career for career in everyone if id in career.drafted]:
            edge = mean(career.score["total"] for career in holders) - average
            yield (
                f"{id:26} drafted {len(holders):4}  played {plays[id] / len(holders):4.0%}"
                f"  wins {win_rate(holders):>6}  points {edge:+.1f}"
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seats", type=int, choices=range(1, 6), default=4)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seed", default="balance")
    parser.add_argument("--cards", action="store_true", help="add a line for each card")
    args = parser.parse_args()
    if args.games < 2:
        parser.error("--games must be at least 2")
    box = Catalogue().add(Genesia()).content
    assert isinstance(box, Box)
    games = list(simulate(args.seats, args.games, args.seed))
    print(f"{len(games)} games at {args.seats} seats, seed {args.seed!r}")
    print("\n".join(report(games, box, args.cards)))


if __name__ == "__main__":
    main()
