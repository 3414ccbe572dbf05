"""What a result means: who played together, in what order they finished, and for what score.

`flow.finish` takes any details, and a game may use these names for something of its own. So a
detail that does not have the documented shape is passed over, and `check` warns of it.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal, TypeGuard

from typing_extensions import TypedDict

from longtable.engine.steps import Result

_WEIGHT_OF_AN_OPEN_SCORE = 0.1
_MIDDLING_SCORE = 10


class Team(TypedDict):
    """Seats that won or lost together. A seat that played for itself is a team of one."""

    name: str | None
    seats: list[int]
    place: int
    """From 1. Teams that tie share a place, and the next place is left out: 1, 1, 3."""
    won: bool
    score: float | None


class Standings(TypedDict):
    kind: Literal["competitive", "cooperative", "solo", "abandoned"]
    """Only a competitive game has two or more teams, and so can be rated."""
    teams: list[Team]
    """The best first. Each seat is in one, unless the game was abandoned."""
    out_of: float | None
    """The best score that there is, in a game that everyone plays for one score."""


def standings_of(result: Result, seats: int) -> Standings:
    details, everyone = result.details, list(range(seats))
    if details.get("abandoned") is True:
        return Standings(kind="abandoned", teams=[], out_of=None)
    scores = _by_seat(details.get("scores"), seats)
    if seats == 1 or is_cooperative(result, seats):
        score = details["score"] if _is_number(details.get("score")) else _total(scores, everyone)
        name = next(iter(_teams(result, seats)), (None,))[0]
        team = Team(name=name, seats=everyone, place=1, won=bool(result.winners), score=score)
        kind: Literal["solo", "cooperative"] = "solo" if seats == 1 else "cooperative"
        return Standings(kind=kind, teams=[team], out_of=top_score(result, seats))
    declared = _teams(result, seats)
    in_teams = {seat for _, members in declared for seat in members}
    alone = [(None, [seat]) for seat in everyone if seat not in in_teams]
    teams = [
        Team(name=name, seats=own, place=1, won=own[0] in result.winners, score=_total(scores, own))
        for name, own in (*declared, *alone)
    ]
    keys = _sort_keys(teams, _by_seat(details.get("places"), seats))
    for team, key in zip(teams, keys, strict=True):
        team["place"] += sum(other < key for other in keys)
    teams.sort(key=lambda team: (team["place"], team["seats"]))
    return Standings(kind="competitive", teams=teams, out_of=None)


def is_cooperative(result: Result, seats: int) -> bool:
    """Whether all the seats won or lost as one, which with no winners is not a draw."""
    details = result.details
    if not details or len(set(result.winners)) not in (0, seats):
        return False
    if details.get("cooperative") is True:
        return True
    if teams := _teams(result, seats):
        return len(teams[0][1]) == seats
    return _is_number(details.get("score"))


def top_score(result: Result, seats: int) -> float | None:
    """The `out_of` of a game that everyone plays for one `score`."""
    top = result.details.get("out_of")
    is_scored = _is_number(top) and top > 0 and _is_number(result.details.get("score"))
    return top if is_scored and is_cooperative(result, seats) else None


def final_chances(result: Result, seats: int) -> list[float]:
    """1 for a winner and 0 for the rest; or, where there is a top score, the share of it."""
    if top := top_score(result, seats):
        return [min(max(result.details["score"] / top, 0.0), 1.0)] * seats
    return [float(seat in result.winners) for seat in range(seats)]


def shared_payoff(result: Result, seats: int) -> float | None:
    """What a cooperative game's ending is worth to every seat, from 0 to 1. None for any other."""
    if not is_cooperative(result, seats):
        return None
    reached, score = final_chances(result, seats)[0], result.details.get("score")
    if top_score(result, seats) or not _is_number(score):
        return reached
    # With no scale to measure it by, a score only chooses between two wins, or two losses.
    bounded = (1 + score / (abs(score) + _MIDDLING_SCORE)) / 2
    return reached + _WEIGHT_OF_AN_OPEN_SCORE * (bounded - reached)


def unread_details(result: Result, seats: int) -> Iterator[str]:
    """A sentence for each detail that is passed over, though its name has a meaning."""
    details = result.details
    if details.get("teams") and not _teams(result, seats):
        yield "teams= must be lists of seats, with no seat in two and each team winning as one."
    for name in ("scores", "places"):
        if name in details and not _by_seat(details[name], seats):
            yield f"{name}= must be a list with a number for each seat."
    if "out_of" in details and not top_score(result, seats):
        yield "out_of= must be a number above 0, and needs a score= that everyone shares."
    if details.get("cooperative") and not is_cooperative(result, seats):
        yield "cooperative= must be True, with every seat among the winners or none."


def _teams(result: Result, seats: int) -> list[tuple[str | None, list[int]]]:
    given = result.details.get("teams")
    teams: list[tuple[str | None, Any]] = []
    if isinstance(given, Mapping):
        teams = list(given.items())
    elif isinstance(given, list | tuple):
        teams = [(None, members) for members in given]
    if not all(isinstance(members, list | tuple) for _, members in teams):
        return []
    named = [seat for _, members in teams for seat in members]
    if not all(type(seat) is int and 0 <= seat < seats for seat in named):
        return []
    is_split = any(len({seat in result.winners for seat in own}) > 1 for _, own in teams)
    if is_split or len(set(named)) < len(named):
        return []
    return [(name, sorted(members)) for name, members in teams if members]


def _sort_keys(teams: Sequence[Team], places: Sequence[float]) -> list[tuple[bool, float]]:
    """Winners first, and then by `places`, or else by scores if those are what won the game."""
    if places:
        return [(not team["won"], min(places[seat] for seat in team["seats"])) for team in teams]
    best = max(team["score"] or 0 for team in teams)
    by_score = {team["score"] for team in teams if team["won"]} == {best}
    return [(not team["won"], -(team["score"] or 0) if by_score else 0) for team in teams]


def _total(scores: Sequence[float], members: Sequence[int]) -> float | None:
    return sum(scores[seat] for seat in members) if scores else None


def _by_seat(value: object, seats: int) -> Sequence[float]:
    if isinstance(value, list | tuple) and len(value) == seats and all(map(_is_number, value)):
        return value
    return ()


def _is_number(value: object) -> TypeGuard[float]:
    return type(value) is int or (type(value) is float and math.isfinite(value))
