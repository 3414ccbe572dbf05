"""Compares what a table's clients were told with its log.

It shares only the rules with the server: the pure reducer and views, which define what a log
gives. It replays from the first record, with no snapshots, and patches with `jsonpatch`.
"""

import hashlib
from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Literal

import jsonpatch
import orjson

from longtable.engine import Refusal
from longtable.table.records import UnreadableRecord, decode_record
from longtable.table.reducer import apply, new_table
from longtable.table.views.builder import Views
from longtable.table.views.news import news_since
from tests.faults.run.evidence import Stored, Transcript

Kind = Literal[
    "broken log",
    "lost",
    "doubled",
    "refused yet stored",
    "never sent",
    "unanswered",
    "wrong refusal",
    "false state",
    "false news",
    "overheard",
    "went backwards",
    "out of turn",
    "stalled",
    "turned away",
    "server error",
]

_TOO_LATE = {
    "stale_prompt",
    "not_your_turn",
    "already_answered",
    "not_offered",
    "bad_choice",
    "paused",
    "game_over",
}
"""Players only fill in their offers, so a command may be refused only for coming too late."""
_MAY_UNDO = ("table.undo", "table.agree")


@dataclass(frozen=True)
class Finding:
    kind: Kind
    where: str
    detail: str

    def __str__(self):
        return f"{self.kind}: {self.where}: {self.detail}"


def check(code, stored: Stored, transcripts: list[Transcript], catalogue):
    """The findings, and a count of each kind of thing that was checked."""
    checking = _TableCheck(code, stored, catalogue)
    checking.check_chain()
    checking.replay()
    checking.check_bots_and_clocks()
    for transcript in transcripts:
        checking.check_client(transcript)
    return checking.findings, checking.counters


def _canonical(value):
    """Encode for comparison, since in Python True equals 1."""
    return orjson.dumps(value, option=orjson.OPT_SORT_KEYS)


