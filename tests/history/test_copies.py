"""Exports, imports, forks and rematches, on real servers."""

import asyncio
import hashlib

import httpx
import pytest

from longtable.catalogue.catalogue import Catalogue
from longtable.catalogue.plugins import own_pack
from longtable.engine.content.packs import Pack
from longtable.table.export import exports
from longtable.table.state import Rules
from longtable_client import Refused, Server, random_action
from tests.conftest import WAGER
from tests.support.exports import finished, joined, lines_of
from tests.support.play import party
from tests.support.processes import run_longtable


async def played(api, game="wager", **details):
    async with party(api, game, **details) as group:
        await group.finish()
    return group


async def test_an_unfinished_game_cannot_be_exported_or_forked(api):
    async with party(api) as group:
        for attempt in (api.export(group.code), api.fork(group.code, 5)):
            with pytest.raises(Refused, match=r"not over.*not_finished"):
                await attempt


async def test_an_export_holds_no_token_and_replays_on_another_server(api, own_node, open_store):
    group = await played(api, "newborn-world", options={"eras": 1})
    export, last = await api.export(group.code), group.players[0].seq
    assert len(export.splitlines()) == last + 2
    assert group.table["nonces"] == [line["nonce"] for line in lines_of(export)[2:5]]
    for seat in group.seats:
        hashed = hashlib.sha256(seat.token.encode()).hexdigest()
        assert not [word for word in (seat.token, hashed, '"token') if word.encode() in export]
    async with Server(own_node.url) as other:
        with pytest.raises(Refused, match=rf"Line {last + 2}: .*cut short"):
            await other.import_game(b"".join(export.splitlines(keepends=True)[:-1]))
        code, token = await other.import_game(export)
        await asyncio.to_thread(own_node.restart)
        for at in (5, 26, last):
            _, there = await other.view(code, at=at, seat=1)
            _, here = await api.view(group.code, at=at, seat=1)
            assert there == here | {"table": here["table"] | {"code": code, "imported": True}}
        assert lines_of(await other.export(code))[2:] == lines_of(export)[2:]
        with pytest.raises(Refused, match="table_started"):
            await other.sit(code, "Late")
        for stranger in (token, group.seats[0].token):
            with pytest.raises(Refused, match="bad_token"):
                await other.view(code, stranger)
    own_node.kill()
    assert [found async for found in (await open_store()).tables.codes()] == [code]


async def test_an_import_is_played_with_its_own_pack(api):
    game = Catalogue.discover().rules_of("newborn-world").game
    data = own_pack(game).data()
    for word in data["words"]:
        word["id"] = word["id"].replace("word.", "mine.")
    pack = Pack.of(data)
    match = finished(Rules(game, game.read_pack(data), (pack.hash,)), eras=1)
    lines = [exports.header_line(match.table, [pack]), *map(exports.record_line, match.log)]
    code, _ = await api.import_game(b"".join([*lines, exports.closing_line(match.table)]))
    _, view = await api.view(code, at=5, seat=0)
    assert view["you"]["game"]["hand"][0].startswith("mine.")
    assert await api.pack(view["table"]["packs"][0]) == data


async def resumed(api, parent, at, bots=2):
    """A fork's code, with one person seated and the game under way, and their token."""
    code = await api.fork(parent, at)
    token = (await api.sit(code, "Heron")).token
    async with api.connect(code, token) as host:
        for control in ["table.add_bot"] * bots + ["table.start"]:
            await host.act({"type": control})
    return code, token


