"""The dev table through its routes. A save is stood in for by loading a copy of the game."""

import subprocess
import sys
from itertools import count
from shutil import copytree

import httpx
import pytest

from longtable.dev import table
from longtable.dev.server import Job, dev_app
from longtable.dev.session import Session
from longtable.engine import fill
from longtable.web.routes.pages import STATIC
from tests.support.dev import edit
from tests.support.edge import edge
from tests.support.processes import ROOT
from tests.support.tutorial import EXAMPLES, written_out


class Author:
    def __init__(self, source, scratch):
        self.source, self.scratch, self.saves = source, scratch, count()
        self.load()

    def load(self):
        self.folder = copytree(self.source.parent, self.scratch / f"save-{next(self.saves)}")
        self.session = Session(self.folder, self.scratch / "table.json")
        app = dev_app(Job(self.folder, "my-laptop", self.scratch), self.session)
        self.http = httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://[::1]")

    def save(self, before, after):
        line = edit(self.source, before, after)
        self.load()
        return line

    async def post(self, name, **body):
        return await self.http.post(f"/dev/api/{name}", json=body)

    async def add(self, *numbers, note=""):
        for n in numbers:
            (seat,) = self.now["shown"]["waiting"]
            reply = await self.post("move", seat=seat, action={"type": "add", "n": n, "note": note})
        return reply

    @property
    def now(self):
        return self.session.snapshot

    @property
    def total(self):
        return self.now["shown"]["screens"][-1]["view"]["game"]["total"]


@pytest.fixture
def author(source, tmp_path):
    return Author(source, tmp_path)


async def test_it_shows_each_seat_the_state_and_the_steps(author):
    await author.post("deal", seats=12, seed="x", options={"start": 5})
    await author.add(2)
    shown = author.now["shown"]
    yours = [screen["view"]["you"] for screen in shown["screens"]]
    assert [you and you["seat"] for you in yours] == [*range(12), None]
    assert shown["state"] == [
        {"name": "total", "value": "7", "changed": True},
        {"name": "note", "value": "''", "changed": False},
    ]
    assert shown["steps"] == ["Add(seat=1)"]


async def test_moves_that_a_save_refuses_come_back_with_the_next(author):
    await author.add(1, 3, 2)
    author.save("MOST = 3", "MOST = 2")
    (problem,) = author.now["problems"]
    assert (problem["move"], problem["refused"], author.now["held"], author.total) == (
        2,
        True,
        1,
        1,
    )
    author.save("MOST = 2", "MOST = = 2")
    author.save("MOST = = 2", "MOST = 4")
    assert (author.now["problems"], author.now["at"], author.total) == ([], 3, 6)


async def test_playing_on_from_the_slider_replaces_only_another_future(author):
    await author.add(1, 2, 3)
    await author.post("slider", at=1)
    author.load()
    assert author.total == 1
    assert (await author.add(9)).status_code == 400
    await author.add(2)
    assert (author.total, len(author.now["moves"])) == (3, 3)
    await author.post("slider", at=0)
    await author.post("bot")
    assert (author.total, len(author.now["moves"])) == (1, 3)
    await author.add(3)
    assert (author.total, len(author.now["moves"])) == (4, 2)


@pytest.mark.parametrize(
    ("before", "after", "during", "said"),
    [
        ("MOST = 3", "MOST = (3", "load", "SyntaxError"),
        ("MOST = 3", "MOST = three", "load", "NameError"),
        ("MOST = 3", "raise SystemExit(2)", "load", "SystemExit"),
        ('setup.options["start"]', 'setup.options["end"]', "deal", "KeyError: 'end'"),
        ('move.number("n")', "1 // 0", "move", "ZeroDivisionError"),
        ("total = state.total +", "while True: total = 0 *", "move", "a loop that never ends"),
        ('"total": scene.state.total', '"total": scene.total', "view", "AttributeError"),
        (
            "def public_view(self, scene):",
            "def public_view(self, scene):\n        return {1j}",
            "view",
            "TypeError",
        ),
        ("sight.offers[0]", "sight.offers[1]", "bot", "IndexError"),
        (
            "def bot(self, sight, chance):",
            "def bot(self, sight, chance):\n        return {}",
            "bot",
            "chose {}",
        ),
    ],
)
async def test_a_fault_is_shown_with_its_line_until_it_is_mended(
    author, monkeypatch, before, after, during, said
):
    if "while" in after:
        monkeypatch.setattr(table, "SECONDS", 0.1)
    await author.add(2)
    line = author.save(before, after)
    if during == "bot":
        await author.post("bot", seat=1)
    (problem,) = author.now["problems"]
    assert problem["during"] == during
    assert said in problem["message"]
    place = problem["places"][0]
    assert (place["file"], place["line"]) == (str(author.folder / "game.py"), line)
    author.save(after, before)
    assert (author.now["problems"], author.total) == ([], 2)


