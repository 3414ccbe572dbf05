"""A secret step, as it reaches a watch link and the phones of players who are away."""

from longtable.push import reminders
from tests.asking.test_secret_answers import HOOT, TwoOwls
from tests.support.edge import edge
from tests.support.push import push_service, subscribe
from tests.support.waiting import eventually


async def test_all_get_the_same_push_and_a_watch_link_hears_no_answer(tmp_path, monkeypatch):
    monkeypatch.setattr(reminders, "POLL_SECONDS", 0.01)
    async with push_service() as service, edge(tmp_path, service.settings, [TwoOwls()]) as site:
        code = await site.api.create_table("owls")
        seats = [await site.api.sit(code, name) for name in ("Otter", "Heron", "Moth", "Wren")]
        phones = [service.new_device() for _ in seats[1:]]
        for seat, phone in zip(seats[1:], phones, strict=True):
            await subscribe(site.http, seat, phone)
        link = (await site.http.get(f"/api/tables/{code}/watch-link")).json()["id"]

        async def read_by_link():
            pages = ("view", "timeline", "moves", "replay")
            replies = [await site.http.get(f"/api/tables/{link}/{page}") for page in pages]
            return [reply.raise_for_status().json() | {"now": 0} for reply in replies]

        frames = []
        async with (
            site.api.connect(code, seats[0].token) as lark,
            site.api.connect(link, on_frame=frames.append) as watcher,
        ):
            await watcher.until_seq(dealt := await lark.act({"type": "table.start"}))
            await eventually(lambda: all(phone.pushes for phone in phones))
            before = await read_by_link()
            frames.clear()
            async with site.api.connect(code, seats[1].token) as owl:
                await owl.act(HOOT)
            assert await read_by_link() == before
            await lark.chat("Anyone up?")
            await watcher.until_seq(dealt + 1)
            assert len(frames) == 1 and "Anyone up?" in frames[0]
        first, *others = ([push.message for push in phone.pushes] for phone in phones)
        assert others == [first, first]