async def test_a_fork_opens_its_seats_at_that_move_and_leaves_the_original_alone(api, tmp_path):
    group = await played(api, options={"bot_seconds": 0}, seed="known")
    export, (_, then) = await api.export(group.code), await api.view(group.code, at=13, seat=0)
    code = await api.fork(group.code, 13)
    token = (await api.sit(code, "Heron")).token
    async with api.connect(code, token) as host:
        table = host.view["table"]
        assert table["fork"] == {
            "code": group.code,
            "at": 13,
            "names": ["Seat 0", "Seat 1", "Seat 2"],
        }
        assert (table["status"], table["seeded"], host.offers) == ("lobby", False, [])
        assert table["seed_hash"] != then["table"]["seed_hash"]
        assert "Every secret dealt before that move is public" in host.news[-2]["text"]
        await host.act({"type": "table.add_bot"})
        with pytest.raises(Refused, match="needs 1 more player"):
            await host.act({"type": "table.start"})
        await host.act({"type": "table.add_bot"})
        with pytest.raises(Refused, match="it seats 3"):
            await api.sit(code, "One too many")
        with pytest.raises(Refused, match="bad_token"):
            await api.view(code, group.seats[0].token)
        _, begun = await api.view(code, token, at=await host.act({"type": "table.start"}))
        assert (begun["game"], begun["you"]["game"]) == (then["game"], then["you"]["game"])
        async for offers in host.turns():
            await host.act(random_action(offers))
    assert (await api.view(code, at=13, seat=0))[1]["you"] == then["you"]
    assert await api.export(group.code) == export

    (tmp_path / "fork.jsonl").write_bytes(await api.export(code))
    said = run_longtable("verify", tmp_path / "fork.jsonl", "--game", WAGER).stdout
    assert f"Fingerprint: {host.view['table']['fingerprint']}" in said
    assert f"first 13 records are copied from table {group.code}" in said
    cut_short = (await api.export(code)).splitlines(keepends=True)[:9]
    with pytest.raises(Refused, match=r"Line 10: .*cut short"):
        await api.import_game(b"".join(cut_short))
    for at in (10, 14, 15, 20):
        await resumed(api, code, at)


async def test_a_fork_does_not_draw_what_the_public_seed_foretells(api):
    group = await played(api, "newborn-world", options={"eras": 1})
    drawn = set()
    for _ in range(3):
        code, token = await resumed(api, group.code, 5)
        async with api.connect(code, token) as host:
            await host.act({"type": "throw", "words": host.view["you"]["game"]["hand"]})
            drawn.add(tuple(host.view["you"]["game"]["hand"]))
    assert len(drawn) == 3


async def test_a_fork_out_of_range_or_after_the_end_is_refused(api):
    group = await played(api)
    last = group.players[0].seq
    for at, words in ((0, "from 1 to"), (last + 1, "from 1 to"), (last, "over by"), ("5", "“at”")):
        with pytest.raises(Refused, match=words):
            await api.fork(group.code, at)
    await resumed(api, group.code, 2, bots=1)


async def test_everyone_gets_the_same_rematch_and_the_export_does_not_change(api, shared_node):
    async with httpx.AsyncClient(base_url=shared_node.url) as http:

        async def rematch(seat):
            headers = {"authorization": f"Bearer {seat.token}"}
            return (await http.post(f"/api/tables/{seat.code}/rematch", headers=headers)).json()

        async with party(api, options={"bot_seconds": 7}) as group:
            assert (await rematch(group.seats[0]))["error"]["code"] == "not_finished"
            await group.finish()
            export = await api.export(group.code)
            (code,) = {made["code"] for made in await asyncio.gather(*map(rematch, group.seats))}
            await group.players[2].until(lambda view: view["table"]["rematch"] == code)
    assert (await api.view(code))[1]["table"]["options"]["bot_seconds"] == 7
    assert await api.export(group.code) == export


async def test_verify_and_replay_work_on_a_file(api, tmp_path):
    group = await played(api, "newborn-world", options={"eras": 1})
    file, lines = tmp_path / "game.jsonl", lines_of(await api.export(group.code))
    file.write_bytes(joined(lines))
    verified = run_longtable("verify", file)
    assert verified.returncode == 0
    assert verified.stdout.endswith(f"Fingerprint: {group.table['fingerprint']}\n")
    (shown,) = lines_of(run_longtable("replay", file, "--at", 9, "--seat", 2, "--json").stdout)
    assert shown == (await api.view(group.code, at=9, seat=2))[1]
    whole, own = (
        run_longtable("replay", file).stdout,
        run_longtable("replay", file, "--seat", 1).stdout,
    )
    assert [whole.count(f"> Seat {seat}: Vote") for seat in range(3)] == [4, 4, 4]
    assert [own.count(f"> Seat {seat}: Vote") for seat in range(3)] == [0, 4, 0]
    assert "--at must be from 1 to" in run_longtable("replay", file, "--at", 999).stderr
    lines[8]["player"] = 99
    file.write_bytes(joined(lines))
    failed = run_longtable("verify", file)
    assert (failed.returncode, failed.stdout) == (1, "")
    assert failed.stderr.startswith("Line 9: the rules refuse this move.")
    assert run_longtable("verify", tmp_path / "none").stderr.endswith(
        "No such file or directory.\n"
    )
