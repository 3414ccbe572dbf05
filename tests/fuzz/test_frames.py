"""Damaged frames and request bodies are refused in words, or are ones that can be played."""

import logging
from collections import Counter

from longtable.engine import Chance, Refusal, random_action
from longtable.live.limits import Limits
from longtable.table.records import Acted
from longtable.table.reducer import apply
from longtable.web.limits import NO_ADDRESS_LIMITS
from longtable.web.routes import API_ROUTES
from longtable.web.settings import Settings
from longtable.web.sockets.frames import Act, read_frame
from tests.fuzz.mutations import cases, damaged
from tests.fuzz.soundness import check_kept, check_refusal, check_shown
from tests.games.bundled import BUNDLED, each_game
from tests.people.person import Person
from tests.support.edge import edge
from tests.support.play import party
from tests.support.push import push_service
from tests.support.random_records import append_random_record
from tests.support.table_driver import Pottering, TableDriver


def any_action(you, random):
    chance = Chance(str(random.random()))
    return random_action(random.choice([o for o in (you["offers"], you["controls"]) if o]), chance)


def every_state(rules):
    """Yields a table after each record of a random game, and then starts another game."""
    for number in range(1_000_000):
        chance = Chance(f"night {number}")
        driver = TableDriver(rules, people=3, start=False, seed=str(number), move_seconds=30)
        yield driver
        driver.use(0, "start")
        while not driver.table.ended:
            yield driver
            append_random_record(driver, chance)
        yield driver


@each_game
def test_damaged_moves_and_controls_are_refused_or_playable_in_any_state(game):
    rules, outcomes = BUNDLED[game], Counter()
    for random, driver in zip(cases(game, 80), every_state(rules), strict=False):
        table = driver.table
        seat = random.choice(table.waiting or range(len(table.players)))
        you = driver.view(seat)["you"]
        for _ in range(12 if you["offers"] or you["controls"] else 0):
            sent = b'{"t":"act","id":"a","action":%b}' % damaged(any_action(you, random), random)
            try:
                frame = read_frame(sent)
                assert isinstance(frame, Act)
                record = Acted(table.seq + 1, driver.now, driver.id(seat), frame.id, frame.action)
                after = apply(rules, table, record)
            except Refusal as refusal:
                check_refusal(refusal.code, refusal.message)
                outcomes[refusal.code] += 1
            else:
                check_shown(rules, after)
                if outcomes["played"] % 10 == 0:
                    check_kept(rules, after, record)
                outcomes["played"] += 1
    assert outcomes.keys() >= {"played", "bad_frame", "bad_choice", "not_offered"}


def unlimited(folder, **settings):
    settings = Settings(limits=NO_ADDRESS_LIMITS, **settings)
    return edge(folder, settings, [Pottering()], table_limits=Limits(rate_limited=False))


def faults_in(caplog):
    return [record for record in caplog.records if record.levelno >= logging.ERROR]


async def test_a_socket_stays_open_after_damaged_frames(tmp_path, caplog):
    heard = Counter()
    async with (
        unlimited(tmp_path) as site,
        party(site.api, "pottering") as group,
        site.socket(group.code) as socket,
    ):
        hello = {"t": "hello", "token": group.seats[1].token, "talk": True}
        await socket.ask(hello)
        for random in cases("socket", 400):
            id = str(random.random())
            frames = (
                {"t": "act", "id": id, "action": {"type": "table.chat", "text": "Hello"}},
                {"t": "say", "id": id, "channel": "plot", "text": "Hello", "name": "Moth"},
                hello,
            )
            await socket.send(damaged(random.choice(frames), random))
            # Commands are answered in order, so this one's refusal comes after any answer.
            await socket.send({"t": "act", "id": f"after {id}", "action": {"type": "none"}})
            answers = []
            while (frame := await socket.receive()).get("id") != f"after {id}":
                answers.append(frame)
            assert answers
            for frame in answers:
                heard[frame["t"]] += 1
                if frame["t"] == "error":
                    check_refusal(frame["code"], frame["message"])
        await group.all_reach(await group.act(0, {"type": "stop"}))
    assert heard.keys() == {"error", "patch", "said"}
    assert not faults_in(caplog)


