"""Ratings, and the saved tally that must always equal counting every result in order."""

import asyncio
import random
from io import BytesIO

from longtable.catalogue.catalogue import Catalogue
from longtable.clock import now_ms
from longtable.clubs import archive, ratings
from longtable.clubs.archive import Archive
from longtable.history.backup import back_up
from longtable.history.restore import restore
from longtable.store import backup_file
from longtable.store.sqlite import SqliteStore
from tests.people.person import on_sqlite


def sides(*teams):
    """Each team is its place, and a letter for each person."""
    return [{"people": list(t[1:]), "place": int(t[0]), "won": t[0] == "1"} for t in teams]


def counted(*results):
    tally = {"title": "Decree", "played": 0, "players": {}}
    for result in results:
        ratings.count_in(tally, result)
    return tally


def entry(number, at, result):
    table = {"code": f"{number:06}", "game": "decree", "title": "Decree", "status": "finished"}
    return {"table": {**table, "at": at}, "seq": 9, "seated": [], "sides": result}


def test_a_larger_team_is_not_expected_to_win_and_partners_are_not_opponents():
    many, few = counted(sides("1abc", "2d"))["players"], counted(sides("1d", "2abc"))["players"]
    assert many["a"]["mu"] == many["c"]["mu"] == few["d"]["mu"] > 25 > many["d"]["mu"]
    assert (many["a"]["ahead"], many["a"]["level"]) == ({"d": 1}, {})


def test_a_draw_moves_the_stronger_player_down_and_the_weaker_up():
    before = counted(sides("1a", "2b"))["players"]
    after = counted(sides("1a", "2b"), sides("1a", "1b"))["players"]
    assert before["a"]["mu"] > after["a"]["mu"] > after["b"]["mu"] > before["b"]["mu"]


def test_past_the_limit_whoever_played_longest_ago_is_forgotten(monkeypatch):
    monkeypatch.setattr(ratings, "MOST_PLAYERS", 3)
    players = counted(*(sides("1a", f"2{guest}") for guest in "xyz"))["players"]
    assert (set(players), players["a"]["ahead"]) == (set("ayz"), {"y": 1, "z": 1})


async def test_servers_that_write_in_any_order_while_others_read_reach_the_same_tally(store):
    chance, servers, now = random.Random(1), [Archive(store) for _ in range(3)], now_ms()
    results = [
        sides(*(f"{chance.randint(1, 3)}{person}" for person in chance.sample("abcde", 3)))
        for _ in range(30)
    ]
    # Pairs end in the same millisecond, and the last few are too recent to be saved.
    entries = [entry(n, now - (29 - n) // 2 * 20_000, result) for n, result in enumerate(results)]

    async def work(server):
        for each in chance.sample(entries, len(entries)):
            await server.put("club", each)
            await server.tallies("club")

    await asyncio.gather(*map(work, servers))
    assert await servers[0].tallies("club") == {"decree": counted(*results)}
    await servers[1].strike("club", "000003")
    assert await servers[2].tallies("club") == {"decree": counted(*results[:3], *results[4:])}


@on_sqlite
async def test_a_saved_tally_is_used_until_a_restore_adds_results(store, tmp_path, monkeypatch):
    elsewhere, results = SqliteStore(tmp_path / "other"), [sides("1a", "2b"), sides("1b", "2a")]
    await Archive(elsewhere).put("club", entry(0, 1000, results[0]))
    await back_up(elsewhere, file := BytesIO())
    await elsewhere.close()
    await Archive(store).put("club", entry(1, 2000, results[1]))
    await Archive(store).tallies("club")
    with monkeypatch.context() as patched:
        patched.setattr(archive, "count_in", None)
        assert await Archive(store).tallies("club") == {"decree": counted(results[1])}
    await restore(store, Catalogue([]), backup_file.read(file))
    assert await Archive(store).tallies("club") == {"decree": counted(*results)}
