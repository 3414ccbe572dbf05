"""The served descriptions hold for what a real server really sends."""

import json
from dataclasses import replace

from jsonschema import Draft202012Validator
from openapi_spec_validator import validate

from longtable.catalogue.catalogue import Catalogue
from longtable.push.services import Service
from longtable.web.routes import API_ROUTES
from tests.support.edge import edge
from tests.support.play import party
from tests.support.push import push_service
from tests.support.webhooks import webhook_receiver


def checker(document, schema):
    """Stricter than what is served: a field that its model does not name is a fault here."""

    def closed(value, name=None):
        if isinstance(value, list):
            return [closed(item) for item in value]
        if not isinstance(value, dict):
            return value
        # Games add fields of their own to these.
        shut = "properties" in value and name not in ("NewsItem", "ResultInfo")
        inner = {key: closed(item, key) for key, item in value.items()}
        return {"additionalProperties": False} | inner if shut else inner

    shared = {key: document[key] for key in ("components", "$defs") if key in document}
    return Draft202012Validator(closed(shared | schema))


class Tour:
    """Calls operations by their ids, as a generated client would, and checks both directions."""

    def __init__(self, http, document):
        self.http, self.document, self.done = http, document, set()
        self.operations = {
            operation["operationId"]: (method, path, operation)
            for path, methods in document["paths"].items()
            for method, operation in methods.items()
        }

    def check(self, content, kind, body):
        if schema := (content.get(kind) or content["*/*" if kind not in content else kind]):
            checker(self.document, schema["schema"]).validate(json.loads(body))

    async def call(self, id, body=None, token=None, query=None, refused=False, **places):
        method, path, operation = self.operations[id]
        headers = {"authorization": f"Bearer {token}"} if token else {}
        schemes = {scheme for way in operation["security"] for scheme in way}
        assert refused or schemes & {"seatToken", "profileToken"} or not token
        assert set(query or ()) <= {parameter["name"] for parameter in operation["parameters"]}
        if isinstance(body, dict):
            body = json.dumps(body)
            self.check(operation["requestBody"]["content"], "application/json", body)
        url = path.format(**places)
        reply = await self.http.request(method, url, content=body, headers=headers, params=query)
        assert reply.is_success != refused, reply.text
        promised = operation["responses"]["default" if refused else "200"]["content"]
        self.check(promised, reply.headers["content-type"].partition(";")[0], reply.content)
        self.done.add(id)
        return reply


async def tour_a_club(tour, me, game, webhook):
    club = (await tour.call("create_club", {"name": "Burrow"}, me)).json()
    at = {"club": club["id"], "member": club["you"]}
    invitation = (await tour.call("club_invitation", token=me, **at)).json()["invitation"]
    await tour.call("preview_club", {"invitation": invitation})
    await tour.call("join_club", {"invitation": invitation}, me)
    await tour.call("rename_club", {"name": "Holt"}, me, **at)
    await tour.call("set_role", {"organiser": True}, me, **at)
    await tour.call("set_webhook", {"url": webhook}, me, **at)
    at["code"] = (await tour.call("create_club_table", {"game": game}, me, **at)).json()["code"]
    for id in (
        *("club", "my_clubs", "club_tables", "club_archive", "club_standings", "strike_table"),
        *("remove_webhook", "replace_invitations", "delete_club"),
    ):
        await tour.call(id, token=me, **at)
    await tour.call("remove_member", token=me, refused=True, **at)


