import asyncio

import pytest
from websockets.exceptions import ConnectionClosed

from longtable.web.limits import NO_ADDRESS_LIMITS, AddressLimits, Rate
from longtable.web.settings import Settings
from tests.support.edge import coming_from, edge, refusal
from tests.support.play import party

SCHOOL, ELSEWHERE = "192.0.2.1", "192.0.2.2"
LIMITED = (429, "rate_limited")


def only(count):
    """So slow to refill that no test sees it do so."""
    return Rate(count, 0.001)


async def new_table(site, address):
    return await site.http.post("/api/tables", json={"game": "wager"}, headers=coming_from(address))


async def look(site, code, address=SCHOOL, token=None):
    return await site.http.get(f"/api/tables/{code}/view", headers=coming_from(address, token))


async def guess(site, count):
    replies = await asyncio.gather(*(look(site, f"AAAA{n:02}") for n in range(count)))
    return [reply.status_code for reply in replies]


async def test_new_tables_are_limited_for_each_address(tmp_path):
    async with edge(tmp_path, tables=only(2)) as site:
        for _ in range(3):
            mistake = await site.http.post("/api/tables", json={}, headers=coming_from(SCHOOL))
            assert mistake.status_code == 400
        replies = await asyncio.gather(*(new_table(site, SCHOOL) for _ in range(5)))
        assert sorted(reply.status_code for reply in replies) == [200, 200, 429, 429, 429]
        refused = await new_table(site, SCHOOL)
        assert refusal(refused) == LIMITED
        assert f"Try again in {refused.headers['retry-after']} seconds." in refused.text
        assert len([code async for code in site.app.registry.store.tables.codes()]) == 2
        assert (await new_table(site, ELSEWHERE)).status_code == 200


async def test_an_ipv6_network_is_one_address(tmp_path):
    async with edge(tmp_path, tables=only(1)) as site:
        hosts = ("2001:db8::1", "2001:db8::ffff:2", "2001:db8:0:1::1")
        assert [(await new_table(site, host)).status_code for host in hosts] == [200, 429, 200]


async def test_forwarded_addresses_are_ignored_from_anyone_but_a_proxy(tmp_path, caplog):
    async with edge(tmp_path, Settings(limits=AddressLimits(tables=only(1)))) as site:
        assert (await new_table(site, SCHOOL)).status_code == 200
        assert refusal(await new_table(site, ELSEWHERE)) == LIMITED
    assert caplog.text.count("--trusted-proxy") == 1


async def test_a_client_cannot_forge_its_forwarded_address(tmp_path):
    async with edge(tmp_path, tables=only(1)) as site:
        assert (await new_table(site, SCHOOL)).status_code == 200
        assert refusal(await new_table(site, f"{ELSEWHERE}, {SCHOOL}")) == LIMITED


async def test_copies_and_rematches_are_counted(tmp_path):
    async with edge(tmp_path, copies=only(2), tables=only(1)) as site, party(site.api) as group:
        await group.finish()
        table, export = f"/api/tables/{group.code}", await site.api.export(group.code)
        assert (await site.http.post("/api/imports", content=export)).status_code == 200
        assert (await site.http.post(f"{table}/forks", json={"at": 6})).status_code == 200
        for path in ("/api/imports", "/api/imports%0A", f"{table}/forks", f"{table}/rematch"):
            assert refusal(await site.http.post(path, content=export)) == LIMITED


async def test_seat_claims_are_limited_for_each_address(tmp_path):
    async with edge(tmp_path, claims=only(1)) as site, party(site.api) as group:

        async def claim(seat, address):
            path, body = f"/api/tables/{group.code}/claims", {"seat": seat, "name": "Moth"}
            return await site.http.post(path, json=body, headers=coming_from(address))

        assert (await claim(1, SCHOOL)).status_code == 200
        assert refusal(await claim(2, SCHOOL)) == LIMITED
        assert (await claim(2, ELSEWHERE)).status_code != 429


async def test_a_large_import_counts_for_more(tmp_path):
    async with edge(tmp_path, copies=only(3)) as site, party(site.api) as group:
        await group.finish()
        export = await site.api.export(group.code)
        padded = export + b" " * (2 << 20)
        assert (await site.http.post("/api/imports", content=padded)).status_code == 200
        assert refusal(await site.http.post("/api/imports", content=export)) == LIMITED


