"""Writes the fixtures that pin a release. Those of earlier releases are never written again.

Check the release out in another folder and run its `scripts/install --dev`. Then, from the root
of this checkout, so that these scripts drive that release's server and client:

    RELEASE/.venv/bin/python -m tests.release.write tests/release/COMMIT

| File                       | Is                                                          |
|----------------------------|-------------------------------------------------------------|
| `sqlite.tar.gz`            | A data folder                                               |
| `redis.rdb`                | A dump of a Redis in which the same kinds of table were set |
| `backup.jsonl.gz`          | A backup of the data folder                                 |
| `exports/`                 | The finished games of both                                  |
| `{sqlite,redis}.json.gz`   | Each table's code and tokens, and what the release showed   |
| `surface.json`             | The names that programs may rely on                         |
"""

import asyncio
import gzip
import json
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

import httpx

import longtable
from longtable_client import Server
from tests.browser.chromium import chromium
from tests.release import surface
from tests.release.tables import finish, move_at_random, seated, shown
from tests.support.processes import LONGTABLE, LongtableServer, RedisServer

DOCS = Path(longtable.__file__).parents[2] / "docs"
NAMES = ["Otter", "Héron 鷺", "Vole"]
GAMES = {"genesia": (2, {}), "newborn-world": (3, {"eras": 1}), "world-eater": (3, {})}
WORDS = "teapot, order\nlighthouse\ncrème brûlée"


async def lobby(api, game, people=None, **options):
    seats, usual = GAMES[game]
    code = await api.create_table(game, {"bot_seconds": 0, **usual, **options})
    keys = [f"the key of seat {seat} at {code}" for seat in range(people or seats)]
    tokens = [(await api.sit(code, NAMES[n], key=key)).token for n, key in enumerate(keys)]
    return {"code": code, "tokens": tokens, "keys": keys}


async def begin(party, moves):
    await party.act(0, {"type": "table.chat", "text": "Ready? ☕"}, id="first-chat")
    await party.act(0, {"type": "table.start"})
    await move_at_random(party, moves)


async def agree(party):
    for seat, player in enumerate(party.players):
        if "table.agree" in player.controls:
            request = party.table["requests"][-1]["id"]
            await party.act(seat, {"type": "table.agree", "request": request})


async def ask_to_undo(party):
    while not (able := [n for n, p in enumerate(party.players) if "table.undo" in p.controls]):
        await move_at_random(party, 1)
    await party.act(able[0], {"type": "table.undo"})


async def half_played(api, game):
    """Has a granted undo, a seat that changed hands, and chat of every kind."""
    table = await lobby(api, game)
    async with seated(api, table) as party:
        await begin(party, 6 if game == "newborn-world" else 40)
        table["earlier"] = [party.players[0].seq]
        await ask_to_undo(party)
        await agree(party)
        await move_at_random(party, 1)
        table["channels"] = {"spectator": ["spectators"]}
        for channel in party.table["channels"]:
            for seat in channel["seats"]:
                await party.players[seat].say(channel["id"], f"Seat {seat} has a plan.")
                table["channels"][f"seat {seat}"] = [channel["id"]]
    async with api.connect(table["code"], talk=True) as spectator:
        await spectator.say("spectators", "Who is winning?", name="Wren")
    table["revoked"] = table["tokens"].pop()
    table["keys"].pop()
    claim = await api.claim(table["code"], len(table["tokens"]), "Marten")
    async with seated(api, table) as party:
        await agree(party)
    table["tokens"].append((await api.granted(claim)).token)
    async with seated(api, table) as party:
        await party.act(1, {"type": "table.chat", "text": "Sorry, my phone died."})
        await move_at_random(party, 1)
    return table


async def finished(api, game):
    table = await lobby(api, game)
    async with seated(api, table) as party:
        await begin(party, 6)
        await ask_to_undo(party)
        await agree(party)
        table["earlier"] = [party.players[0].seq]
        await finish(party)
    return table


