"""Each side's chance of winning, from life, armies, artifacts and spells."""

from collections.abc import Iterable

from longtable.engine import Scene, softmax_chances
from longtable.games.world_eater.bot.planner import TYPICAL_CARD
from longtable.games.world_eater.bot.weights import WEIGHTS
from longtable.games.world_eater.content.limits import ARTIFACTS_TO_SUMMON, MASTERMIND_SEAT
from longtable.games.world_eater.rules.actions.summoning import reserve
from longtable.games.world_eater.state import State
from longtable.games.world_eater.state.world import Unit

_FAR = 6


def win_chances(scene: Scene[State]) -> list[float] | None:
    """A draw is rare, and counts as half a win for each side."""
    if scene.result:
        return None
    stage, rows = features(scene)
    mastermind, guard = softmax_chances(WEIGHTS[stage], rows)
    return [mastermind, *(guard for _ in scene.state.guard_seats)]


def features(scene: Scene[State]) -> tuple[str, list[list[float]]]:
    """The stage of the game, and a row for each side. The Guard's row is the baseline of zeros."""
    state = scene.state
    content, boss_planet = state.content, state.quest.planets[-1]
    mastermind = state.units[content.mastermind]
    guard = [unit for unit in state.units.values() if unit.guard]
    army = [unit for unit in state.antagonists if unit.planet == boss_planet]
    held = min(len(state.held_by(mastermind.id)), ARTIFACTS_TO_SUMMON)
    walks = state.grid(mastermind.planet).walks(mastermind.square)
    hunters = [unit for unit in guard if unit.planet == mastermind.planet]
    spells = [content.magic[card] for seat in state.guard_seats for card in state.hands[seat].magic]
    own_spells = [content.magic[card] for card in state.hands[MASTERMIND_SEAT].magic]
    row = [
        1,
        state.life(mastermind) / 1000,
        held,
        held == ARTIFACTS_TO_SUMMON,
        state.summoning,
        _strength(state, army),
        _damage(state, army) / 1000,
        _strength(state, (unit for unit in state.antagonists if unit.planet != boss_planet)),
        sum(content.units[card].population for card in reserve(state)) / 10,
        _strength(state, guard),
        _damage(state, guard) / 1000,
        len(state.living),
        sum(len(state.held_by(unit.id)) for unit in guard),
        sum(max(0, 1 - walks[unit.square] / _FAR) for unit in hunters),
        sum(spell.damaging for spell in spells),
        sum(spell.nature == content.units[mastermind.id].nature for spell in own_spells),
        state.round / 10,
    ]
    return "boss stage" if state.boss_stage else "race", [row, [0] * len(row)]


def _damage(state: State, units: Iterable[Unit]) -> int:
    return sum(state.profile(unit).attack + TYPICAL_CARD for unit in units)


def _strength(state: State, units: Iterable[Unit]) -> float:
    """Life times damage, which is what a unit can deal before it falls."""
    return sum(state.life(unit) * _damage(state, [unit]) for unit in units) / 100_000
