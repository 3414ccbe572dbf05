"""Hidden roles for up to twelve. Play it with `longtable serve --game examples/werewolves`."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from longtable import engine
from longtable.engine import Flow, Move, Offer, Pile, Scene, offer, one, widgets, with_item

ROLES: dict[str | int, str] = {"wolf": "Werewolf", "seer": "Seer", "villager": "Villager"}
DUTIES = {
    "wolf": "Choose someone to eat each night, and pass for a villager by day.",
    "seer": "Each night, you learn what one player is.",
    "villager": "Sleep at night, and find the werewolves by day.",
}


@dataclass(frozen=True)
class State:
    cards: tuple[Pile, ...]  # One for each seat. Who is awake follows from these alone.
    alive: tuple[int, ...]
    night_seconds: int
    day: int = 1

    def role(self, seat: int) -> str:
        return self.cards[seat].cards[0].partition(".")[0]

    def wolves(self) -> list[int]:
        return [seat for seat in range(len(self.cards)) if self.role(seat) == "wolf"]

    def knows(self, seat: int | None, other: int) -> bool:
        seen_by = self.cards[other].seen_by
        return seen_by is None or seat in seen_by


def most_named(moves: Iterable[Move], flow: Flow) -> int | None:
    """The player whom most of `moves` name. Lots are drawn to settle a tie."""
    votes = Counter(move.number("player") for move in moves)
    leaders = [seat for seat in sorted(votes) if votes[seat] == max(votes.values())]
    return flow.chance.pick(leaders) if leaders else None


def go_on(state: State, gone: int | None, following: engine.Step[State], flow: Flow) -> State:
    state = replace(state, alive=tuple(seat for seat in state.alive if seat != gone))
    wolves = state.wolves()
    hunting = len(set(wolves) & set(state.alive))
    if 0 < 2 * hunting < len(state.alive):
        flow.then(following)
        return state
    village = [seat for seat in range(len(state.cards)) if seat not in wolves]
    why = "The werewolves can no longer be outvoted." if hunting else "The last werewolf is gone."
    teams = {"Werewolves": wolves, "Villagers": village}
    flow.finish(wolves if hunting else village, teams=teams, text=why)
    return replace(state, cards=tuple(card.face_up() for card in state.cards))


@dataclass(frozen=True)
class Night(engine.Window[State]):
    """It lasts as long whoever is awake, so nobody can tell whether the seer still lives."""

    def seconds_allowed(self, state: State) -> int:
        return state.night_seconds

    def seats(self, state: State) -> list[int]:
        return [seat for seat in state.alive if state.role(seat) != "villager"]

    def offers(self, state: State, seat: int) -> list[Offer]:
        if state.role(seat) == "wolf":
            prey = [other for other in state.alive if not state.knows(seat, other)]
            return [offer("eat", "Eat", {"player": one(prey)})]
        others = [other for other in state.alive if other != seat]
        return [offer("look", "Look at", {"player": one(others)})]

    def resolve(self, state: State, moves: Mapping[int, Move], flow: Flow) -> State:
        for look in (move for move in moves.values() if move.type == "look"):
            seen = look.number("player")
            role = ROLES[state.role(seen)].lower()
            flow.tell("vision", f"You see that {flow.name(seen)} is a {role}.", to=[look.seat])
            card = state.cards[seen]
            card = replace(card, seen_by=tuple(sorted({look.seat, *(card.seen_by or ())})))
            state = replace(state, cards=with_item(state.cards, seen, card))
        eaten = most_named((move for move in moves.values() if move.type == "eat"), flow)
        found = "Everyone wakes." if eaten is None else f"{flow.name(eaten)} has been eaten."
        flow.tell("dawn", f"Day {state.day} dawns. {found}")
        return go_on(state, eaten, Day(), flow)


@dataclass(frozen=True)
class Day(engine.Together[State]):
    answers = engine.Answers.OPEN
    people_first = True

    def seats(self, state: State) -> tuple[int, ...]:
        return state.alive

    def offers(self, state: State, seat: int) -> list[Offer]:
        others = [other for other in state.alive if other != seat]
        return [offer("accuse", "Accuse", {"player": one(others)})]

    def resolve(self, state: State, moves: Mapping[int, Move], flow: Flow) -> State:
        accused = most_named(moves.values(), flow)
        if accused is not None:
            role = ROLES[state.role(accused)].lower()
            flow.tell("banished", f"{flow.name(accused)} is banished, and was a {role}.")
            cards = with_item(state.cards, accused, state.cards[accused].face_up())
            state = replace(state, cards=cards)
        return go_on(replace(state, day=state.day + 1), accused, Night(), flow)


class WerewolvesGame(engine.Game[State]):
    """A few of you are secretly werewolves, who know each other and have a chat of their own.

    Each night the werewolves choose someone to eat, and the seer learns what one player is. The
    night always lasts as long, and the eaten keep their secret. Each day everyone talks and
    accuses someone. The most accused is banished, and shows their card.

    The villagers and the seer win, dead or alive, once no werewolf is left. The werewolves win
    once they are half of the living.
    """

    id = "werewolves"
    title = "Werewolves"
    summary = "Find the werewolves among you, before they eat the village."
    min_seats, max_seats = 5, 12
    settings: ClassVar[Mapping[str, engine.Setting]] = {
        "night": engine.Setting("A night lasts", {20: "20 seconds", 60: "A minute"}, default=20)
    }
    drawn_as: ClassVar[Mapping[str, widgets.Widget]] = {
        "time": widgets.Text(""),
        "role": widgets.Text("You are", words=ROLES),
        "duty": widgets.Text(""),
        "known": widgets.PerSeat("", each=widgets.Text(words=ROLES)),
        "fate": widgets.PerSeat(""),
        "accuses": widgets.PerSeat("Accuses", each=widgets.Seat()),
        "player": widgets.Seat(),
        "chosen": widgets.Seat("Tonight you chose"),
    }
    turning_points = ("dawn", "banished")
    search_steps = 3000

    def start(self, setup: engine.Setup, flow: Flow) -> State:
        wolves = [f"wolf.{n}" for n in range((setup.seats + 1) // 4)]
        villagers = [f"villager.{n}" for n in range(setup.seats - len(wolves) - 1)]
        dealt = flow.chance.shuffled([*wolves, "seer.0", *villagers])
        pack = tuple(seat for seat, card in enumerate(dealt) if card in wolves)
        cards = (Pile("role", (c,), pack if c in wolves else (s,)) for s, c in enumerate(dealt))
        flow.then(Night())
        return State(tuple(cards), tuple(range(setup.seats)), setup.options["night"])

    def secret_channels(self, state: State) -> list[engine.Channel]:
        wolves = tuple(state.wolves())
        return [engine.Channel("pack", "Werewolves", wolves)] if len(wolves) > 1 else []

    def public_view(self, scene: Scene[State]) -> dict[str, Any]:
        state, seats = scene.state, range(len(scene.state.cards))
        accused = {seat: move.number("player") for seat, move in scene.answers.items()}
        time = f"{'Night' if isinstance(scene.step, Night) else 'Day'} {state.day}"
        return {
            "time": None if scene.result else time,
            "fate": [self._fate(state, seat) for seat in seats],
            "accuses": [accused.get(seat) for seat in seats],
        }

    @staticmethod
    def _fate(state: State, seat: int) -> str | None:
        facts = [] if seat in state.alive else ["Out"]
        if state.knows(None, seat):
            facts.append(ROLES[state.role(seat)])
        return ": ".join(facts) or None

    def seat_view(self, scene: Scene[State], seat: int) -> dict[str, Any]:
        state, own = scene.state, scene.answers.get(seat)
        others = range(len(state.cards))
        private = [o for o in others if o != seat and state.knows(seat, o) != state.knows(None, o)]
        return {
            "role": state.role(seat),
            "duty": DUTIES[state.role(seat)] if seat in state.alive and scene.step else None,
            "known": [state.role(other) if other in private else None for other in others],
            "chosen": own.number("player") if own and isinstance(scene.step, Night) else None,
        }
