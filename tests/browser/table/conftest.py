import pytest

from tests.browser.table.party import MYTH, NAMES, Party


@pytest.fixture
def gather(api, new_phone):
    """Seats a party, with Otter as its host, and deals unless told not to."""

    async def party(game=MYTH, people=3, bots=0, deal=True, seed="night", **options):
        code = await api.create_table(game, {"bot_seconds": 0, **options}, seed=seed)
        tokens = {name: (await api.sit(code, name)).token for name in NAMES[:people]}
        party = Party(api, new_phone, code, tokens)
        for control in ["add_bot"] * bots + ["start"] * deal:
            await party.use("Otter", control)
        return party

    return party
