"""What the game says, in other languages."""

from functools import partial

import pytest

from longtable.catalogue.catalogue import Catalogue
from longtable.engine import Refusal, and_list
from longtable.engine.game import seat_view_with_details
from longtable.engine.position import legal_move
from longtable.games.world_eater.content.phrasebook import named, say
from longtable.table.export.audit import Audit
from longtable.table.views.news import news_since
from longtable.testing.simulation import Match
from scripts.archive import ARCHIVE, WITH_OUTCOMES, history_of
from tests.games.world_eater.support.scenario import FACES, GAME, RULES, Scenario, card
from tests.support import languages
from tests.support.languages import read

english_in = partial(languages.english_in, ignored=r'Seat \d|"colour":"[^"]*"')


def refusal_of(position, seat, action):
    try:
        legal_move(position, seat, action)
    except Refusal as refusal:
        return refusal.message
    return None


def test_the_cards_and_the_lobbys_choices_hold_no_english():
    length = GAME.settings["length"]
    assert not english_in([FACES, GAME.summary, GAME.seat_roles, length.label, length.choices])


@pytest.mark.parametrize("kind", ["bot", "random"])
def test_a_whole_game_holds_no_english(kind):
    match = Match(RULES, 3, "languages", {"length": "short"})
    while match.table.status == "playing" and (kind == "bot" or match.moves < 100):
        seat, action = match.choose([kind] * 3)
        position = match.position
        scene, move = position.scene(seat), legal_move(position, seat, action)
        match.play(seat, action)
        assert not english_in(
            [
                GAME.public_view(scene),
                [seat_view_with_details(GAME, position.scene(each), each) for each in range(3)],
                position.offers[seat],
                GAME.describe_move(scene, move),
                GAME.explain_move(scene, move, scene),
                [refusal_of(position, seat, action | {field: card("husk")}) for field in action],
                match.news(seat),
            ]
        )


def test_a_game_archived_under_the_first_rules_holds_no_english():
    log = ARCHIVE / GAME.id / "rules-1" / "finished.jsonl"
    audit = Audit(log.read_bytes(), Catalogue.discover().bind)
    next(iter(audit))
    history = history_of(audit.rules, log.with_name(WITH_OUTCOMES))
    told = [news_since(table, None, record.seq - 1) for record, table in history]
    assert told[-1]
    assert not english_in(told)


def test_a_units_second_clause_does_not_name_it_again():
    game = Scenario().put("husk", 6, 0).deal(1, "venom-fang").turn_of("larond")
    game.do("attack", card="venom-fang", target="husk")
    text = next(news.text for news in game.news if news.type == "attack")
    damage = game.heard("attack")[0]["impacts"][0]["amount"]
    assert text == f"Larond attacks with Venom Fang: Husk takes {damage} and is poisoned."
    assert read("es", text) == (
        f"Larond ataca con Colmillo Tóxico: Cascarón recibe {damage} de daño y se envenena."
    )


def test_french_elides_before_a_name_and_gives_an_artifact_its_article():
    game = Scenario().put("orrin", 5, 7).turn_of("orrin")
    assert read("fr", game.refusal("end", unit=card("sefa"))).endswith("C’est au tour d’Orrin.")
    text = next(news.text for news in game.do("open").news if news.type == "artifact")
    assert read("fr", text) == "Orrin obtient la Couronne de Braises."


def test_a_player_who_has_a_units_name_keeps_it_whatever_was_said_before():
    said = [say("{name} waits.", name=and_list([name])) for name in (named("Husk"), "Husk")]
    assert [read("es", phrase.gaps["name"]) for phrase in said] == ["Cascarón", "Husk"]


def test_a_card_lists_the_terms_that_explain_it():
    assert FACES["attacks"][card("venom-fang")]["terms"] == ["poison"]
    assert FACES["attacks"][card("arcing-shot")]["terms"] == ["obstructed"]
    assert FACES["magic"][card("halo")]["terms"][:3] == ["shield", "ether", "power"]
    assert FACES["term_names"].keys() == FACES["terms"].keys()
