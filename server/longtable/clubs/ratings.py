"""Adding one result to a game's ratings and head-to-head records."""

from itertools import permutations
from statistics import fmean

from openskill.models import PlackettLuce, PlackettLuceRating
from typing_extensions import TypedDict

MOST_PLAYERS = 200
"""For each game. Past this, whoever last played it longest ago is forgotten."""

_MODEL = PlackettLuce()
_FIRST_RATING, _POINTS_PER_UNIT = 1000, 40


class Side(TypedDict):
    people: list[str]
    place: int
    won: bool


class PlayerTally(TypedDict):
    mu: float
    sigma: float
    games: int
    wins: int
    ahead: dict[str, int]
    """How often they finished ahead of each opponent."""
    level: dict[str, int]


class GameTally(TypedDict):
    title: str
    played: int
    players: dict[str, PlayerTally]
    """Whoever played last comes last."""


def count_in(tally: GameTally, sides: list[Side]) -> None:
    players = tally["players"]
    tally["played"] += 1
    for side in sides:
        for id in side["people"]:
            players[id] = player = players.pop(id, None) or _newcomer()
            player["games"] += 1
            player["wins"] += side["won"]
    size = max(len(side["people"]) for side in sides)
    teams = [_team([players[id] for id in side["people"]], size) for side in sides]
    rated = _MODEL.rate(teams, ranks=[float(side["place"]) for side in sides])
    for side, team in zip(sides, rated, strict=True):
        for id, rating in zip(side["people"], team, strict=False):
            players[id]["mu"], players[id]["sigma"] = rating.mu, rating.sigma
    for one, other in permutations(sides, 2):
        if one["place"] <= other["place"]:
            for id in one["people"]:
                record = players[id]["ahead" if one["place"] < other["place"] else "level"]
                for opponent in other["people"]:
                    record[opponent] = record.get(opponent, 0) + 1
    while len(players) > MOST_PLAYERS:
        del players[forgotten := next(iter(players))]
        for player in players.values():
            player["ahead"].pop(forgotten, None)
            player["level"].pop(forgotten, None)


def rating_of(player: PlayerTally) -> int:
    """A cautious estimate, so that one lucky game does not top the standings."""
    rating = _MODEL.rating(player["mu"], player["sigma"])
    return round(rating.ordinal(alpha=_POINTS_PER_UNIT, target=_FIRST_RATING))


def _newcomer() -> PlayerTally:
    return PlayerTally(mu=_MODEL.mu, sigma=_MODEL.sigma, games=0, wins=0, ahead={}, level={})


def _team(people: list[PlayerTally], size: int) -> list[PlackettLuceRating]:
    """Filled up with its own average, as the model adds up a team and a game's sides are fair."""
    team = [_MODEL.rating(each["mu"], each["sigma"]) for each in people]
    for _ in range(size - len(people)):
        mu, sigma = fmean(p["mu"] for p in people), fmean(p["sigma"] for p in people)
        team.append(_MODEL.rating(mu, sigma))
    return team