async def set_tables(api):
    tables = {}
    for game in GAMES:
        tables[f"{game} in the lobby"] = await lobby(api, game)
        tables[f"{game} half played"] = await half_played(api, game)
        tables[f"{game} finished"] = await finished(api, game)

    table = tables["pasted words, a bot and an open undo"] = await lobby(api, "newborn-world", 2)
    await api.choose_pack(table["code"], table["tokens"][0], paste=WORDS)
    async with seated(api, table) as party:
        await party.act(0, {"type": "table.add_bot"})
        await begin(party, 3)
        await ask_to_undo(party)

    table = tables["a paused clock"] = await lobby(api, "newborn-world", move_seconds=600)
    async with seated(api, table) as party:
        await begin(party, 2)
        await party.act(0, {"type": "table.pause"})
        await agree(party)

    table = tables["a running clock"] = await lobby(api, "newborn-world", move_seconds=600)
    table["clock_runs"] = True
    async with seated(api, table) as party:
        await begin(party, 2)

    original = tables["genesia finished"]["code"]
    code = await api.fork(original, (await api.view(original))[0] - 30)
    tokens = [(await api.sit(code, name)).token for name in NAMES[:2]]
    table = tables["a fork"] = {"code": code, "tokens": tokens}
    async with seated(api, table) as party:
        await begin(party, 2)

    original = tables["newborn-world finished"]
    code = await api.rematch(original["code"], original["tokens"][0])
    tables["a rematch"] = {"code": code, "tokens": original["tokens"]}
    async with seated(api, tables["a rematch"]) as party:
        for player in party.players:
            await player.until(lambda _, seat=player: "table.set_nonce" not in seat.controls)

    code, token = await api.import_game(await api.export(original["code"]))
    tables["an import"] = {"code": code, "tokens": [], "deleting_token": token}
    return tables


async def write_store(node, store, folder):
    async with Server(node.url) as api:
        tables = await set_tables(api)
        for name, table in tables.items():
            table["seq"], view = await api.view(table["code"])
            table["shown"] = await shown(api, table)
            if view["table"]["status"] == "finished":
                export = await api.export(table["code"])
                table["export"] = f"exports/{store}-{name.replace(' ', '-')}.jsonl.gz"
                (folder / table["export"]).write_bytes(gzip.compress(export))
    async with httpx.AsyncClient(verify=False) as http:
        push = (await http.get(f"{node.url}/api/push")).json()
    written = json.dumps({"tables": tables, "push": push}, ensure_ascii=False)
    (folder / f"{store}.json.gz").write_bytes(gzip.compress(written.encode()))


async def read_surface(node):
    async with chromium() as browser:
        scripts = await surface.in_browser(browser, node)
    # TypeScript's private members are ordinary ones once built, so only the manual can tell.
    documented = set(re.findall(r"`(?:await )?(\w+)", first_column("browser-client.md")))
    for name in ("Server", "Connection"):
        members = scripts["longtable.js"][name]
        scripts["longtable.js"][name] = {key: {} for key in members if key in documented}
    return {
        "python": surface.python(),
        "commands": surface.commands(),
        "protocol": await surface.protocol(node),
        "browser": scripts,
        "error codes": sorted(re.findall(r"`(\w+)`", first_column("protocol.md", "## Errors"))),
    }


def first_column(page, after="#"):
    """The first cell of each row of the tables in a page of the release's manual."""
    text = (DOCS / page).read_text().partition(after)[2]
    return " ".join(re.findall(r"^\| (`.*?) \|", text, re.M))


def without_owner(member):
    return member.replace(uid=0, gid=0, uname="", gname="", deep=False)


def main(folder, scratch):
    (folder / "exports").mkdir(parents=True)
    unlimited = ["--rate-limits", "off"]

    with LongtableServer(scratch / "surface", "--game", surface.KIT_PROBE) as node:
        names = json.dumps(asyncio.run(read_surface(node)), indent=1, sort_keys=True)
    (folder / "surface.json").write_text(names + "\n")

    with LongtableServer(scratch / "sqlite", *unlimited) as node:
        asyncio.run(write_store(node, "sqlite", folder))
        backup = ["backup", folder / "backup.jsonl.gz", "--data", node.data]
        subprocess.run([*LONGTABLE, *backup], check=True)
        node.process.terminate()
        node.process.wait()
    with tarfile.open(folder / "sqlite.tar.gz", "w:gz") as archive:
        archive.add(node.data, "data", filter=without_owner)

    with RedisServer(scratch / "redis") as redis:
        with LongtableServer(scratch / "node", "--redis", redis.url, *unlimited) as node:
            asyncio.run(write_store(node, "redis", folder))
        redis.client().save()
    shutil.copy(redis.folder / "dump.rdb", folder / "redis.rdb")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(sys.argv[1]).resolve(), Path(temporary))
