"""Trading and a race. Play it with `longtable serve --game examples/spice-quay`."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from longtable import engine
from longtable.engine import Flow, Move, Offer, Scene, offer, one, one_then, widgets, with_item

SPICES = ("pepper", "ginger", "saffron", "nutmeg")
SHIPS = 4
SECONDS_IN_PORT = 10

Sacks = tuple[str, ...]


@dataclass(frozen=True)
class Bid:
    by: int
    gives: str
    wants: str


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
        return [offer("unload", "Unload a sack", {"spice": one(self.crates)})]

    def answer(self, state: State, move: Move, flow: Flow) -> State:
        flow.tell("unloaded", f"{flow.name(self.seat)} unloads {move.text('spice')}.")
        return state.swap(self.seat, (), (move.text("spice"),))

    def optional_offers(self, state: State) -> dict[int, list[Offer]]:
        return {seat: self._trades(state, seat) for seat in range(len(state.sacks))}

    @staticmethod
    def _trades(state: State, seat: int) -> list[Offer]:
        held, bid, offers = state.sacks[seat], state.bid, []
        if bid and bid.by != seat and bid.wants in held:
            # The label has the terms, so a tap that was meant for another bid is refused.
            offers.append(offer("take", f"Give {bid.wants}, get {bid.gives}"))
        if held:
            ways = {give: {"want": one(s for s in SPICES if s != give)} for give in held}
            offers.append(offer("bid", "Make a bid", {"give": one_then(ways)}))
        return offers

    def aside(self, state: State, move: Move, flow: Flow) -> State:
        name, bid = flow.name(move.seat), state.bid
        if move.type == "take" and bid:
            flow.tell("traded", f"{name} gives {flow.name(bid.by)} {bid.wants} for {bid.gives}.")
            state = state.swap(bid.by, (bid.gives,), (bid.wants,))
            return replace(state.swap(move.seat, (bid.wants,), (bid.gives,)), bid=None)
        bid = Bid(move.seat, move.text("give"), move.text("want"))
        flow.tell("bid", f"{name} offers {bid.gives} for {bid.wants}.")
        return replace(state, bid=bid)


@dataclass(frozen=True)
class InPort(engine.Window[State]):
    """A race: the first sale ends it. With none, the ship sails when the time is up."""

    asides = ("sell",)

    def seconds_allowed(self, state: State) -> int:
        return SECONDS_IN_PORT

    def optional_offers(self, state: State) -> dict[int, list[Offer]]:
        sale = [offer("sell", f"Sell for {state.price} coins")]
        return {seat: sale for seat in range(len(state.sacks)) if state.can_sell(seat)}

    def aside(self, state: State, move: Move, flow: Flow) -> State:
        flow.tell("sold", f"{flow.name(move.seat)} sells first, for {state.price} coins.")
        flow.then(Sail())
        coins = with_item(state.coins, move.seat, state.coins[move.seat] + state.price)
        return replace(state.swap(move.seat, state.order, ()), coins=coins)

    def resolve(self, state: State, moves: Mapping[int, Move], flow: Flow) -> State:
        flow.tell("unsold", "Nobody sells, and the ship sails empty.")
        flow.then(Sail())
        return state


@dataclass(frozen=True)
class Dock(engine.Auto[State]):
    def run(self, state: State, flow: Flow) -> State:
        # Everyone sees the sacks. If they were hidden, the window would have to open every time.
        if any(map(state.can_sell, range(len(state.sacks)))):
            flow.tell("docked", f"Ship {state.ship} is in port. The first to sell is paid.")
            flow.then(InPort())
        else:
            flow.tell("unsold", "Nobody has what the ship wants, and it sails empty.")
            flow.then(Sail())
        return replace(state, bid=None)


@dataclass(frozen=True)
class Sail(engine.Auto[State]):
    def run(self, state: State, flow: Flow) -> State:
        if state.ship < SHIPS:
            return begin_round(replace(state, ship=state.ship + 1), flow)
        best = [seat for seat, coins in enumerate(state.coins) if coins == max(state.coins)]
        flow.finish(best, scores=state.coins, text="The last ship has sailed.")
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
    summary = "Swap spices at any time, and be first to the ship."
    min_seats, max_seats = 2, 5
    drawn_as: ClassVar[Mapping[str, widgets.Widget]] = {
        "ship": widgets.Text("Ship"),
        "order": widgets.Text("It will buy"),
        "bid": widgets.PerSeat("Bids"),
        "sacks": widgets.PerSeat(""),
        "coins": widgets.Score("Coins"),
    }
    turning_points = ("sold",)
    search_steps = 4000

    def start(self, setup: engine.Setup, flow: Flow) -> State:
        sacks = tuple(some_spices(2, flow) for _ in range(setup.seats))
        return begin_round(State(sacks, (0,) * setup.seats, order=()), flow)

    def public_view(self, scene: Scene[State]) -> dict[str, Any]:
        state, bid = scene.state, scene.state.bid
        bids = {bid.by: f"{bid.gives} for {bid.wants}"} if bid else {}
        return {
            "ship": f"{state.ship} of {SHIPS}",
            "order": None if scene.result else in_words(state.order),
            "sacks": [in_words(sacks) for sacks in state.sacks],
            "bid": [bids.get(seat) for seat in range(len(state.sacks))],
            "coins": state.coins,
        }

    def progress(self, public: dict[str, Any], content: object) -> engine.Progress:
        coins = [engine.Figure(coins, seat) for seat, coins in enumerate(public["coins"])]
        return engine.Progress(f"Ship {public['ship']}", "Coins", coins)


def in_words(sacks: Sacks) -> str:
    return ", ".join(f"{count} {spice}" for spice, count in Counter(sacks).items()) or "No sacks"
