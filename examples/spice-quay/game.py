"""Trading and a race. Play it with `longtable serve --game examples/spice-quay`."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from longtable import engine
from longtable.engine import Flow, Move, Offer, Scene, offer, one, one_then, widgets, with_item

say = engine.Phrasebook("spice-quay").say  # Its catalogues are in languages/.

NAMES: dict[str | int, str] = {
    "pepper": say("pepper"),
    "ginger": say("ginger"),
    "saffron": say("saffron"),
    "nutmeg": say("nutmeg"),
}
SPICES = tuple(map(str, NAMES))
SHIPS = 4
SECONDS_IN_PORT = 10

Sacks = tuple[str, ...]


@dataclass(frozen=True)
class Bid:
    by: int
    gives: str
    wants: str

    @property
    def terms(self) -> str:
        return say("{gives} for {wants}", gives=NAMES[self.gives], wants=NAMES[self.wants])


@dataclass(frozen=True)
class State:
    sacks: tuple[Sacks, ...]
    coins: tuple[int, ...]
    order: Sacks  # What the next ship will buy.
    ship: int = 1
    bid: Bid | None = None

    @property
    def price(self) -> int:
        return 2 + self.ship

    def can_sell(self, seat: int) -> bool:
        return Counter(self.order) <= Counter(self.sacks[seat])

    def swap(self, seat: int, gives: Sacks, gets: Sacks) -> "State":
        held = Counter(self.sacks[seat] + gets) - Counter(gives)
        return replace(self, sacks=with_item(self.sacks, seat, tuple(sorted(held.elements()))))


def some_spices(count: int, flow: Flow) -> Sacks:
    return tuple(sorted(flow.chance.pick(SPICES) for _ in range(count)))


@dataclass(frozen=True)
class Unload(engine.Turn[State]):
    """One seat has the turn. Meanwhile anyone may bid, and anyone else may take the bid."""

    crates: Sacks
    asides = ("bid", "take")

    def offers(self, state: State) -> list[Offer]:
        return [offer("unload", say("Unload a sack"), {"spice": one(self.crates)})]

    def answer(self, state: State, move: Move, flow: Flow) -> State:
        name, spice = flow.name(self.seat), NAMES[move.text("spice")]
        flow.tell("unloaded", say("{name} unloads {spice}.", name=name, spice=spice))
        return state.swap(self.seat, (), (move.text("spice"),))

    def optional_offers(self, state: State) -> dict[int, list[Offer]]:
        return {seat: self._trades(state, seat) for seat in range(len(state.sacks))}

    @staticmethod
    def _trades(state: State, seat: int) -> list[Offer]:
        held, bid, offers = state.sacks[seat], state.bid, []
        if bid and bid.by != seat and bid.wants in held:
            # The label has the terms, so a tap that was meant for another bid is refused.
            label = say("Give {mine}, get {theirs}", mine=NAMES[bid.wants], theirs=NAMES[bid.gives])
            offers.append(offer("take", label))
        if held:
            ways = {give: {"want": one(s for s in SPICES if s != give)} for give in held}
            offers.append(offer("bid", say("Make a bid"), {"give": one_then(ways)}))
        return offers

    def aside(self, state: State, move: Move, flow: Flow) -> State:
        name, bid = flow.name(move.seat), state.bid
        if move.type == "take" and bid:
            other, a, b = flow.name(bid.by), NAMES[bid.wants], NAMES[bid.gives]
            text = say("{name} gives {other} {a} for {b}.", name=name, other=other, a=a, b=b)
            flow.tell("traded", text)
            state = state.swap(bid.by, (bid.gives,), (bid.wants,))
            return replace(state.swap(move.seat, (bid.wants,), (bid.gives,)), bid=None)
        bid = Bid(move.seat, move.text("give"), move.text("want"))
        flow.tell("bid", say("{name} offers {terms}.", name=name, terms=bid.terms))
        return replace(state, bid=bid)


@dataclass(frozen=True)
class InPort(engine.Window[State]):
    """A race: the first sale ends it. With none, the ship sails when the time is up."""

    asides = ("sell",)

    def seconds_allowed(self, state: State) -> int:
        return SECONDS_IN_PORT

    def optional_offers(self, state: State) -> dict[int, list[Offer]]:
        sale = [offer("sell", say("Sell for {price} coins", price=state.price))]
        return {seat: sale for seat in range(len(state.sacks)) if state.can_sell(seat)}

    def aside(self, state: State, move: Move, flow: Flow) -> State:
        name, price = flow.name(move.seat), state.price
        flow.tell("sold", say("{name} sells first, for {price} coins.", name=name, price=price))
        flow.then(Sail())
        coins = with_item(state.coins, move.seat, state.coins[move.seat] + state.price)
        return replace(state.swap(move.seat, state.order, ()), coins=coins)

    def resolve(self, state: State, moves: Mapping[int, Move], flow: Flow) -> State:
        flow.tell("unsold", say("Nobody sells, and the ship sails empty."))
        flow.then(Sail())
        return state


@dataclass(frozen=True)
class Dock(engine.Auto[State]):
    def run(self, state: State, flow: Flow) -> State:
        # Everyone sees the sacks. If they were hidden, the window would have to open every time.
        if any(map(state.can_sell, range(len(state.sacks)))):
            text = say("Ship {ship} is in port. The first to sell is paid.", ship=state.ship)
            flow.tell("docked", text)
            flow.then(InPort())
        else:
            flow.tell("unsold", say("Nobody has what the ship wants, and it sails empty."))
            flow.then(Sail())
        return replace(state, bid=None)


@dataclass(frozen=True)
class Sail(engine.Auto[State]):
    def run(self, state: State, flow: Flow) -> State:
        if state.ship < SHIPS:
            return begin_round(replace(state, ship=state.ship + 1), flow)
        best = [seat for seat, coins in enumerate(state.coins) if coins == max(state.coins)]
        flow.finish(best, scores=state.coins, text=say("The last ship has sailed."))
        return state


def begin_round(state: State, flow: Flow) -> State:
    seats = len(state.sacks)
    for turn in range(seats):
        flow.then(Unload((state.ship - 1 + turn) % seats, flow.chance.shuffled(SPICES)[:2]))
    flow.then(Dock())
    return replace(state, order=some_spices(2, flow))


class SpiceQuayGame(engine.Game[State]):
    """Four ships are coming, and each will buy one order of two sacks. Before each, everyone
    takes a turn to unload a sack.

    During anyone's turn you may bid one of your sacks for another spice, which replaces any
    earlier bid, or take somebody's bid.

    When the ship is in port, the first to sell it its order is paid. Later ships pay more, and
    the most coins win.
    """

    id = "spice-quay"
    title = "Spice Quay"
    summary = say("Swap spices at any time, and be first to the ship.")
    min_seats, max_seats = 2, 5
    drawn_as: ClassVar[Mapping[str, widgets.Widget]] = {
        "ship": widgets.Text(say("Ship")),
        "order": widgets.Text(say("It will buy")),
        "bid": widgets.PerSeat(say("Bids")),
        "sacks": widgets.PerSeat(say("Sacks")),
        "coins": widgets.Score(say("Coins")),
        "spice": widgets.Text(say("Spice"), NAMES),
        "give": widgets.Text(say("Give"), NAMES),
        "want": widgets.Text(say("Want"), NAMES),
    }
    turning_points = ("sold",)
    search_steps = 4000

    def start(self, setup: engine.Setup, flow: Flow) -> State:
        sacks = tuple(some_spices(2, flow) for _ in range(setup.seats))
        return begin_round(State(sacks, (0,) * setup.seats, order=()), flow)

    def public_view(self, scene: Scene[State]) -> dict[str, Any]:
        state, bid = scene.state, scene.state.bid
        bids = {bid.by: bid.terms} if bid else {}
        return {
            "ship": say("{ship} of {ships}", ship=state.ship, ships=SHIPS),
            "order": None if scene.result else in_words(state.order),
            "sacks": [in_words(sacks) for sacks in state.sacks],
            "bid": [bids.get(seat) for seat in range(len(state.sacks))],
            "coins": state.coins,
        }

    def progress(self, public: dict[str, Any], content: object) -> engine.Progress:
        coins = [engine.Figure(coins, seat) for seat, coins in enumerate(public["coins"])]
        return engine.Progress(say("Ship {ship}", ship=public["ship"]), say("Coins"), coins)


def in_words(sacks: Sacks) -> str:
    heaps = (say("{n} {spice}", n=n, spice=NAMES[spice]) for spice, n in Counter(sacks).items())
    return engine.joined(heaps, ", ") or say("No sacks")