async def test_a_damaged_hello_gets_a_view_or_a_final_error(tmp_path, caplog):
    heard = set()
    async with unlimited(tmp_path) as site, party(site.api, "pottering") as group:
        token = group.seats[1].token
        hello = {"t": "hello", "token": token, "since": 2, "presence": True, "talk": True}
        for random in cases("hello", 80):
            async with site.socket(group.code) as socket:
                frame = await socket.ask(damaged(hello, random))
            heard.add(frame["t"])
            if frame["t"] == "error":
                assert frame["final"]
                check_refusal(frame["code"], frame["message"])
    assert heard == {"state", "error"}
    assert not faults_in(caplog)


async def test_damaged_request_bodies_never_cause_a_server_error(tmp_path, caplog):
    async with (
        push_service() as service,
        unlimited(tmp_path, push_services=service.settings.push_services) as site,
        party(site.api, "pottering") as playing,
        party(site.api, "pottering") as over,
    ):
        await over.act(0, {"type": "stop"})
        table = {"game": "pottering", "options": {"move_seconds": 3600, "bot_seconds": 1}}
        seat = {"name": "Otter", "colour": "#aabbcc", "nonce": "n", "key": "k"}
        device = service.new_device().subscription
        # Subscribed at a finished table, so that nothing is ever sent to a damaged endpoint.
        bodies = {
            "create_table": (None, table | {"seed": "s"}),
            "take_seat": (None, seat),
            "claim": (playing, {"seat": 1, "name": "Heron", "key": "k"}),
            "fork": (over, {"at": 5}),
            "subscribe": (over, device),
            "unsubscribe": (over, device),
            "rematch": (None, table),
            "choose_pack": (None, {"name": "Standard", "paste": "", "alone": False}),
        }
        me = await Person.new(site, "Otter")
        club = await me.do("POST", "/api/clubs", {"name": "Burrow"})
        invitation = await me.do("POST", f"/api/clubs/{club['id']}/invitation")
        # The server allows no webhook's host, so nothing is ever sent to a damaged address.
        as_a_profile = {
            "give_password": {"password": "p"},
            "create_profile": {"name": "Heron", "device": "Phone"},
            "recover_profile": {"recovery": "not a phrase"},
            "join_profile": {"link": "not a link"},
            "rename_profile": {"name": "Heron"},
            "my_seat": {"take_back": False},
            "adopt_seat": {"token": "not a token"},
            "create_club": {"name": "Holt"},
            "preview_club": {"invitation": invitation["invitation"]},
            "join_club": {"invitation": invitation["invitation"]},
            "rename_club": {"name": "Holt"},
            "set_role": {"organiser": True},
            "set_webhook": {"url": service.url, "turns": True},
            "create_club_table": table,
        }
        bodies |= {name: (over, body) for name, body in as_a_profile.items()}
        routes = {route.name: route for route in API_ROUTES}
        takers = {name for name, r in routes.items() if isinstance(r.takes, type)}
        assert bodies.keys() == takers

        for name, (group, body) in bodies.items():
            statuses = set()
            for random in cases(name, 12 if name in as_a_profile else 25):
                code, token = (group.code, group.seats[0].token) if group else ("", "none")
                if group is None:
                    code = await site.api.create_table("pottering")
                    token = (await site.api.sit(code, "Host")).token
                token = me.token if name in as_a_profile else token
                if name == "rematch":
                    live = site.app.registry.loaded[code]
                    for move in ("table.start", "stop"):
                        await live.act(live.current.table.host, move, {"type": move})
                reply = await site.http.request(
                    routes[name].method,
                    routes[name].path.format(code=code, club=club["id"], member=club["you"]),
                    content=damaged(body, random),
                    headers={"authorization": f"Bearer {token}"},
                )
                statuses.add(reply.status_code)
                if not reply.is_success:
                    check_refusal(**reply.json()["error"])
            assert 400 in statuses and max(statuses) < 500, name
    assert not faults_in(caplog)
