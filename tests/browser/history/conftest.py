import pytest

from tests.browser.history import tables


@pytest.fixture(params=tables.GAMES)
def game(request):
    return request.param


@pytest.fixture(scope="session")
def finished_games():
    return {}


@pytest.fixture
def finished(api, finished_games):
    """Gives a finished game, played only once. Tests must leave it as they find it."""

    async def of(game):
        if game not in finished_games:
            finished_games[game] = await tables.finish(api, game)
        return finished_games[game]

    return of
