"""A cooperative game of hints. Play it with `longtable serve --game examples/lantern-night`."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Any, ClassVar

from longtable import engine
from longtable.engine import Flow, Move, Offer, Pile, Scene, offer, one, one_then, widgets

COLOURS = ("red", "green", "blue")
NUMBERS = ("1", "2", "3", "4")
COPIES = dict(zip(NUMBERS, (3, 2, 2, 1), strict=True))
DECK = tuple(f"{c}.{n}.{copy}" for c in COLOURS for n in NUMBERS for copy in range(COPIES[n]))
HAND, WHISPERS, MATCHES = 3, 5, 3
TOP_SCORE, ENOUGH = len(COLOURS) * len(NUMBERS), 9
PLACES = ("first", "second", "third")


def colour(card: str) -> str:
    return card.split(".")[0]


def number(card: str) -> str:
    return card.split(".")[1]


@dataclass(frozen=True)
class State:
    deck: Pile
    hands: tuple[Pile, ...]  # Each is seen by every seat but its own.
    strings: dict[str, int]  # How many lanterns of each colour are hung.
    discards: tuple[str, ...] = ()
    whispers: int = WHISPERS
    matches: int = MATCHES
    turns_left: int | None = None  # Counted once the deck is empty.

    def fits(self, card: str) -> bool:
        return int(number(card)) == self.strings[colour(card)] + 1


@dataclass(frozen=True)
class Act(engine.Turn[State]):
    def offers(self, state: State) -> list[Offer]:
        card = {"card": one(range(len(state.hands[self.seat])))}
        offers = [offer("hang", "Hang", card), offer("discard", "Discard", card)]
        if state.whispers:
            friends = {
                seat: {"about": one(traits_in(hand))}
                for seat, hand in enumerate(state.hands)
                if seat != self.seat
            }
            offers.append(offer("whisper", "Whisper", {"player": one_then(friends)}))
        return offers

    def answer(self, state: State, move: Move, flow: Flow) -> State:
        if state.turns_left is not None:
            state = replace(state, turns_left=state.turns_left - 1)
        state = (self.whisper if move.type == "whisper" else self.use_card)(state, move, flow)
        score, seats = sum(state.strings.values()), len(state.hands)
        if not state.matches or score == TOP_SCORE or state.turns_left == 0:
            winners = range(seats) if state.matches and score >= ENOUGH else ()
            flow.finish(winners, score=score, out_of=TOP_SCORE, text=ending(state, score))
            return replace(state, hands=tuple(hand.face_up() for hand in state.hands))
        flow.then(Act((self.seat + 1) % seats))
        return state

    def whisper(self, state: State, move: Move, flow: Flow) -> State:
        friend, about = move.number("player"), move.text("about")
        # Everyone learns of each card whether it has the trait: a no is as much a clue as a yes.
        hand = state.hands[friend].reveal(has(about), DECK)
        places = [place for place, card in zip(PLACES, hand, strict=False) if has(about)(card)]
        which = f"{engine.listed(places)} {'cards are' if len(places) > 1 else 'card is'}"
        text = f"{flow.name(self.seat)} whispers to {flow.name(friend)}: “Your {which} {about}.”"
        flow.tell("whispered", text)
        hands = engine.with_item(state.hands, friend, hand)
        return replace(state, hands=hands, whispers=state.whispers - 1)

    def use_card(self, state: State, move: Move, flow: Flow) -> State:
        card = state.hands[self.seat].cards[move.number("card")]
        drawn, deck = state.deck.take(1)
        hand = state.hands[self.seat].without(card).plus(*drawn)
        state = replace(state, deck=deck, hands=engine.with_item(state.hands, self.seat, hand))
        if drawn and not deck:
            state = replace(state, turns_left=len(state.hands))
        name, lantern = flow.name(self.seat), f"{colour(card)} {number(card)}"
        if move.type == "hang" and state.fits(card):
            flow.tell("hung", f"{name} hangs the {lantern}.")
            return replace(state, strings={**state.strings, colour(card): int(number(card))})
        state = replace(state, discards=(*state.discards, card))
        if move.type == "hang":
            flow.tell("wasted", f"{name} tries the {lantern}, and wastes a match.")
            return replace(state, matches=state.matches - 1)
        flow.tell("discarded", f"{name} discards the {lantern}.")
        return replace(state, whispers=min(WHISPERS, state.whispers + 1))


def has(trait: str) -> Callable[[str], bool]:
    return lambda card: trait in (colour(card), number(card))


def traits_in(cards: Iterable[str]) -> list[str]:
    found = {part(card) for card in cards for part in (colour, number)}
    return [trait for trait in COLOURS + NUMBERS if trait in found]


def ending(state: State, score: int) -> str:
    if not state.matches:
        return "The last match has gone out."
    return "The square is lit." if score >= ENOUGH else f"The square needed {ENOUGH} lanterns."


def as_known(could_be: Sequence[str]) -> str:
    """A card as the screen draws one that is partly known, such as `red.?`."""
    traits = ({part(card) for card in could_be} for part in (colour, number))
    return ".".join(min(trait) if len(trait) == 1 else "?" for trait in traits)


def in_words(could_be: Sequence[str]) -> str:
    """All that is known of a card, such as “red, not 1”."""
    words = []
    for traits in (COLOURS, NUMBERS):
        left = [trait for trait in traits if trait in traits_in(could_be)]
        words += left if len(left) == 1 else [f"not {t}" for t in traits if t not in left]
    return ", ".join(words) or "?"


def sensible_moves(state: State, seat: int) -> list[engine.Action]:
    """It reads only what `seat` knows, so that in a simulation a whisper has a use."""
    seats = len(state.hands)
    friends = [(seat + step) % seats for step in range(1, seats)]
    seen = {*state.discards, *(card for friend in friends for card in state.hands[friend])}
    wanted = set(filter(state.fits, DECK))
    spare = {card for card in DECK if int(number(card)) <= state.strings[colour(card)]}

    def share(could_be: Iterable[str], cards: set[str]) -> float:
        return fmean([card in cards for card in could_be])

    mine = [set(could_be) - seen for could_be in state.hands[seat].possible(DECK)]
    best, worst = (
        max(range(len(mine)), key=lambda n: share(mine[n], of)) for of in (wanted, spare)
    )
    odds = share(mine[best], wanted)
    hang, discard = {"type": "hang", "card": best}, {"type": "discard", "card": worst}
    if odds == 1:
        return [hang]
    # A whisper is worth how much surer it makes a friend of the cards that they could hang.
    worth: dict[tuple[int, str], float] = defaultdict(float)
    for friend in friends if state.whispers else ():
        hand = state.hands[friend]
        for card, could_be in zip(hand, hand.possible(DECK), strict=True):
            for trait in traits_in([card]) if card in wanted else ():
                after = share(filter(has(trait), could_be), wanted)
                worth[friend, trait] += after**2 - share(could_be, wanted) ** 2
    useful = sorted((each for each in worth if worth[each] > 0), key=lambda each: -worth[each])
    whispers = [{"type": "whisper", "player": to, "about": about} for to, about in useful[:2]]
    can_gamble = state.matches > 1 and odds > (0.5 if state.deck else 0)
    return [*([hang] if can_gamble else []), *(whispers or [discard])]


class LanternNight(engine.Game[State]):
    """Together, hang three strings of lanterns, each in order from 1 to 4. You see everyone's
    cards but your own. On your turn, do one thing.

    Hang one of your cards. If it is not the next of its colour, it is lost, and so is a match.

    Or spend a whisper: name a colour or a number, and a friend learns which of their cards have it.

    Or discard a card, to get a whisper back. Each colour has three 1s, two 2s, two 3s and one 4.

    When the deck runs out, everyone has one more turn. You all win with 9 lanterns or more, and you
    all lose if the third match goes out.
    """

    id = "lantern-night"
    title = "Lantern Night"
    summary = "Light the square together, seeing everyone’s cards but your own."
    min_seats, max_seats = 2, 4
    turning_points = ("wasted",)
    search_steps = 3000
    drawn_as: ClassVar[Mapping[str, widgets.Widget]] = {
        "strings": widgets.Card("Hung"),
        "discards": widgets.Card(),
        "cards": widgets.PerSeat("", each=widgets.Card()),
        "knows": widgets.PerSeat("Knows", each=widgets.Text()),
        "your_cards": widgets.Hand(),
        "card": widgets.Index(of="your_cards"),
    }

    def start(self, setup: engine.Setup, flow: Flow) -> State:
        deck, hands = Pile("lantern", DECK).shuffled(flow.chance), []
        for seat in range(setup.seats):
            cards, deck = deck.take(HAND)
            hands.append(Pile("lantern", cards, tuple(s for s in range(setup.seats) if s != seat)))
        flow.then(Act(0))
        return State(deck, tuple(hands), dict.fromkeys(COLOURS, 0))

    def public_view(self, scene: Scene[State]) -> dict[str, Any]:
        state = scene.state
        known = [[in_words(card) for card in hand.possible(DECK)] for hand in state.hands]
        return {
            "whispers": state.whispers,
            "matches": state.matches,
            "deck": len(state.deck),
            "turns_left": state.turns_left,
            "strings": [f"{each}.{top}" for each, top in state.strings.items()],
            "discards": sorted(state.discards),
            "knows": [hand if set(hand) != {"?"} else None for hand in known],
        }

    def seat_view(self, scene: Scene[State], seat: int) -> dict[str, Any]:
        hands = scene.state.hands
        known = [as_known(card) for card in hands[seat].possible(DECK)]
        return {
            "your_cards": hands[seat].cards if scene.result else known,
            "cards": [None if other == seat else hand.cards for other, hand in enumerate(hands)],
        }

    def promising_moves(
        self, scene: Scene[State], seat: int, chance: engine.Chance
    ) -> list[engine.Action]:
        return sensible_moves(scene.state, seat)

    def describe_move(self, scene: Scene[State], move: Move) -> str | None:
        if move.type == "whisper":
            return None
        return f"{move.type.capitalize()} the {PLACES[move.number('card')]} card"

    def progress(self, public: dict[str, Any], content: object) -> engine.Progress:
        hung = sum(int(number(top)) for top in public["strings"])
        return engine.Progress(
            measure="Lanterns", figures=[engine.Figure(hung, label="The square")]
        )