async def test_reading_logs_is_charged_by_its_cost_and_play_goes_on(tmp_path):
    async with edge(tmp_path, work_seconds=only(1.0001)) as site, party(site.api) as group:
        table = f"/api/tables/{group.code}"
        assert (await site.http.get(f"{table}/replay?at=1&steps=5")).status_code == 200
        for heavy in ("replay", "timeline", "log", "view?at=1", "view?%61t=1"):
            assert refusal(await site.http.get(f"{table}/{heavy}")) == LIMITED
        assert (await site.http.get(f"{table}/view")).status_code == 200
        assert (await site.http.get(f"{table}/replay", headers=coming_from(ELSEWHERE))).is_success
        await group.finish()


async def test_a_flood_of_requests_leaves_pages_and_health_alone(tmp_path, caplog):
    async with edge(tmp_path, requests=only(3)) as site:
        statuses = [(await site.http.get("/api/games")).status_code for _ in range(5)]
        assert statuses == [200, 200, 200, 429, 429]
        assert (await site.greeting("AAAAAA"))["code"] == "rate_limited"
        assert (await site.http.get("/healthz")).status_code == 200
        assert (await site.http.get("/")).status_code != 429
    assert caplog.text.count("Refused 127.0.0.1") == 1


async def test_sockets_are_limited_for_each_address(tmp_path):
    async with edge(tmp_path, sockets=2) as site:
        code, school = await site.api.create_table("wager"), coming_from(SCHOOL)
        async with site.socket(code, school) as first, site.socket(code, school):
            async with site.socket(code, school) as third:
                error = await third.receive()
                assert (error["code"], error.get("final")) == ("rate_limited", None)
                with pytest.raises(ConnectionClosed) as closed:
                    await third.receive()
                assert closed.value.rcvd.code == 1013
            assert (await first.ask({"t": "hello"}))["t"] == "state"
            assert (await site.greeting(code, coming_from(ELSEWHERE)))["t"] == "state"
        async with asyncio.timeout(60):
            while (await site.greeting(code, school))["t"] != "state":
                pass


async def test_past_the_limit_right_and_wrong_codes_get_the_same_refusal(tmp_path):
    async with edge(tmp_path, wrong_codes=only(3)) as site:
        hidden = await site.api.create_table("wager")
        assert sorted(await guess(site, 10)) == [404] * 3 + [429] * 7
        for code in (hidden, "BBBBBB"):
            for token in (None, "wrong"):
                assert refusal(await look(site, code, token=token)) == LIMITED
                frame = await site.greeting(code, coming_from(SCHOOL), token)
                assert frame["code"] == "rate_limited"
        assert (await look(site, hidden, ELSEWHERE)).status_code == 200


async def test_wrong_codes_on_sockets_count_too(tmp_path):
    async with edge(tmp_path, wrong_codes=only(1)) as site:
        answers = [(await site.greeting(code))["code"] for code in ("AAAAAA", "BBBBBB")]
        assert answers == ["unknown_table", "rate_limited"]


async def test_wrong_codes_do_not_block_tables_that_the_address_already_knows(tmp_path):
    async with edge(tmp_path, wrong_codes=only(1)) as site:
        watched, first, second, public = [await site.api.create_table("wager") for _ in range(4)]
        seats = [await site.api.sit(code, "Otter") for code in (first, second, public)]
        async with site.api.connect(public, seats[2].token) as host:
            await host.act({"type": "table.list"})
        await look(site, watched)
        assert 429 in await guess(site, 2)

        assert (await look(site, first, token=seats[0].token)).status_code == 200
        async with site.socket(second, coming_from(SCHOOL)) as socket:
            state = await socket.ask({"t": "hello", "token": seats[1].token})
            assert state["view"]["you"]["seat"] == 0
            move = {"t": "act", "id": "a", "action": {"type": "table.add_bot"}}
            assert (await socket.ask(move))["acks"] == ["a"]
        made = (await new_table(site, SCHOOL)).json()["code"]
        for code in (watched, first, second.lower(), public, made):
            assert (await look(site, code)).status_code == 200


async def test_asking_again_for_a_deleted_table_is_one_wrong_code(tmp_path):
    async with edge(tmp_path, wrong_codes=only(2)) as site:
        assert {(await look(site, "AAAAAA")).status_code for _ in range(5)} == {404}
        assert (await look(site, await site.api.create_table("wager"))).status_code == 200


async def test_with_limits_off_guesses_are_not_counted(tmp_path):
    async with edge(tmp_path, Settings(limits=NO_ADDRESS_LIMITS)) as site:
        assert set(await guess(site, 70)) == {404}
        assert not site.app.admission.rejections
