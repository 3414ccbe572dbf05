"""A table without a server, with a clock that the test moves."""

from dataclasses import dataclass, replace

import pytest

from longtable.catalogue.catalogue import Catalogue
from longtable.engine import (
    LAPSE,
    Chance,
    Channel,
    Game,
    Pile,
    Refusal,
    Turn,
    offer,
    one,
    random_action,
)
from longtable.table.bots import default_action
from longtable.table.export import exports
from longtable.table.outcomes import stamp
from longtable.table.records import TABLE_RULES, Acted, Claimed, Expired
from longtable.table.reducer import creation, new_table, seating
from longtable.table.timing.deadlines import deadlines
from longtable.table.views.builder import view
from longtable.table.views.news import news_since
from tests.support.wager import Wager


@dataclass(frozen=True)
class Yard:
    hands: tuple
    deck: Pile
    steps: int = 0
    heard: bool | None = None


@dataclass(frozen=True)
class Potter(Turn):
    def offers(self, state):
        plain = [offer(type, type) for type in ("walk", "draw", "roll", "sort", "end", "stop")]
        hand = state.hands[self.seat]
        cards = [offer(type, type, {"card": one(hand)}) for type in ("lay", "flash", "give")]
        return [*plain, *cards, offer("ask", "ask", {"card": one(["card.0", "card.29"])})]

    def default(self, state, seat, chance):
        return LAPSE

    def lapse(self, state, flow):
        flow.then(Potter((self.seat + 1) % len(state.hands)))
        return state

    def answer(self, state, move, flow):
        if move.type == "end":
            return self.lapse(state, flow)
        flow.then(self)
        hands, me, card = list(state.hands), self.seat, move.fields.get("card")
        left = (me + 1) % len(hands)
        match move.type:
            case "walk":
                return replace(state, steps=state.steps + 1)
            case "roll":
                return replace(state, steps=state.steps + flow.chance.between(1, 1000))
            case "ask":
                return replace(state, heard=card in hands[left])
            case "draw":
                drawn, deck = state.deck.take(1)
                hands[me], state = hands[me].plus(*drawn), replace(state, deck=deck)
            case "sort":
                hands[me] = hands[me].holding(sorted(hands[me]))
            case "lay":
                hands[me] = hands[me].without(card)
            case "give":
                hands[me], hands[left] = hands[me].without(card), hands[left].plus(card)
            case "flash":
                flow.show(card)
            case "stop":
                flow.finish([me])
        return replace(state, hands=tuple(hands))


class Pottering(Game):
    """Has a move of each kind that an undo must tell apart, and a channel for all but seat 0."""

    id, title, min_seats, max_seats = "pottering", "Pottering", 1, 4

    def start(self, setup, flow):
        deck = flow.chance.shuffled(f"card.{n}" for n in range(30))
        hands = [Pile("card", deck[3 * seat :][:3], (seat,)) for seat in range(setup.seats)]
        flow.then(Potter(0))
        return Yard(tuple(hands), Pile("card", deck[3 * setup.seats :]))

    def public_view(self, scene):
        return {"steps": scene.state.steps, "heard": scene.state.heard}

    def seat_view(self, scene, seat):
        return {"hand": scene.state.hands[seat].cards}

    def channels(self, seats):
        return [Channel("plot", "The plotters", tuple(range(1, seats)))]

    def bot(self, sight, chance):
        return {"type": "end"}


GAMES = Catalogue([Pottering(), Wager()])


class TableDriver:
    def __init__(
        self,
        game="pottering",
        people=3,
        bots=0,
        *,
        start=True,
        seed="seed",
        table_rules=TABLE_RULES,
        **options,
    ):
        self.rules = GAMES.rules_of(game) if isinstance(game, str) else game
        self.now = 1_000_000
        created = creation(self.rules, "KFM4TX", options, seed, seeded=True, at=self.now)
        self.log = [replace(created, table_rules=table_rules)]
        self.table = new_table(self.log[0])
        for seat in range(people):
            self.sit(f"Seat {seat}")
        for _ in range(bots):
            self.use(0, "add_bot")
        if start:
            self.use(0, "start")

    @property
    def state(self):
        return self.table.position.state

    def id(self, seat):
        return self.table.players[seat].id

    def append(self, record):
        record, self.table = stamp(self.rules, self.table, record)
        self.log.append(record)

    def record(self, kind, *fields):
        self.append(kind(self.table.seq + 1, self.now, *fields))

    def sit(self, name, token_hash=None):
        token_hash = token_hash or f"hash{self.table.seq}"
        self.append(seating(self.table, name, None, "", token_hash, at=self.now))

    def play(self, seat, type, **fields):
        self.record(Acted, self.id(seat), f"id{self.table.seq}", {"type": type, **fields})

    def play_at_random(self, seat, **fields):
        offers = self.table.position.offers[seat]
        self.play(seat, **random_action(offers, Chance(str(self.table.seq))) | fields)

    def use(self, seat, control, **fields):
        self.play(seat, f"table.{control}", **fields)

    def agree(self, *seats):
        request = self.table.requests[-1].id
        for seat in seats:
            self.use(seat, "agree", request=request)

    def claim(self, seat, name="Heron", token_hash="new", by=None):
        self.record(Claimed, self.id(seat), name, token_hash, None if by is None else self.id(by))

    def expire(self, seat):
        self.now = max(self.now, deadlines(self.table)[seat])
        self.expire_now(seat)

    def expire_now(self, seat):
        self.record(Expired, self.id(seat), default_action(self.rules, self.table, seat))

    def view(self, seat=None):
        return view(self.rules, self.table, seat)

    def controls(self, seat):
        return [c["type"].removeprefix("table.") for c in self.view(seat)["you"]["controls"]]

    def news(self, seat=None):
        """The news of the latest record."""
        return news_since(self.table, seat, self.table.seq - 1)

    def export(self, packs=()):
        records = map(exports.record_line, self.log[: self.table.ended])
        return b"".join(
            [exports.header_line(self.table, packs), *records, exports.closing_line(self.table)]
        )


def refused(attempt, *arguments, **fields):
    with pytest.raises(Refusal) as caught:
        attempt(*arguments, **fields)
    return caught.value.code
