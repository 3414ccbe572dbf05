"""Playing many games within a time limit to find a fault, and shrinking the first one found."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count, islice
from typing import Any

from longtable.catalogue.packs.files import Files
from longtable.catalogue.plugins import seeds_of
from longtable.engine import Chance, Game, counted, listed
from longtable.engine.search import has_own_bot
from longtable.table.state import Rules
from longtable.testing.checks.dealing import check_deals
from longtable.testing.checks.declared_fields import misspelt_keys
from longtable.testing.checks.peeking import check_own_bot, check_search
from longtable.testing.fault import Fault, Played, Trail, as_fault
from longtable.testing.runner import hash_seeds
from longtable.testing.runner.shrinking import (
    Attempt,
    field_to_blame,
    is_alike,
    point_of_no_return,
    shrink,
)
from longtable.testing.runner.trials import Mover, Trial, Trials, by_chance, by_script, cpu_clock
from longtable.testing.runner.workers import Worker
from longtable.testing.simulation import Match, PlayerKind
from longtable.watchdog import Overdue, TimeLimit

# Limits per second allowed, so a small game finishes early with the same checks on any machine.
_THOROUGH_GAMES, _QUICK_GAMES, _TWINNED_MOVES = 2, 30, 30
# Fractions of the time limit: when the thorough and quick phases end, and what shrinking gets.
_THOROUGH_BY, _QUICK_BY, _SHRINKING, _BOTS = 0.45, 0.7, 0.6, 0.15
_GAMES_WITH_BOTS = 3
_ENDLESS_SECONDS = 8
_CRASH_ADVICE = "If the last move below should not be legal, leave it out of the step's offers."
_NO_SECRETS = (
    "\nIts state holds no Pile or Secret. If players hide anything, keep it in one: until then,"
    " most leaks cannot be found."
)


@dataclass(frozen=True, slots=True)
class Findings:
    """How much was tried on a game that passed."""

    title: str
    checked_moves: int
    games: int
    seat_counts: tuple[int, ...]
    hash_seeds: int
    declares_secrets: bool
    encodings: tuple[str, ...] = ()
    """How each file of the game's pack that is not UTF-8 was read."""
    warnings: tuple[str, ...] = ()
    """What is often a mistake, but can be meant."""

    def __str__(self) -> str:
        return (
            "".join(f"{remark}\n" for remark in self.encodings)
            + (
                f"{self.title} passes: {counted(self.games, 'whole game')} with"
                f" {listed(map(str, self.seat_counts))} seats, every check after each of"
                f" {counted(self.checked_moves, 'move')}, and {self.hash_seeds} hash seeds."
            )
            + ("" if self.declares_secrets else _NO_SECRETS)
            + "".join(f"\nWarning: {warning}" for warning in self.warnings)
        )


def search(rules: Rules, game: str, number: int, seconds: float, seed: str) -> Findings:
    """Raises the shortest `Fault` that it finds. `game` and `number` load the same rules."""
    return _Search(rules, game, number, seconds, seed).run()