async def test_every_route_is_described_and_keeps_to_its_description(tmp_path):
    games = [Catalogue.discover().rules_of("newborn-world").game]
    async with (
        push_service() as service,
        webhook_receiver() as channel,
        edge(
            tmp_path, replace(service.settings, webhook_hosts=(Service.named(channel.url),)), games
        ) as site,
    ):
        document = (await site.http.get("/api/openapi.json")).json()
        validate(document)
        tour = Tour(site.http, document)
        described = {(method.upper(), path) for method, path, _ in tour.operations.values()}
        assert described == {(route.method, route.path_format) for route in API_ROUTES}

        game = "newborn-world"
        await tour.call("create_table", {"game": "chess"}, refused=True)
        code = (await tour.call("create_table", {"game": game, "seed": "a"})).json()["code"]
        token = (await tour.call("take_seat", {"name": "Otter"}, code=code)).json()["token"]
        await tour.call("choose_pack", {"paste": "teapot"}, token, code=code)
        await tour.call("pasted", code=code)
        device = service.new_device()
        await tour.call("subscribe", device.subscription, token, code=code)
        await tour.call("unsubscribe", {"endpoint": device.endpoint}, token, code=code)
        async with site.api.connect(code, token) as host:
            for control in ("list", "add_bot", "add_bot", "start"):
                await host.act({"type": f"table.{control}"})
            assert (await tour.call("listed")).json()["tables"]
            await tour.call("hint", token=token, code=code)
            claim = (await tour.call("claim", {"seat": 1, "name": "Heron"}, code=code)).json()
            await tour.call("withdraw_claim", token=claim["token"], code=code)
            for id in ("withdraw_claim", "take_seat_back"):
                await tour.call(id, token=claim["token"], refused=True, code=code)
            await tour.call("lost_seat", token=token, refused=True, code=code)
            await tour.call("view", token=token, query={"seat": 0}, code=code)
            await host.act({"type": "table.abandon"})
            await tour.call("pack", hash=host.view["table"]["packs"][0])
        await tour.call("replay", token=token, query={"at": 1, "steps": 20}, code=code)
        await tour.call("take_in", (await tour.call("export", code=code)).content)
        await tour.call("replace_watch_link", token=token, code=code)
        await tour.call("fork", {"at": 5}, code=code)
        await tour.call("rematch", {"game": game}, token, code=code)
        made = (await tour.call("create_profile", {"name": "Otter"})).json()
        me = made["token"]
        await tour.call("recover_profile", {"recovery": made["recovery"]})
        link = (await tour.call("new_device_link", token=me)).json()["link"]
        await tour.call("join_profile", {"link": link, "device": "Laptop"})
        await tour.call("adopt_seat", {"token": token}, me, code=code)
        await tour.call("rename_profile", {"name": "Heron"}, me)
        await tour.call("my_tables", token=me, query={"limit": 1, "q": "otter"})
        for id in ("my_seat", "profile", "new_recovery_phrase", "sign_out"):
            await tour.call(id, token=me, code=code, device="none")
        await tour_a_club(tour, me, game, channel.url)
        await tour.call("screen_file", refused=True, game=game, path="screen.js")
        await tour.call("give_password", {"password": "any will do here"})
        for id in tour.operations.keys() - tour.done - {"delete_table", "delete_profile"}:
            await tour.call(id, code=code, game=game)
        await tour.call("delete_table", token=token, code=code)
        await tour.call("delete_profile", token=me)


async def test_real_frames_keep_to_their_schema(tmp_path):
    async with edge(tmp_path) as site, party(site.api, options={"move_seconds": 3600}) as group:
        schema = (await site.http.get("/api/frames.schema.json")).json()
        Draft202012Validator.check_schema(schema)
        ours, theirs = (
            checker(schema, {"$ref": f"#/$defs/{side}Frame"}) for side in ("Client", "Server")
        )
        await group.act(0, {"type": "table.chat", "text": "Good luck"})
        await group.act(0, {"type": "table.pause"})
        heard = {}
        async with site.socket(group.code) as watcher:
            for frame in (
                {"t": "hello", "presence": True, "talk": True},
                {"t": "ping"},
                {"t": "say", "id": "a", "channel": "spectators", "text": "Oh", "name": "Moth"},
                {"t": "act", "id": "b", "action": {"type": "bid"}},
            ):
                ours.validate(frame)
                await watcher.send(frame)
            while heard.keys() != {"state", "pong", "presence", "said", "error"}:
                frame = await watcher.receive()
                heard[frame["t"]] = frame
        await group.finish()
    for frame in (*heard.values(), *map(json.loads, group.frames[0])):
        theirs.validate(frame)
    assert not theirs.is_valid(heard["state"] | {"view": {}})
    assert not ours.is_valid({"t": "act", "action": {}})
