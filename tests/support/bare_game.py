"""A game with no table around it, for rule tests to arrange. Each move must keep its invariants."""

from longtable.engine import LAPSE, Chance, Setup, Sight, random_action
from longtable.engine.game import seat_view_with_details
from longtable.engine.position import begin, lapse, play

NAMES = ["Ann", "Ben", "Cy", "Di", "Ed"]


class BareGame:
    def __init__(self, game, dealt):
        self._game = game
        self.news = []
        self._take(dealt)

    def _take(self, outcome):
        self.position = outcome.position
        # A new list, so that a shallow copy does not share it with the original.
        self.news = [*self.news, *outcome.news]
        assert list(self._game.broken_invariants(self.state)) == []

    @property
    def state(self):
        return self.position.state

    @property
    def public(self):
        return self._game.public_view(self.position.scene(None))

    @property
    def waiting(self):
        return list(self.position.offers)

    def own(self, seat=0):
        return seat_view_with_details(self._game, self.position.scene(seat), seat)

    def default(self, seat, seed="clock"):
        return self.position.step.default(self.state, seat, Chance(seed))

    def expire(self, *seats, seed="clock"):
        """The clock runs out for these seats, or for all that owe a move. None is left to a bot."""
        for seat in seats or self.waiting:
            action = self.default(seat, seed)
            if action is LAPSE:
                self._take(lapse(self.position, seat, NAMES))
            else:
                self._take(play(self.position, seat, action, NAMES))
        return self


class Playout(BareGame):
    """A whole game from the deal, with each move made as a test chooses."""

    def __init__(self, rules, seats, seed, **options):
        self.rules, self.seats, self.chance = rules, range(seats), Chance(f"players {seed}")
        defaults = {name: setting.default for name, setting in rules.game.settings.items()}
        setup = Setup(seats, defaults | options, rules.content)
        super().__init__(rules.game, begin(rules.game, setup, seed, NAMES))

    def move(self, how):
        """By any one seat that owes a move: at "random", as its "bot" would, or by "expiry"."""
        seat = self.chance.pick(self.waiting)
        offers, seed = self.position.offers[seat], str(self.chance.below(1 << 30))
        if how == "expiry" and self.default(seat, seed) is not None:
            self.expire(seat, seed=seed)
            return
        if how == "random":
            action = random_action(offers, self.chance)
        else:
            table = {"seats": [{"bot": True, "stand_in": False} for _ in self.seats]}
            sight = Sight(seat, table, self.public, self.own(seat), offers, self.rules.content)
            action = self._game.bot(sight, self.chance)
        self._take(play(self.position, seat, action, NAMES))
