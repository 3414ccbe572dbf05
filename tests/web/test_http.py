import hashlib
import json

import httpx
import pytest

from longtable.table.limits import LARGEST_MESSAGE
from longtable.web.limits import DEEPEST_JSON
from tests.support.edge import refusal
from tests.support.play import party


@pytest.fixture
async def http(shared_node):
    async with httpx.AsyncClient(base_url=shared_node.url) as client:
        yield client


def bearer(seat):
    return {"authorization": f"Bearer {seat.token}"}


async def test_games_are_listed_with_their_seats_and_options(api):
    games = {game["id"]: game for game in await api.games()}
    assert games["newborn-world"]["title"] == "The Newborn World"
    assert games["newborn-world"]["seats"] == {"min": 3, "max": 5}
    assert games["newborn-world"]["options"]["eras"]["one"] == [1, 2, 3]
    assert games["wager"]["seats"] == {"min": 2, "max": 4}


async def test_a_new_table_publishes_its_seeds_hash_in_any_letter_case(http):
    made = (await http.post("/api/tables", json={"game": "wager", "seed": "abc"})).json()
    assert made["seed_hash"] == hashlib.sha256(b"abc").hexdigest()
    seen = (await http.get(f"/api/tables/{made['code'].lower()}/view")).json()
    assert seen["view"]["you"] is None
    expected = {"code": made["code"], "status": "lobby", "seeded": True, "result": None}
    assert seen["view"]["table"].items() >= (expected | {"seed_hash": made["seed_hash"]}).items()


async def test_unseeded_tables_have_seeds_of_their_own(http):
    made = [(await http.post("/api/tables", json={"game": "wager"})).json() for _ in range(2)]
    assert made[0]["seed_hash"] != made[1]["seed_hash"]


async def test_a_pack_is_served_under_its_hash(api, http):
    _, view = await api.view(await api.create_table("newborn-world"))
    (pinned,) = view["table"]["packs"]
    response = await http.get(f"/api/packs/{pinned}")
    assert hashlib.sha256(response.content).hexdigest() == pinned
    assert "immutable" in response.headers["cache-control"]
    assert refusal(await http.get("/api/packs/0")) == (404, "unknown_pack")


async def test_faces_are_sent_only_when_a_browser_lacks_them(api, http):
    path = f"/api/tables/{await api.create_table('wager')}/faces"
    tag = (await http.get(path)).headers["etag"]
    assert (await http.get(path, headers={"if-none-match": tag})).status_code == 304
    assert (await http.get(path, headers={"if-none-match": '"old"'})).json() == {}


async def test_a_key_recovers_its_seat_even_after_the_deal(api):
    code = await api.create_table("wager")
    host, guest = await api.sit(code, "Otter"), await api.sit(code, "Moth", key="secret")
    async with api.connect(code, host.token) as player:
        seq = await player.act({"type": "table.start"})
    assert await api.sit(code, "Another name", key="secret") == guest
    assert (await api.view(code))[0] == seq
    elsewhere = await api.sit(await api.create_table("wager"), "Moth", key="secret")
    assert elsewhere.token != guest.token


async def test_full_and_started_tables_refuse_a_seat(api, http):
    async with party(api, size=4, start=False) as group:
        path, body = f"/api/tables/{group.code}/seats", {"name": "Late"}
        assert refusal(await http.post(path, json=body)) == (409, "table_full")
        await group.act(0, {"type": "table.start"})
        assert refusal(await http.post(path, json=body)) == (409, "table_started")


async def test_another_seats_view_is_refused_until_the_game_is_over(api, http):
    async with party(api) as group:
        path, me = f"/api/tables/{group.code}/view", bearer(group.seats[0])
        for query, headers in (("seat=1", me), ("seat=1&at=5", me), ("seat=0", {})):
            response = await http.get(f"{path}?{query}", headers=headers)
            assert refusal(response) == (403, "not_your_seat")
        assert (await http.get(f"{path}?seat=0", headers=me)).json()["view"]["you"]["seat"] == 0
        await group.finish()
        assert (await api.view(group.code, seat=1))[1] == group.players[1].view


