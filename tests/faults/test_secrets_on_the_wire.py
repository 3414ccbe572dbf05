"""Every byte that a real server sends, searched for what its reader may not know."""

import hashlib
import hmac
import itertools
import json

import pytest

from longtable_client import Refused, Server
from tests.support.play import party


def hidden_from(viewer, group):
    others = [p.view["you"]["game"] for seat, p in enumerate(group.players) if seat != viewer]
    secrets = [card for own in others for card in own["hand"]]
    if not group.players[0].view["game"]["standings"]:
        secrets += [own["agenda"] for own in others]
    return [json.dumps(secret) for secret in secrets]


async def test_nobody_is_sent_anothers_hand_or_agenda(api):
    async with party(api, "newborn-world", 4, seed="wire") as group:
        watched = []
        async with api.connect(group.code, on_frame=watched.append) as spectator:
            frames = dict(enumerate(group.frames)) | {None: watched}
            checked = 0
            while group.table["status"] == "playing":
                for viewer, heard in frames.items():
                    token = None if viewer is None else group.seats[viewer].token
                    sent = "".join(heard) + json.dumps(await api.view(group.code, token))
                    async with api.connect(group.code, token) as newcomer:
                        sent += json.dumps([newcomer.view, *newcomer.news])
                        with pytest.raises(Refused) as refused:
                            await newcomer.act({"type": "give", "words": ["word.a", "word.b"]})
                    sent += refused.value.message
                    secrets = hidden_from(viewer, group)
                    assert [secret for secret in secrets if secret in sent] == []
                    checked += len(secrets)
                    heard.clear()
                await spectator.until_seq(
                    await group.act(group.random.choice(group.table["waiting"]))
                )
    assert checked > 1000


async def heard_by_seat_0_and_a_spectator(api, *, pick, ballots):
    """One event of a seeded game. `pick` orders the words given, and `ballots` are cast."""
    async with party(api, "newborn-world", 5, seed="twins") as group:
        watched = []
        async with api.connect(group.code, on_frame=watched.append) as spectator:
            for seat, player in enumerate(group.players):
                words = player.view["you"]["game"]["hand"][:2]
                await group.act(
                    seat, {"type": "give", "words": words[:: pick if seat else 1]}, id="g"
                )
            for seat in range(5):
                await group.act(seat, id="t")
            for seat, teller in enumerate(ballots):
                seq = await group.act(seat, {"type": "vote", "teller": teller}, id="v")
            await spectator.until_seq(seq)
    assert spectator.view["game"]["chronicle"][0]["story"]["teller"] == 1
    return [frame for frames in (group.frames[0], watched) for frame in frames[2:]]


async def test_other_ballots_with_the_same_winner_send_the_very_same_bytes(api):
    landslide = await heard_by_seat_0_and_a_spectator(api, pick=1, ballots=[1, 0, 1, 1, 1])
    narrow = await heard_by_seat_0_and_a_spectator(api, pick=-1, ballots=[1, 2, 1, 4, 3])
    assert landslide == narrow


def deal_by_the_manual(seed, nonces, cards):
    """The shuffle as docs/log.md describes it, sharing no code with the server."""
    parts = json.dumps(["deal", seed, *nonces], separators=(",", ":"))
    key = hashlib.sha256(parts.encode()).hexdigest().encode()
    draws = (hmac.new(key, str(n).encode(), "sha256").digest()[:8] for n in itertools.count())
    numbers = (int.from_bytes(draw, "big") for draw in draws)
    for place in range(len(cards) - 1, 0, -1):
        other = next(n for n in numbers if n < 2**64 - 2**64 % (place + 1)) % (place + 1)
        cards[place], cards[other] = cards[other], cards[place]
    return cards


@pytest.mark.usefixtures("redis_server")  # So that its files are in the folder that is searched.
async def test_the_log_proves_the_deal_and_holds_no_token(own_node, open_store):
    async with Server(own_node.url) as api, party(api, "newborn-world") as group:
        pack = await api.pack(group.table["packs"][0])
    own_node.kill()
    entries = await (await open_store()).log.read(group.code, 1, 100)
    created, *seated, _ = (json.loads(entry.body) for entry in entries)
    assert (created["format"], created["rules"], created["packs"]) == (2, 2, group.table["packs"])
    assert len(bytes.fromhex(created["seed"])) == 32
    assert hashlib.sha256(created["seed"].encode()).hexdigest() == group.table["seed_hash"]
    nonces = [record["nonce"] for record in seated]
    deck = deal_by_the_manual(created["seed"], nonces, [word["id"] for word in pack["words"]])
    assert [card for p in group.players for card in p.view["you"]["game"]["hand"]] == deck[:18]

    on_disk = b"".join(f.read_bytes() for f in own_node.folder.rglob("*") if f.is_file())
    sent = "".join(frame for frames in group.frames for frame in frames)
    for seat, record in zip(group.seats, seated, strict=True):
        assert record["token_hash"].encode() in on_disk
        assert seat.token.encode() not in on_disk
        assert not [
            s for s in (record["token_hash"], record["nonce"], created["seed"]) if s in sent
        ]
