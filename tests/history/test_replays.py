"""Looking back shows exactly what was seen live, and no more."""

import json

import httpx
import jsonpatch
import pytest

from longtable.catalogue.catalogue import Catalogue
from longtable.table.export.timeline import TimelineBuilder
from longtable.table.reducer import apply, new_table
from tests.support.exports import finished
from tests.support.play import party, raw_socket

GAMES = Catalogue.discover().offered


@pytest.fixture
async def http(shared_node):
    async with httpx.AsyncClient(base_url=f"{shared_node.url}/api/tables/", timeout=60) as client:
        yield client


def moments(start, patches):
    """Each `seq`, with the view after it and its news, from a view and the patches that follow."""
    view = start["view"]
    for patch in patches:
        jsonpatch.apply_patch(view, patch["ops"], in_place=True)
        yield patch["seq"], json.dumps(view, sort_keys=True), patch.get("news", [])


async def replayed(http, code, first, **query):
    seen = []
    while True:
        query |= {"at": first, "steps": 90}
        stretch = (await http.get(f"{code}/replay", params=query)).json()
        seen += moments(stretch, stretch["steps"])
        if (first := seen[-1][0]) == stretch["last"]:
            return seen


@pytest.mark.parametrize("game", [*GAMES, "wager"])
async def test_every_seat_at_every_seq_replays_as_it_was_sent_live(api, http, game):
    size = max(2, GAMES[game].game.min_seats) if game in GAMES else 2
    watched = []
    async with (
        party(api, game, size, seed="replay", start=False) as group,
        api.connect(group.code, on_frame=watched.append) as spectator,
    ):
        await group.act(0, {"type": "table.start"})
        await group.finish()
        await spectator.until_seq(group.players[0].seq)
    for seat, frames in [*enumerate(group.frames), (None, watched)]:
        state, *patches = map(json.loads, frames)
        eyes = {} if seat is None else {"seat": seat}
        assert await replayed(http, group.code, state["seq"], **eyes) == list(
            moments(state, patches)
        )


async def test_a_brief_replay_has_a_pages_view_with_the_details_beside_it(api, http):
    async with party(api, "genesia", 2, seed="replay") as group:
        await group.act(group.table["waiting"][0])
        seat = {"authorization": f"Bearer {group.seats[0].token}"}
        whole, brief = [
            (await http.get(f"{group.code}/replay?{query}", headers=seat)).json()["view"]["you"]
            for query in ("", "brief=1")
        ]
    assert "details" not in whole
    assert brief["game"] != whole["game"] == brief["game"] | brief["details"]


async def test_a_brief_replays_details_follow_its_steps_and_are_only_ones_own(api, http):
    async with party(api, "genesia", 2, seed="replay") as group:
        first = group.players[0].seq
        await group.play_until(lambda _: group.players[0].seq > first + 10)
        path = f"{group.code}/replay?at={first}&steps=200"
        me = {"authorization": f"Bearer {group.seats[1].token}"}
        whole, brief = [(await http.get(path + q, headers=me)).json() for q in ("", "&brief=1")]
        public = (await http.get(f"{path}&brief=1")).json()
        rival = await http.get(f"{path}&brief=1&seat=0", headers=me)
    wholes, briefs = (
        [json.loads(view)["you"] for _, view, _ in moments(each, each["steps"])]
        for each in (whole, brief)
    )
    assert [you["game"] | you["details"] for you in briefs] == [you["game"] for you in wholes]
    assert briefs[0]["details"] != briefs[-1]["details"]
    assert (public["view"]["you"], rival.status_code) == (None, 403)


async def test_during_a_game_the_past_is_ones_own_or_public(api, http):
    async with party(api) as group:
        await group.play_until(lambda _: group.players[0].seq > 10)
        path, me = f"{group.code}/replay?at=5&steps=200", f"Bearer {group.seats[1].token}"
        own = (await http.get(path, headers={"authorization": me})).json()
        public = await http.get(path)
        rival = await http.get(f"{path}&seat=0", headers={"authorization": me})
    assert (own["view"]["you"]["seat"], own["last"]) == (1, 11)
    assert [step["seq"] for step in own["steps"]] == list(range(6, 12))
    assert public.json()["view"]["you"] is None
    assert "card." not in public.text
    assert rival.status_code == 403


@pytest.mark.parametrize("query", ["at=0", "at=99", "steps=201", "steps=x"])
async def test_a_stretch_out_of_range_is_refused(api, http, query):
    response = await http.get(f"{await api.create_table('wager')}/replay?{query}")
    assert (response.status_code, response.json()["error"]["code"]) == (400, "bad_request")


async def test_a_timeline_grows_with_its_game(api, http):
    async with party(api, "newborn-world", options={"eras": 1}) as group:
        early = (await http.get(f"{group.code}/timeline")).json()
        await group.finish()
        whole = (await http.get(f"{group.code}/timeline")).json()
    assert early["marks"] == [{"seq": 5, "kind": "stage", "label": "Era 1"}]
    assert (whole["first"], whole["last"]) == (5, group.players[0].seq)
    raised = {n["seq"] for n in group.players[0].news if n["type"] in ("ascent", "apex")}
    assert len(raised) == 4
    assert raised <= {mark["seq"] for mark in whole["marks"] if mark["kind"] == "turning_point"}


def timeline_of(match):
    builder, table = TimelineBuilder(match.rules), new_table(match.log[0])
    for record in match.log[1:]:
        builder.note(table := apply(match.rules, table, record))
    return builder.timeline


def stages(timeline):
    return [mark["label"] for mark in timeline["marks"] if mark["kind"] == "stage"]


def test_genesia_is_marked_by_ages_and_its_chart_ends_at_the_final_scores():
    match = finished(GAMES["genesia"], seats=3)
    timeline = timeline_of(match)
    assert stages(timeline) == ["Age I", "Age II", "Age III"]
    finals = [series["points"][-1][1] for series in timeline["series"]]
    assert finals == list(match.table.position.result.details["scores"])


def test_the_world_eater_is_marked_by_rounds_and_charts_both_sides_life():
    timeline = timeline_of(finished(GAMES["world-eater"]))
    assert stages(timeline)[:3] == ["Choosing the Guard", "Round 1", "Round 2"]
    assert [series["seat"] for series in timeline["series"]] == [0, 1]
    assert all(len(series["points"]) > 1 for series in timeline["series"])


async def test_those_who_ask_are_told_how_many_are_watching(api, shared_node):
    async with party(api) as group, raw_socket(shared_node, group.code) as player:
        await player.ask({"t": "hello", "token": group.seats[0].token, "presence": True})
        assert await player.receive() == {"t": "presence", "watching": 0, "connected": [2, 3, 4]}
        async with api.connect(group.code):
            assert (await player.receive())["watching"] == 1
        assert (await player.receive())["watching"] == 0
    assert "presence" not in "".join(group.frames[0])