class _Search:
    def __init__(self, rules: Rules, game: str, number: int, seconds: float, seed: str) -> None:
        self._rules, self._named = rules, (game, number)
        self._seconds, self._began = seconds, cpu_clock()
        self._plans = _plans(rules.game, seed)
        self._trials = Trials(rules)
        self._passed: list[Trial] = []

    def run(self) -> Findings:
        checked = self._play_thoroughly()
        self._compare_deals()
        self._play_quickly()
        twins = self._play_in_twins()
        self._check_bots()
        finished = [trial.trail.seats for trial in self._passed if trial.finished]
        seat_counts = tuple(sorted({trial.trail.seats for trial in self._passed}))
        title, secrets = self._rules.game.title, self._trials.met_secrets
        seeds = seeds_of(self._rules.game)
        encodings = tuple(Files(seeds).findings.encodings) if seeds else ()
        misspelt = misspelt_keys(self._rules.game, self._trials.keys_met)
        warnings = tuple(sorted({*self._trials.warnings, *misspelt}))
        return Findings(
            title, checked, len(finished), seat_counts, 1 + twins, secrets, encodings, warnings
        )

    def _by(self, share: float) -> float:
        return self._began + share * self._seconds

    def _play_thoroughly(self) -> int:
        game, until = self._rules.game, self._by(_THOROUGH_BY)
        # A long game must leave time for the other numbers of seats.
        each = (until - self._began) / min(game.max_seats - game.min_seats + 1, 3)
        for deal, kinds, disruptive in islice(
            self._plans, 1 + int(_THOROUGH_GAMES * self._seconds)
        ):
            stop = min(until, cpu_clock() + each)
            self._try(
                deal,
                by_chance(kinds, most_moves=1000, until=stop, disruptive=disruptive),
                thorough=True,
            )
            if cpu_clock() > until:
                break
        return sum(len(trial.trail.moves) for trial in self._passed)

    def _compare_deals(self) -> None:
        game = self._rules.game
        for seats in dict.fromkeys((game.min_seats, min(game.min_seats + 1, game.max_seats))):
            try:
                with TimeLimit(10):
                    self._trials.warnings.update(check_deals(self._rules, seats, {}))
            except (Exception, Overdue) as error:
                fault = as_fault(error, game)
                fault.trail = fault.trail or Trail(seats, "deal/0")
                raise fault from None

    def _play_quickly(self) -> None:
        for deal, kinds, disruptive in islice(self._plans, 1 + int(_QUICK_GAMES * self._seconds)):
            # However slow the machine, a game gets its time before it is taken never to end.
            stop = cpu_clock() + max(_ENDLESS_SECONDS, _QUICK_BY * self._seconds)
            mover = by_chance(kinds, until=stop, disruptive=disruptive)
            trial = self._try(deal, mover, thorough=False)
            if not trial.finished:
                raise self._endless(trial.trail)
            if cpu_clock() > self._by(_QUICK_BY):
                break

    def _play_in_twins(self) -> int:
        others = hash_seeds.other_hash_seeds(self._rules)
        for done, hash_seed in enumerate(others, 1):
            with Worker(*self._named, hash_seed) as twin:
                moves_left = int(_TWINNED_MOVES * self._seconds)
                for sound in self._passed:
                    trail = replace(sound.trail, moves=sound.trail.moves[:moves_left])
                    trial = hash_seeds.compare(self._rules, twin, Trial(trail))
                    if trial.fault:
                        raise self._shrunk(trial, self._in_twin(twin))
                    moves_left -= 1 + len(trail.moves)
                    if moves_left <= 0:
                        break
            if cpu_clock() > self._by(1.5):
                return done
        return len(others)

    def _check_bots(self) -> None:
        """Last, so that a fault in the rules is found by play, with the moves that reproduce it."""
        until = cpu_clock() + _BOTS * self._seconds
        for sound in self._passed[:_GAMES_WITH_BOTS]:
            trail = sound.trail
            trial = self._trials.run(trail, self._asking_bots(trail, until), thorough=False)
            if trial.fault:
                raise trial.fault
            if cpu_clock() > until:
                break

    def _asking_bots(self, trail: Trail, until: float) -> Mover:
        def mover(match: Match) -> Iterator[Played]:
            chance, search_at = Chance(f"bots/{trail.seed}"), 0.0
            for move in trail.moves:
                if not match.position.offers:
                    yield move
                    continue
                seat = chance.pick(list(match.position.offers))
                check_own_bot(self._rules, match.table, seat, chance)
                if (began := cpu_clock()) >= search_at:
                    check_search(self._rules, match.table, seat, chance)
                    # Searches get half of the time, so that slow ones leave some for later moves.
                    search_at = 2 * cpu_clock() - began
                if cpu_clock() > until:
                    return
                yield move

        return mover

    def _in_twin(self, twin: Worker) -> Attempt:
        return lambda deal, mover: hash_seeds.compare(
            self._rules, twin, self._trials.run(deal, mover, thorough=False)
        )

    def _try(self, deal: Trail, mover: Mover, *, thorough: bool) -> Trial:
        trials = self._trials
        trial = trials.run(deal, mover, thorough=thorough)
        if not trial.fault:
            self._passed.append(trial)
            return trial
        # The cost of a normal move is now known, so use a shorter timeout while shrinking.
        trials.limit = TimeLimit(max(0.2, 10 * trials.slowest))
        quickly = trials.run(deal, by_script(trial.trail.moves), thorough=False)
        needs_care = not is_alike(quickly.fault, trial.fault)
        raise self._shrunk(trial, lambda d, m: trials.run(d, m, thorough=needs_care))

    def _shrunk(self, found: Trial, attempt: Attempt) -> Fault:
        until = cpu_clock() + _SHRINKING * self._seconds
        best = shrink(found, attempt, self._rules.game.min_seats, until)
        assert best.fault is not None
        if best.fault.kind in ("offer", "crash") and best.fault.places and best.trail.moves:
            best.fault.field = field_to_blame(self._trials, best) or best.fault.field
            best.fault.advice = best.fault.advice or _CRASH_ADVICE
        return best.fault

    def _endless(self, trail: Trail) -> Fault:
        longest = max((len(t.trail.moves) for t in self._passed if t.finished), default=0)
        until = cpu_clock() + _SHRINKING * self._seconds
        steps: list[str] = []

        def noting_steps(match: Match) -> Iterator[Played]:
            for move in trail.moves[: 2 * longest + 1000]:
                steps.append(type(match.position.step).__name__)
                yield move

        self._trials.run(trail, noting_steps, thorough=False)
        fault = Fault(
            "stall",
            f"the game does not end: it was still going after {len(trail.moves)} moves, and no"
            " way to end it was found after the moves below",
            listed(dict.fromkeys(steps[-200:])),
            "Make sure that flow.finish is reached, even by players who choose at random.",
        )
        fault.trail = point_of_no_return(self._trials, trail, max(300, 3 * longest), until)
        return fault


def _plans(game: Game[Any, Any], seed: str) -> Iterator[tuple[Trail, list[PlayerKind], bool]]:
    """An endless series of deals that cycles through seat counts, settings and player kinds."""
    least, most = game.min_seats, game.max_seats
    seat_counts = list(dict.fromkeys([least, most, *range(least, most)]))
    settings: list[dict[str, Any]] = [{}] + [
        {name: value}
        for name, setting in game.settings.items()
        for value in setting.choices
        if value != setting.default
    ]
    has_bot = has_own_bot(game)
    for number in count():
        lap, place = divmod(number, len(seat_counts))
        seats = seat_counts[place]
        kinds: list[PlayerKind] = [
            "bot" if has_bot and number % 5 in (3, 3 + seat % 2) else "random"
            for seat in range(seats)
        ]
        yield (
            Trail(seats, f"{seed}{number}", settings[lap % len(settings)]),
            kinds,
            number % 7 in (1, 4),
        )
