"""What a hint says, and that neither its words nor its work depend on a secret."""

from dataclasses import replace
from itertools import count

import pytest

from longtable.catalogue.catalogue import Catalogue
from longtable.engine import Chance, Figure, Move, Progress, offer
from longtable.engine.search.explaining import explain_move
from longtable.engine.secrets.sampling import sample_position
from longtable.table.hints import hint
from longtable.testing.simulation import Match
from tests.games.bundled import BUNDLED
from tests.support.table_driver import Potter, Pottering
from tests.support.wager import Wager

SHORT = {
    "genesia": {"ages": 1},
    "world-eater": {"length": "short"},
    "newborn-world": {"eras": 1},
}


class Tells(Potter):
    announces = turns_up_a_card = True

    def offers(self, state):
        return [offer(type, type.title()) for type in ("walk", "draw", "stop")]

    def answer(self, state, move, flow):
        if self.announces:
            flow.tell("moved", f"You {move.type}.")
        flow.tell("aside", "Only the other seat hears this.", to=[1])
        if self.turns_up_a_card:
            flow.tell("top", f"The top card is {state.deck.cards[0]}.")
        return super().answer(state, move, flow)


class TellsNoSecret(Tells):
    turns_up_a_card = False


class TellsOnlyASecret(Tells):
    announces = False


class Telling(Pottering):
    def progress(self, public, content):
        return Progress(measure="Distance", figures=[Figure(public["steps"], 0)])

    def explain_move(self, before, move, after):
        return f"You draw {after.state.hands[0].cards[-1]}." if move.type == "draw" else None


@pytest.mark.parametrize(
    ("step", "type", "words"),
    [
        (TellsNoSecret, "walk", "You walk. Otter’s distance will go from 0 to 1."),
        (Tells, "walk", "You walk. Otter’s distance should go from 0 to 1."),
        (TellsOnlyASecret, "walk", "Walk. Otter’s distance should go from 0 to 1."),
        (Tells, "draw", "You draw."),
        (TellsNoSecret, "stop", "You stop. It wins the game."),
        (Tells, "stop", "You stop. It should win the game."),
    ],
)
def test_only_what_is_sure_to_follow_and_may_be_known_is_said(step, type, words):
    match = Match(Catalogue().add(Telling()), 2, "")
    position, names = replace(match.position, steps=(step(0),)), ["Otter", "Heron"]
    game, content = match.rules.game, match.rules.content
    assert explain_move(game, content, position, Move(0, type, {}), names, Chance("")) == words


class NamesItsMoves(Wager):
    search_steps = 20

    def describe_move(self, scene, move):
        return "Bid a card"


class NamesAHiddenCard(NamesItsMoves):
    def describe_move(self, scene, move):
        return f"Bid against {scene.state.hands[1].cards[0]}"


@pytest.mark.parametrize(
    ("game", "words"), [(NamesItsMoves, "Bid a card. "), (NamesAHiddenCard, "Bid: ")]
)
def test_a_games_words_for_a_move_are_used_unless_they_depend_on_a_secret(game, words):
    match = Match(Catalogue().add(game()), 2, "")
    assert hint(match.rules, match.table, 0)["text"].startswith(words)


def hint_and_work(rules, table, seat):
    asked = count()
    return hint(rules, table, seat, lambda: next(asked) >= 2), next(asked)


@pytest.mark.parametrize("game", SHORT)
def test_hints_play_a_whole_short_game_and_ignore_every_secret(game):
    match, chance = Match(BUNDLED[game], 3, "", SHORT[game]), Chance("again")
    while match.table.status == "playing":
        table, seat = match.table, match.table.waiting[-1]
        if seat != 1:
            match.play(seat, match.bot_action(seat))
            continue
        found, work = hint_and_work(match.rules, table, seat)
        assert found["text"].endswith(".") and len(found["text"]) < 300, found
        if match.moves % 5 == 0:
            twin = replace(table, position=sample_position(table.position, seat, chance))
            assert hint_and_work(match.rules, twin, seat) == (found, work)
        match.play(seat, found["action"])
    assert match.moves < 160
