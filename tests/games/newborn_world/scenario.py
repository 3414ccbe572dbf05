"""A game that a test can arrange and steer. It looks at the game only through views."""

from dataclasses import replace

import pytest

from longtable.catalogue.catalogue import Catalogue
from longtable.engine import LAPSE, Chance, Refusal, fill
from longtable.engine.position import lapse
from longtable.table.controls.lobby import names
from longtable.table.views.builder import view
from longtable.table.views.news import news_since
from longtable.testing.simulation import Match

CATALOGUE = Catalogue.discover()
RULES = CATALOGUE.rules_of("newborn-world")
CONTENT = RULES.content


def element(word):
    return CONTENT.words[word].element


def god(domain):
    return CONTENT.gods[f"god.{domain}"]


def god_who(kind):
    return next(god for god in CONTENT.gods.values() if god.effect.kind == kind)


class Scenario(Match):
    def __init__(self, seats=3, seed="seed", rules=RULES, **options):
        super().__init__(rules, seats, seed, options)
        self.seats = range(seats)

    @property
    def game(self):
        return view(self.rules, self.table, None)["game"]

    @property
    def state(self):
        return self.table.position.state

    @state.setter
    def state(self, state):
        self.table = replace(self.table, position=replace(self.table.position, state=state))

    def own(self, seat):
        return view(self.rules, self.table, seat)["you"]["game"]

    def words(self, seat):
        return [card for card in self.own(seat)["hand"] if card.startswith("word.")]

    def offers(self, seat):
        return {offer["type"]: offer for offer in self.table.position.offers.get(seat, ())}

    def news(self, type, seat=None):
        return [item for item in news_since(self.table, seat, 0) if item["type"] == type]

    def do(self, seat, type, **values):
        self.play(seat, {"type": type, **values})

    def refusal(self, seat, type, **values):
        with pytest.raises(Refusal) as caught:
            self.do(seat, type, **values)
        return caught.value.message

    def expire(self, *seats, seed="clock"):
        """The clock runs out for these seats, or for all that owe a move. Returns what was said."""
        said = []
        for seat in seats or self.table.waiting:
            position = self.table.position
            action = position.step.default(position.state, seat, Chance(seed))
            if action is LAPSE:
                outcome = lapse(position, seat, names(self.table))
                self.table = replace(self.table, position=outcome.position)
                said += [news.text for news in outcome.news]
            else:
                self.play(seat, action)
        return " ".join(said)

    def hand_out(self, seat, *elements):
        """Swap the first words of a hand for words of these elements from the deck."""
        hand, deck = self.words(seat), list(self.state.deck)
        for place, wanted in enumerate(elements):
            solid = ((n, word) for n, word in enumerate(deck) if not CONTENT.words[word].abstract)
            found = next(n for n, word in solid if element(word) == wanted)
            hand[place], deck[found] = deck[found], hand[place]
        state = replace(self.state, deck=self.state.deck.holding(deck))
        self.state = state.with_player(seat, words=state.players[seat].words.holding(hand))
        return hand[: len(elements)]

    def give(self):
        for seat in self.table.waiting:
            self.do(seat, "give", words=self.words(seat)[:2])

    def open_pairs(self):
        (offer,) = self.offers(self.table.waiting[0]).values()
        branches = offer["choose"]["first"]["then"]
        return [(a, b) for a, fields in branches.items() for b in fields["second"]["one"]]

    def tell(self, words=None):
        first, second = words or self.open_pairs()[0]
        self.do(self.table.waiting[0], "tell", first=first, second=second, story="So it was.")

    def tell_all(self):
        while self.game["phase"] == "tell":
            self.tell()

    def vote(self, *tellers):
        for seat, teller in enumerate(tellers):
            self.do(seat, "vote", teller=teller)

    def make_true(self, *elements):
        """Play an event so that the first player's story, of these elements, wins."""
        first = self.game["first"]
        words = self.hand_out(first, *elements)
        self.state = replace(self.state, decree=None)
        self.give()
        self.tell(words)
        self.tell_all()
        self.vote(*((first + (seat == first)) % len(self.seats) for seat in self.seats))
        return words

    def raise_gods(self, *domains):
        for domain in domains:
            self.make_true(*god(domain).elements)

    def go_on(self):
        for seat in self.seats:
            self.play(seat, fill(self.offers(seat)["go_on"]))
