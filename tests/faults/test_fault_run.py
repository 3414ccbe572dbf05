"""The fault run, short. `python -m tests.faults.run --long` is the same at length."""

import copy
import hashlib
import json

from longtable.catalogue.catalogue import Catalogue
from tests.faults.run import early_ack_server
from tests.faults.run.checker import check
from tests.faults.run.runner import Plan, run


def kinds(findings):
    return {finding.kind for finding in findings}


async def test_nothing_is_lost_while_nodes_and_redis_fail(tmp_path):
    rounds = [
        ("node killed", "Redis cut off"),
        ("node frozen", "Redis killed"),
        ("node drained", "Redis frozen"),
        ("players cut off", "Redis restarted"),
    ]
    outcome = await run(Plan("redis", rounds, moves=400), tmp_path)
    assert outcome.findings == []
    assert outcome.faults.total() == 8
    assert outcome.counters["moves"] >= 400
    for checked in ("bot moves", "undos", "controls and chat", "side lines"):
        assert outcome.counters[checked], checked


async def test_nothing_is_lost_while_a_cluster_fails_over(tmp_path):
    rounds = [
        ("node killed", "replica cut off, then elected"),
        ("primary frozen, replica elected",),
    ]
    outcome = await run(Plan("cluster", rounds, moves=200, think_seconds=0.1), tmp_path)
    assert outcome.findings == []
    assert outcome.faults.total() == 3


async def test_nothing_is_lost_while_sentinel_fails_over(tmp_path):
    rounds = [("replica cut off, then elected",)]
    outcome = await run(Plan("sentinel", rounds, moves=100, nodes=2, think_seconds=0.1), tmp_path)
    assert outcome.findings == []
    assert outcome.faults.total() == 1


async def test_a_server_that_acknowledges_early_is_caught(tmp_path):
    program = early_ack_server.PROGRAM
    plan = Plan("redis", [("node killed",)], moves=200, nodes=1, think_seconds=0, program=program)
    outcome = await run(plan, tmp_path)
    assert {"lost", "false state"} <= kinds(outcome.findings)


def with_records(stored, change):
    """Rewrites the log with a sound chain, as a faulty server would have written it."""
    records = [json.loads(body) for _, _, body in stored.entries]
    change(records)
    chain, stored.entries = "", []
    for seq, record in enumerate(records, 1):
        body = json.dumps({**record, "seq": seq}).encode()
        chain = hashlib.sha256(chain.encode() + body).hexdigest()
        stored.entries.append((f"{seq}-0", chain, body))


def first(records, holds):
    return next(n for n, record in enumerate(records) if holds(record))


def by_a_bot(record):
    return record.get("id", "").startswith("bot-")


def store_twice(holds):
    def repeat(records):
        records.insert(first(records, holds), records[first(records, holds)])

    return lambda stored, _: with_records(stored, repeat)


def lose_the_tail(stored, _):
    del stored.entries[4:]


def break_the_chain(stored, _):
    stored.entries[3] = (stored.entries[3][0], "0" * 64, stored.entries[3][2])


def hurry_a_bot(stored, _):
    with_records(stored, lambda records: records[first(records, by_a_bot)].update(at=0))


def refuse_a_stored_move(_, host):
    host.frames.append('{"t":"error","id":"c0","code":"stale_prompt"}')


def fail_in_the_rules(_, host):
    host.frames.append('{"t":"error","id":"c9999","code":"rules_error"}')


def show_another_host(_, host):
    host.frames[0] = host.frames[0].replace('"host":0', '"host":1')


def repeat_the_news(_, host):
    frames = [json.loads(frame) for frame in host.frames]
    n = first(frames, lambda frame: frame["t"] == "patch" and frame.get("news"))
    host.frames.insert(n + 1, json.dumps({**frames[n], "ops": []}))


TAMPERINGS = [
    ("lost", lose_the_tail),
    ("lost", lambda _, host: host.lines.update(said=("guard", "Hold the gate."))),
    ("broken log", break_the_chain),
    ("doubled", store_twice(lambda record: record.get("id") == "c0")),
    ("doubled", store_twice(by_a_bot)),
    ("out of turn", hurry_a_bot),
    ("refused yet stored", refuse_a_stored_move),
    ("wrong refusal", fail_in_the_rules),
    ("never sent", lambda _, host: host.commands.pop("c0")),
    ("unanswered", lambda _, host: host.commands.update(waiting={"type": "table.pause"})),
    ("false state", show_another_host),
    ("false news", repeat_the_news),
    ("overheard", lambda _, host: host.frames.append('{"t":"said","channel":"x","lines":[]}')),
    ("went backwards", lambda _, host: host.frames.append(host.frames[0])),
]


async def test_a_kill_on_sqlite_loses_nothing_and_tampered_evidence_is_caught(tmp_path):
    plan = Plan("sqlite", [("node killed",)], moves=150, tables=4, think_seconds=0.02)
    outcome = await run(plan, tmp_path)
    assert outcome.findings == []
    code, evidence = next(
        (code, (stored, transcripts))
        for code, (stored, transcripts) in outcome.evidence.items()
        if any(by_a_bot(json.loads(body)) for _, _, body in stored.entries)
    )
    catalogue = Catalogue.discover()
    for kind, tamper in TAMPERINGS:
        stored, transcripts = copy.deepcopy(evidence)
        tamper(stored, transcripts[0])
        assert kind in kinds(check(code, stored, transcripts, catalogue)[0]), tamper
