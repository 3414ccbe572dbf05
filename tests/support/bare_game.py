"""A game with no table around it, for rule tests to arrange. Each move must keep its invariants."""


class BareGame:
    def __init__(self, game, dealt):
        self._game = game
        self.news = []
        self._take(dealt)

    def _take(self, outcome):
        self.position = outcome.position
        # A new list, so that a shallow copy can go its own way.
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