ADD = "class Add(engine.Turn):"
MAY = ADD + "\n    asides = {}\n    def optional_offers(self, state): return {}"
BUZZ = "engine.offer('buzz', 'Buzz')"


@pytest.mark.parametrize(
    ("before", "after", "said"),
    [
        ("min_seats,", "undo_rule = False\n    min_seats,", "needs NoUndo() or UndoByConsent()"),
        ("min_seats,", "undo_rule = engine.NoUndo\n    min_seats,", "needs NoUndo() or"),
        ("min_seats,", "default_clock = 30\n    min_seats,", "needs MoveClock(seconds) or"),
        (ADD, ADD + "\n    seconds_allowed = 10", "Add.seconds_allowed must be a method"),
        (ADD, ADD + "\n    undo_rule = engine.NoUndo()", "def undo_rule(self, state, move)"),
        (ADD, MAY.format("('buzz',)", f"[{BUZZ}]"), "Add.optional_offers must return a dict"),
        (ADD, MAY.format("('buzz',)", f"{{1: {BUZZ}}}"), "with a list for each seat"),
        (ADD, MAY.format("('buzz')", f"{{1: [{BUZZ}]}}"), "asides = ('buzz',)"),
        ("Add(1 - self.seat)", "Add", "not a class: write Add(…)"),
        ("flow.then(Add(1 - self.seat))", "0", "Add called neither flow.then nor flow.finish"),
        ("flow.then(Add(1 - self.seat))", "flow.finish(['Owls'])", "the winners must be seats"),
        ("flow.then(Add(1 - self.seat))", "flow.finish([0], scores={'Owls': 1})", "scores= must"),
    ],
)
async def test_a_newcomers_mistake_is_named_with_its_cure(author, before, after, said):
    await author.add(2)
    author.save(before, after)
    (problem,) = author.now["problems"]
    assert said in problem["message"]
    assert not any(place["source"].startswith("@") for place in problem["places"])


async def test_a_save_that_changes_how_many_play_deals_for_the_nearest_number(author):
    await author.add(2)
    author.save("= 2, 12", "= 4, 12")
    assert (author.now["problems"], author.now["deal"]["seats"], author.total) == ([], 4, 2)


async def test_a_move_that_raises_is_played_once_it_is_mended(author):
    author.save('move.number("n")', "n")
    await author.add(3)
    assert (author.now["problems"][0]["move"], author.total) == (1, 0)
    author.save("total + n", 'total + move.number("n")')
    assert author.total == 3


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("deal", {"seats": 13}),
        ("deal", {"seats": 2, "options": {"start": 1}}),
        ("move", {"seat": -1, "action": {"type": "add", "n": 1, "note": ""}}),
        ("move", {"seat": 1, "action": {"type": "add", "n": 1, "note": "", "prompt": 1}}),
        ("move", {"seat": 1, "action": {}}),
        ("move", {"seat": 0, "action": "time_out"}),
        ("bot", {"seat": 0}),
        ("slider", {"at": -1}),
    ],
)
async def test_a_bad_request_changes_nothing(author, name, body):
    await author.add(1)
    assert (await author.post(name, **body)).is_client_error
    author.load()
    assert (author.total, len(author.now["moves"]), author.now["problems"]) == (1, 1, [])


