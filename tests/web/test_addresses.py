import asyncio

import httpx
import pytest

from longtable.catalogue.catalogue import Catalogue
from longtable.live.registry import TableRegistry
from longtable.web.addresses import ranked
from longtable.web.app import build_app
from longtable.web.settings import Settings
from tests.support.wager import Wager

LAN, PUBLIC = "http://192.168.1.20:8000", "https://games.example.org"


def test_the_home_network_comes_before_containers_and_vpns():
    interfaces = [
        ("lo", "127.0.0.1"),
        ("docker0", "172.17.0.1"),
        ("virbr0", "192.168.122.1"),
        ("eth1", "169.254.3.4"),
        ("utun3", "10.8.0.2"),
        ("en0", "10.0.0.7"),
    ]
    assert ranked(interfaces) == ["10.0.0.7", "192.168.122.1", "172.17.0.1", "10.8.0.2"]


@pytest.mark.parametrize("store_kind", ["sqlite"])
@pytest.mark.parametrize(
    ("browsing", "public_url", "invited_to"),
    [
        ("http://localhost:8000", None, LAN),
        ("http://127.0.0.1:8000", None, LAN),
        ("http://[::1]:8000", None, LAN),
        ("http://laptop.local:8000", None, "http://laptop.local:8000"),
        ("http://localhost:8000", PUBLIC, PUBLIC),
    ],
)
async def test_an_invitation_is_an_address_that_a_phone_can_reach(
    store, browsing, public_url, invited_to
):
    registry = TableRegistry(store, Catalogue([Wager()]))
    code = (await registry.create("wager", {}, None)).code
    app = build_app(Settings(public_url), lambda: asyncio.sleep(0, registry))
    # In process: no connection is made to any of these addresses.
    http = httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url=browsing)
    async with app.router.lifespan_context(app), http:
        app.state.context.lan_url = LAN
        invite = await http.get(f"/api/tables/{code.lower()}/invite")
    assert invite.json() == {"url": f"{invited_to}/t/{code}"}