class _TableCheck:
    def __init__(self, code, stored, catalogue):
        self.findings, self.counters = [], Counter(tables=1, records=len(stored.entries))
        self._code, self._stored, self._catalogue = code, stored, catalogue
        self._records = [orjson.loads(body) for _, _, body in stored.entries]
        self._tables = {}
        self._shared = {}

    def _find(self, kind: Kind, detail):
        self.findings.append(Finding(kind, self._code, detail))

    def check_chain(self):
        chain = ""
        for seq, (id, hash, body) in enumerate(self._stored.entries, 1):
            chain = hashlib.sha256(chain.encode() + body).hexdigest()
            if (id, hash) != (f"{seq}-0", chain):
                self._find("broken log", f"the chain breaks at record {seq}")
                return

    def replay(self):
        for seq, (_, _, body) in enumerate(self._stored.entries, 1):
            try:
                record = decode_record(body)
                if seq == 1:
                    self._rules = self._catalogue.offered[record.game]
                    self._tables[seq] = new_table(record)
                else:
                    self._tables[seq] = apply(self._rules, self._tables[seq - 1], record)
            except (Refusal, UnreadableRecord) as error:
                self._find("broken log", f"record {seq} does not replay: {error}")
                return
        reports = {(r.seq, r.news.type) for table in self._tables.values() for r in table.reports}
        self.counters["undos"] = sum(
            type in ("table.undone", "table.unsealed") for _, type in reports
        )

    def check_bots_and_clocks(self):
        made = set()
        for record in self._records:
            action, before = record.get("action") or {}, self._tables.get(record["seq"] - 1)
            if action.get("type") in _MAY_UNDO:
                made.clear()
            if not before or not (record["kind"] == "expired" or self._is_a_bots(record)):
                continue
            if record["kind"] == "expired":
                self.counters["timeouts"] += 1
                due = before.clock.deadline if before.clock else float("inf")
            else:
                self.counters["bot moves"] += 1
                due = before.asked_at + 1000 * before.options["bot_seconds"]
            prompt = action.get("prompt", before.position.prompt)
            decision = (record["player"], prompt, _canonical(action))
            if decision in made:
                self._find("doubled", f"record {record['seq']} repeats a bot's or a clock's move")
            if record["at"] < due or prompt != before.position.prompt:
                self._find("out of turn", f"record {record['seq']} was not due")
            made.add(decision)

    def _is_a_bots(self, record):
        if record["kind"] != "acted" or (before := self._tables.get(record["seq"] - 1)) is None:
            return False
        return record.get("stand_in") or before.player(record["player"]).bot

    def check_client(self, transcript):
        if not self._tables:
            self._find("lost", "the table has no log")
            return
        frames = [orjson.loads(frame) for frame in transcript.frames]
        player = None
        if transcript.token:
            hash = hashlib.sha256(transcript.token.encode()).hexdigest()
            seats = [r["player"] for r in self._records if r.get("token_hash") == hash]
            if len(seats) != 1:
                self._find("doubled" if seats else "lost", f"a token has {len(seats)} seats")
                return
            (player,) = seats
            self._check_commands(player, transcript.commands, frames)
        self._check_views(player, frames)
        self._check_lines(player, transcript.lines, frames)

    def _check_commands(self, player, commands, frames):
        acknowledged = {id: frame["seq"] for frame in frames for id in frame.get("acks", ())}
        refused = {f.get("id"): f["code"] for f in frames if f["t"] == "error"}
        logged = defaultdict(list)
        for record in self._records:
            is_theirs = record["kind"] == "acted" and record["player"] == player
            if is_theirs and not self._is_a_bots(record):
                logged[record["id"]].append(record)
        for id in commands.keys() | logged.keys() | refused.keys():
            action, records, name = commands.get(id), logged[id], f"command {id} of player {player}"
            if len(records) > 1:
                self._find("doubled", f"{name} is stored {len(records)} times")
            if any(record["action"] != _as_logged(action) for record in records):
                self._find("never sent", f"{name}, {action}, is stored as {records[0]['action']}")
            if id in refused:
                self.counters["refusals"] += 1
                if records:
                    self._find("refused yet stored", f"{name}, {action}: {refused[id]}")
                if refused[id] not in _TOO_LATE:
                    self._find("wrong refusal", f"{name}, {action}: {refused[id]}")
            elif id not in acknowledged:
                self._find("unanswered", name)
            elif not records or records[0]["seq"] > acknowledged[id]:
                self._find("lost", f"{name} was acknowledged as of record {acknowledged[id]}")
            elif action:
                is_control = action["type"].startswith("table.")
                self.counters["controls and chat" if is_control else "moves"] += 1

    def _check_views(self, player, frames):
        view, seen, was_right = None, 0, True
        for frame in frames:
            if frame["t"] == "state":
                view = frame["view"]
                self.counters["connections"] += 1
            elif frame["t"] == "patch":
                view = jsonpatch.apply_patch(view, frame["ops"], in_place=True)
            else:
                continue
            seq, table = frame["seq"], self._tables.get(frame["seq"])
            where = f"viewer {player} at record {seq}"
            if seq < seen:
                self._find("went backwards", f"{where}, after {seen}")
            is_right = table is not None and self._shows(view, table, player)
            if was_right and not is_right:
                self._find("false state", where)
            # Exactly the news since the last frame, so no line is missed or heard twice.
            news = news_since(table, table.seat_of(player), seen) if is_right else None
            if is_right and _canonical(frame.get("news", [])) != _canonical(news):
                self._find("false news", where)
            seen, was_right = seq, is_right
            self.counters["views"] += 1

    def _shows(self, view, table, player):
        if table.seq not in self._shared:
            views = Views(self._rules, table)
            self._shared[table.seq] = views, _canonical(views.shared)
        views, expected = self._shared[table.seq]
        seat = table.seat_of(player)
        own = None if seat is None else views.of_seat(seat)
        shared = {part: value for part, value in view.items() if part != "you"}
        is_theirs = _canonical(view["you"]) == _canonical(own)
        return is_theirs and _canonical(shared) == expected

    def _check_lines(self, player, said, frames):
        posts = self._stored.posts
        table = self._tables[max(self._tables)]
        channels = Views(self._rules, table).shared["table"]["channels"]
        theirs = [each["id"] for each in channels if table.seat_of(player) in each["seats"]]
        for frame in (frame for frame in frames if frame["t"] == "said"):
            if frame["channel"] not in (["spectators"] if player is None else theirs):
                self._find("overheard", f"viewer {player} was sent {frame['channel']}")
            for line in frame["lines"]:
                if line != {"n": line["n"], **posts.get((frame["channel"], line["n"]), {})}:
                    self._find("false news", f"viewer {player} heard {line}, which is not stored")
        for id, (channel, text) in said.items():
            kept = [
                (where, post["text"])
                for (where, _), post in posts.items()
                if (post["player"], post["id"]) == (player, id)
            ]
            if kept == [(channel, text)]:
                self.counters["side lines"] += 1
            else:
                self._find("doubled" if kept else "lost", f"line {id} is stored as {kept}")


def _as_logged(action):
    """An offer whose terms changed has a prompt of its own, and the log holds its step's."""
    return {**action, "prompt": action["prompt"] % 2**32} if "prompt" in (action or {}) else action