async def test_saved_positions_pass_under_pytest_and_overwrite_nothing(author):
    (own := author.folder / "test_game.py").write_text("# Mine.\n")
    await author.post("deal", seats=3, seed='it\'s "1"', options={"start": 5})
    await author.add(3, note="\"\\\n'é😀\u202e")
    await author.post("move", seat=1, action="time_out")
    titles = ["game", "Game!", "../../x y", "", "Двойка ²"]
    files = [(await author.post("test", title=title)).json()["file"] for title in titles]
    while author.now["shown"]["waiting"]:
        await author.post("bot")
    files.append((await author.post("test", title="the end")).json()["file"])
    names = ["game_2", "game_3", "x_y", "after_move_2", "двойка_2", "the_end"]
    assert files == [str(author.folder / f"test_{name}.py") for name in names]
    assert own.read_text() == "# Mine.\n"

    def run():
        command = [sys.executable, "-B", "-m", "pytest", "-q", "--disable-plugin-autoload"]
        return subprocess.run(command, cwd=author.folder, capture_output=True, text=True).stdout

    assert "6 passed" in run()
    edit(author.folder / "game.py", '"total": scene.state.total', '"total": -scene.state.total')
    assert "6 failed" in run()


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"host": "localhost:8000", "origin": "http://localhost:8000"}, 200),
        ({"host": "192.168.1.9:8000"}, 200),
        ({"host": "my-laptop:8000"}, 200),
        ({"host": "localhost:8000", "origin": "http://localhost:3000"}, 403),
        ({"host": "localhost:8000", "origin": "null"}, 403),
        ({"host": "other.example:8000", "origin": "http://other.example:8000"}, 403),
        ({"host": "localhost.other.example", "sec-fetch-site": "same-origin"}, 403),
    ],
)
async def test_only_its_own_pages_are_answered(author, headers, status):
    assert (await author.http.get("/dev/api/snapshot", headers=headers)).status_code == status
    assert (await author.http.post("/dev/api/bot", json={}, headers=headers)).status_code == status
    assert len(author.now["moves"]) == (status == 200)


async def test_an_ordinary_server_has_no_route_or_script_of_it(author, tmp_path):
    scripts = [file.name for file in (STATIC / "dev/assets").glob("dev-*.js")]
    pages = ["/dev", "/dev/seat", "/dev/api/snapshot", *(f"/dev/assets/{name}" for name in scripts)]
    assert scripts
    assert {(await author.http.get(path)).status_code for path in pages} == {200}
    roundabout = ["/dev.html", "/assets/%2e%2e/dev/dev.html", *(f"/assets/{s}" for s in scripts)]
    async with edge(tmp_path) as site:
        assert {(await site.http.get(path)).status_code for path in pages + roundabout} == {404}
        assert (await site.http.post("/dev/api/test", json={})).status_code == 404
    served = [*STATIC.glob("*.*"), *STATIC.glob("assets/*")]
    assert [file.name for file in served if b"/dev/api" in file.read_bytes()] == []


async def test_an_offer_is_answered_on_its_present_terms_and_replays(tmp_path):
    author = Author(written_out(ROOT / "docs/recipes/optional-moves.md", tmp_path / "g"), tmp_path)
    await author.post("deal", seats=3)
    replies, seen = [], []
    for price in (1, 2):
        await author.post("move", seat=0, action={"type": "ask", "price": price})
        seen += author.now["shown"]["screens"][2]["view"]["you"]["offers"]
    for offer in seen:
        replies.append((await author.post("move", seat=2, action=fill(offer))).status_code)
    author.load()
    assert (replies, author.now["at"], author.now["problems"]) == ([400, 200], 3, [])


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda folder: folder.name)
async def test_bots_play_each_example_and_a_save_replays_them(example, tmp_path):
    author = Author(example / "game.py", tmp_path)
    for _ in range(6):
        await author.post("bot")
    played = author.now
    author.load()
    assert (author.now["at"], author.now["problems"]) == (6, [])
    assert author.now["shown"] == played["shown"]