async def test_a_past_view_is_what_that_seat_saw_live(api):
    async with party(api) as group:
        player, seen = group.players[1], {}
        for _ in range(10):
            await group.act(group.table["waiting"][0])
            seen[player.seq] = json.loads(json.dumps(player.view))
        for seq, view in seen.items():
            assert await api.view(group.code, group.seats[1].token, at=seq) == (seq, view)


async def test_a_wrong_token_is_refused_and_locks_nobody_out(api, http):
    async with party(api) as group, party(api) as other:
        path = f"/api/tables/{group.code}/view"
        for header in ("Bearer wrong", "Bearer", group.seats[0].token):
            response = await http.get(path, headers={"authorization": header})
            assert refusal(response) == (401, "bad_token")
        assert refusal(await http.get(path, headers=bearer(other.seats[0]))) == (401, "bad_token")
        assert (await http.get(path, headers=bearer(group.seats[0]))).status_code == 200


@pytest.mark.parametrize("query", ["at=0", "at=2", "at=-1", "at=x", "at=²", "seat=0", "seat="])
async def test_a_view_out_of_range_is_refused(api, http, query):
    response = await http.get(f"/api/tables/{await api.create_table('wager')}/view?{query}")
    assert refusal(response) == (400, "bad_request")


@pytest.mark.parametrize("code", ["AAAAAA", "nope", "%00", "ÅÅÅÅÅÅ", "x" * 500])
async def test_an_unknown_code_is_refused(http, code):
    assert refusal(await http.get(f"/api/tables/{code}/view")) == (404, "unknown_table")
    response = await http.post(f"/api/tables/{code}/seats", json={"name": "Otter"})
    assert refusal(response) == (404, "unknown_table")


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (b"", (400, "bad_request")),
        (b"{", (400, "bad_request")),
        (b"[]", (400, "bad_request")),
        (b"\xff", (400, "bad_request")),
        (b"[" * 5000, (400, "bad_request")),
        (b'{"game":7}', (400, "bad_request")),
        (b'{"game":"wager","seed":7}', (400, "bad_request")),
        (b'{"game":"wager","seed":"\\ud800"}', (400, "bad_request")),
        (b'{"game":"wager","options":{"x":1}}', (400, "bad_option")),
        (b'{"game":"chess"}', (404, "unknown_game")),
        (b" " * (LARGEST_MESSAGE + 1), (413, "too_large")),
    ],
    ids=lambda value: str(value)[:40],
)
async def test_a_bad_body_is_refused(http, body, expected):
    assert refusal(await http.post("/api/tables", content=body)) == expected


async def test_unknown_routes_and_methods_answer_in_json(http):
    assert refusal(await http.get("/api/nothing")) == (404, "not_found")
    assert refusal(await http.delete("/api/games")) == (405, "bad_request")


async def test_an_invitation_is_a_qr_code_unless_the_address_is_too_long(api, http):
    path = f"/api/tables/{await api.create_table('wager')}/invite.svg"
    assert (await http.get(path)).headers["content-type"] == "image/svg+xml"
    assert refusal(await http.get(path, headers={"host": "x" * 3000})) == (400, "bad_request")


@pytest.mark.parametrize(
    ("depth", "code"), [(DEEPEST_JSON, "bad_option"), (DEEPEST_JSON + 1, "bad_request")]
)
async def test_json_that_is_nested_too_deeply_is_refused(http, depth, code):
    nested = json.loads("[" * (depth - 2) + "]" * (depth - 2))
    body = {"game": "wager", "seed": "[{" * 50, "options": {"x": nested}}
    assert refusal(await http.post("/api/tables", json=body)) == (400, code)
