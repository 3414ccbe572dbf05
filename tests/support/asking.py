"""Games in which seats move without being waited for, or are asked in secret."""

from dataclasses import dataclass, replace

from longtable.engine import Channel, Game, Pile, Together, Turn, Window, number, offer, one


@dataclass(frozen=True)
class Stall:
    seats: int
    bid: tuple | None = None
    deals: int = 0
    turns: int = 0
    ended: bool = False
    buzzed: int | None = None


def trades(state, seat):
    """The price is in no offer, and only in the view."""
    bid = offer("bid", "Bid", {"price": number(1, 9)})
    return [offer("accept", "Accept"), bid] if state.bid and state.bid[0] != seat else [bid]


def traded(state, move):
    if move.type == "bid":
        return replace(state, bid=(move.seat, move.number("price")))
    return replace(state, bid=None, deals=state.deals + 1)


def next_turn(state, step, flow):
    if state.turns == 5:
        flow.finish([0])
    else:
        flow.then(step((state.turns + 1) % state.seats))
    return replace(state, turns=state.turns + 1, bid=None, ended=False)


@dataclass(frozen=True)
class Haggle(Turn):
    asides = ("bid", "accept", "again", "interrupt")

    def offers(self, state):
        return [offer("end", "End")]

    def answer(self, state, move, flow):
        return next_turn(state, Haggle, flow)

    def optional_offers(self, state):
        others = [offer("again", "Again"), offer("interrupt", "Interrupt")]
        return {seat: trades(state, seat) + others for seat in range(state.seats)}

    def aside(self, state, move, flow):
        if move.type in ("again", "interrupt"):
            flow.then(*[Race()] * (move.type == "interrupt"), self)
            return state
        return traded(state, move)


@dataclass(frozen=True)
class Race(Window):
    asides = ("buzz",)

    def seconds_allowed(self, state):
        return 30

    def optional_offers(self, state):
        return {seat: [offer("buzz", "Buzz")] for seat in range(state.seats)}

    def aside(self, state, move, flow):
        flow.finish([move.seat])
        return replace(state, buzzed=move.seat)

    def resolve(self, state, moves, flow):
        return state


class Haggling(Game):
    id, title, min_seats, max_seats = "haggling", "Haggling", 2, 4
    first = Haggle(0)

    def start(self, setup, flow):
        flow.then(self.first)
        return Stall(setup.seats)

    def public_view(self, scene):
        return {"bid": scene.state.bid}


@dataclass(frozen=True)
class Floor(Together):
    """Trading as the first release allowed it: everyone is asked, and every move is an aside."""

    active: int
    asides = ("bid", "accept", "end")

    def seats(self, state):
        return () if state.ended else range(state.seats)

    def offers(self, state, seat):
        return trades(state, seat) + [offer("end", "End")] * (seat == self.active)

    def aside(self, state, move, flow):
        return replace(state, ended=True) if move.type == "end" else traded(state, move)

    def resolve(self, state, moves, flow):
        return next_turn(state, Floor, flow)


class OldMarket(Haggling):
    id, first = "old-market", Floor(0)

    def bot(self, sight, chance):
        return {"type": "bid", "price": 1}


@dataclass(frozen=True)
class House:
    cards: tuple
    spare: Pile
    nights: int = 0
    club: tuple = ()

    def awake(self):
        return [seat for seat, card in enumerate(self.cards) if card.cards[0].startswith("owl")]


@dataclass(frozen=True)
class Dark(Window):
    def seconds_allowed(self, state):
        return 30

    def seats(self, state):
        return state.awake()

    def offers(self, state, seat):
        return [offer("hoot", "Hoot", {"times": one([1, 2])})]

    def resolve(self, state, moves, flow):
        flow.tell("dawn", "It is light.")
        flow.then(Light(0, type(self)()))
        return replace(state, nights=state.nights + 1)


@dataclass(frozen=True)
class Light(Turn):
    night: object

    def offers(self, state):
        club = offer("invite", "Invite", {"player": one(range(1, len(state.cards)))})
        return [offer("sleep", "Sleep"), offer("stop", "Stop"), club]

    def answer(self, state, move, flow):
        if move.type == "invite":
            flow.then(self)
            return replace(state, club=(0, move.number("player")))
        if move.type == "stop":
            flow.finish([0])
        else:
            flow.then(*self.nights(state))
        return state

    def nights(self, state):
        return [self.night]


class Owls(Game):
    """Owls are awake at night. Two cards are not dealt, so there may be up to two, or none."""

    id, title, min_seats, max_seats = "owls", "Owls", 3, 4
    first = Dark()

    def start(self, setup, flow):
        dealt = flow.chance.shuffled(["owl.1", "owl.2", *(f"lark.{n}" for n in range(setup.seats))])
        flow.then(self.first)
        cards = tuple(Pile("bird", (dealt[seat],), (seat,)) for seat in range(setup.seats))
        return House(cards, Pile("bird", dealt[setup.seats :]))

    def public_view(self, scene):
        return {"nights": scene.state.nights}

    def seat_view(self, scene, seat):
        return {"hand": scene.state.cards[seat].cards}

    def secret_channels(self, state):
        return [Channel("club", "The club", state.club)]
