"""Whatever one player does, from any number of devices, the absent lose nothing before its time."""

from collections import Counter
from contextlib import suppress
from random import Random
from types import SimpleNamespace

import pytest

from longtable.engine import Chance, Refusal, random_action
from longtable.live.commands import validation
from longtable.live.commands.queue import Command
from longtable.live.limits import Limits
from longtable.live.scheduling import absences
from longtable.live.services import GracePeriods
from longtable.table.records import Expired, Reclaimed, Withdrawn
from longtable.table.timing.deadlines import deadlines
from tests.support.table_driver import TableDriver

STEPS_MS = (6_000, 6_000, 61_000, 179_000, 3_600_000, 90_000_000)


class Evening:
    """One player, with one seat or two, at a table whose other people left at the deal."""

    def __init__(self, seed, version, option, monkeypatch):
        self.random = random = Random(seed)
        self.clock = random.choice([None, 30, 86_400])
        people = random.choice([2, 2, 3, 4])
        options = {option: self.clock} if self.clock else {}
        if "bank_seconds" in options:
            options["increment_seconds"] = random.choice([0, 20])
        self.waited = Counter()
        """For each player, how long the game has waited for them in all."""
        self.driver = driver = TableDriver(
            people=people, bots=4 - people, table_rules=version, **options
        )
        mine = random.sample(driver.table.people, random.choice([1, 2]) if people > 2 else 1)
        self.absent = [person for person in driver.table.people if person not in mine]
        self.tokens = dict.fromkeys((person.token_hash for person in mine), driver.now)
        """Each token of the lone player's, with when they first asked for its seat."""
        self.dealt = driver.table
        self.presence = SimpleNamespace(connected=frozenset(), away_since=self.away_since)
        outages = SimpleNamespace(lost_since=lambda _: 0)
        self.absences = absences.Absences(self.presence, GracePeriods(), outages)
        self.validator = validation.Validator(Limits(), self.presence)
        for module in (absences, validation):
            monkeypatch.setattr(module, "now_ms", lambda: driver.now)

    def away_since(self, player):
        return None if player in self.presence.connected else self.dealt.at

    def held(self):
        return [s for s, p in enumerate(self.driver.table.players) if p.token_hash in self.tokens]

    def step(self):
        driver, random, table = self.driver, self.random, self.driver.table
        self.presence.connected = frozenset(driver.id(seat) for seat in self.held())
        seat, roll = random.choice(self.held()), random.random()
        if roll < 0.15:
            self.tokens[token := f"device{len(self.tokens)}"] = driver.now
            wanted = random.choice([random.randrange(4), table.seat_of(self.absent[0].id)])
            driver.claim(wanted, "Seat 1", token, random.choice([None, None, seat]))
        elif roll < 0.17 and table.requests:
            driver.record(Withdrawn, random.choice(table.requests).id)
        elif roll < 0.2 and (lost := table.handover_from(random.choice(list(self.tokens)))):
            driver.record(Reclaimed, lost.player, lost.name, lost.token_hash, lost.seq)
        elif roll < 0.4:
            driver.now += (passed := random.choice(STEPS_MS))
            if not table.halted:
                self.waited.update({driver.id(seat): passed for seat in table.waiting})
        else:
            self.act(seat)

    def act(self, seat):
        table, you = self.driver.table, self.driver.view(seat)["you"]
        offers = [offer for offer in you["offers"] if offer["type"] in ("walk", "draw", "end")]
        # Declining and leaving gain nothing, so they are tried less often than the rest.
        eager = ("table.agree", "table.stand_in", "table.abandon", "table.expel")
        offers += [c for c in you["controls"] for _ in range(12 if c["type"] in eager else 1)]
        action = random_action([self.random.choice(offers)], Chance(str(self.random.random())))
        command = Command(self.driver.id(seat), f"c{table.seq}", action, None, True, table.players)
        self.driver.append(self.validator.record_for(command, table))

    def let_the_server_act(self):
        driver = self.driver
        for propose in (self.absences.replace_host, self.absences.grant_request):
            if record := propose(driver.table):
                driver.append(record)
        if late := [seat for seat, at in deadlines(driver.table).items() if at <= driver.now]:
            driver.expire(late[0])

    def losses(self):
        """What the absent have lost so far, having checked that each loss came in its time."""
        table, now = self.driver.table, self.driver.now
        expired = {r.player for r in self.driver.log if isinstance(r, Expired)}
        for was in self.absent:
            if was.id in expired:
                assert self.waited[was.id] >= 1000 * self.clock, "time ran out early"
            holder = table.player(was.id)
            if holder.token_hash != was.token_hash:
                assert len(self.absent) == 1, "a seat passed without another absent person"
                first = next(h for h in table.handovers if h.token_hash == was.token_hash)
                assert first.kind == "claim"
                if first.seq == table.seq:
                    wait = 1000 * max(180, self.clock or 0)
                    assert now - self.tokens[holder.token_hash] >= wait
                yield "seat"
                continue
            for seat in self.held():
                assert not self.dealt.players[seat].bot, "a bot's seat passed without consent"
            lost = {
                "stand-in": holder.stand_in,
                "host": was.id == self.dealt.host != table.host,
                "game": table.status == "finished",
            }
            for what in filter(lost.get, lost):
                assert not self.clock or was.id in expired, f"{what} lost with time on the clock"
                yield f"{what}, with a clock" if self.clock else what


@pytest.mark.parametrize(
    ("version", "option"), [(1, "move_seconds"), (2, "move_seconds"), (2, "bank_seconds")]
)
def test_a_lone_player_gains_no_seat_and_ends_no_game_early(version, option, monkeypatch):
    seen = Counter()
    for seed in range(150):
        evening = Evening(seed, version, option, monkeypatch)
        for _ in range(50):
            if evening.driver.table.ended or not evening.held():
                break
            with suppress(Refusal):
                evening.step()
            seen.update(evening.losses())
            evening.let_the_server_act()
            seen.update(evening.losses())
    # Each loss did come about once its wait had passed, so the checks above were reached.
    assert {"seat", "stand-in, with a clock", "host, with a clock", "game, with a clock"} <= {*seen}
