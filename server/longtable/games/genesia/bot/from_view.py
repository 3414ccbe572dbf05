"""A state rebuilt from one seat's view, so that the bot can reason with the real rules."""

from longtable.engine import Pile
from longtable.games.genesia.content.pack import GenesiaContent
from longtable.games.genesia.state import People, State
from longtable.games.genesia.view import PublicView, SeatView

_UNSEEN = Pile("unseen")


def state_from_view(content: GenesiaContent, public: PublicView, own: SeatView) -> State:
    """Whatever the seat cannot see is left empty."""
    clans: list[dict[str, int]] = [{} for _ in public["peoples"]]
    cities: list[list[str]] = [[] for _ in public["peoples"]]
    for id, region in public["regions"].items():
        if (owner := region["owner"]) is not None:
            if region["clans"]:
                clans[owner][id] = region["clans"]
            if region["city"]:
                cities[owner].append(id)
        for guest in region["guests"]:
            clans[guest["people"]][id] = guest["clans"]
    mine = {people["people"]: people for people in own["peoples"]}
    hands = {index: _UNSEEN.holding(people["cards"]) for index, people in mine.items()}
    packs = {index: _UNSEEN.holding(people["pack"]) for index, people in mine.items()}
    objectives = {
        index: _UNSEEN.holding(objective["id"] for objective in people["objectives"])
        for index, people in mine.items()
    }
    peoples = tuple(
        People(
            hand=hands.get(index, _UNSEEN),
            pack=packs.get(index, _UNSEEN),
            objectives=objectives.get(index, _UNSEEN),
            coins=people["coins"],
            clans=clans[index],
            cities=tuple(cities[index]),
            played=tuple(people["played"]),
            conquests=people["conquests"],
        )
        for index, people in enumerate(public["peoples"])
    )
    return State(
        content=content,
        seats=int(public["map"]),
        peoples=peoples,
        order=tuple(public["order"]),
        stocks=(),
        spare_objectives=_UNSEEN,
        ages=public["ages"],
        age=public["age"],
        phase=public["phase"],
    )
