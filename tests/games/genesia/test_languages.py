from functools import partial

import pytest

from longtable.catalogue.plugins import own_pack
from longtable.engine import Move
from longtable.games.genesia.view.wording import describe_move
from longtable.table.views.builder import view
from longtable.testing.simulation import Match
from tests.games.genesia.scenario import CONTENT, GAME, RULES, at_war, people
from tests.support import languages
from tests.support.languages import read

FACES = GAME.faces(CONTENT)
english_in = partial(languages.english_in, ignored=r"Seat \d|sea route")


def test_the_faces_have_no_english_in_another_language():
    assert english_in([FACES, GAME.summary, GAME.solo_summary]) == set()
    assert english_in(FACES["ranks"][0]["name"] + "!") == {"Wanderer!"}


@pytest.mark.parametrize("seats", [1, 3])
def test_a_whole_game_has_no_english_in_another_language(seats):
    match, found = Match(RULES, seats, "languages"), set()
    while match.table.status == "playing":
        seat, action = match.choose(["bot", "random", "bot"][:seats])
        fields = {name: value for name, value in action.items() if name not in ("type", "prompt")}
        move, before = Move(seat, action["type"], fields), match.position.scene(seat)
        match.play(seat, action)
        seen = view(RULES, match.table, seat)
        said = [
            describe_move(before.state, move),
            GAME.explain_move(before, move, match.position.scene(seat)),
            GAME.progress(seen["game"], CONTENT).stage,
        ]
        found |= english_in([seen["game"], seen["you"], match.news(seat), said])
    assert found == set()


@pytest.mark.parametrize(
    ("tag", "text"),
    [
        (
            "es",
            "Gana 3 monedas por cada 2 ciudades tuyas en el centro (máx. 9 monedas)."
            " En esta era, cuando atacas, el defensor pierde 1 clan más.",
        ),
        (
            "fr",
            "Gagne 3 pièces pour chaque tranche de 2 cités que tu possèdes au centre"
            " (9 pièces maximum). Durant cet âge, quand tu attaques, le défenseur perd 1 clan"
            " de plus.",
        ),
    ],
)
def test_a_card_from_another_pack_keeps_its_name_and_has_its_text_translated(tag, text):
    data = own_pack(GAME).data()
    per = {"count": "cities", "zone": "centre", "every": 2}
    effects = [{"do": "gain", "coins": 3, "per": per, "most": 9}, {"do": "ferocity", "clans": 1}]
    data["cards"][0] |= {"name": "Mead {Hall}", "effects": effects}
    face = read(tag, GAME.faces(GAME.read_pack(data))["cards"][data["cards"][0]["id"]])
    assert (face["name"], face["text"].replace("\N{NO-BREAK SPACE}", " ")) == ("Mead {Hall}", text)


def test_french_elides_before_the_translated_name_of_a_region():
    game = at_war(people(clans={"a3": 2}), people(clans={"a1": 2, "a2": 1}))
    reasons = read("fr", GAME.seat_details(game.position.scene(0), 0)["unfit"]["open"])
    assert reasons["a1"].startswith("Tu dois surpasser la défense d’Orgeval\N{NO-BREAK SPACE}:")


def test_a_card_lists_the_terms_that_its_text_uses():
    stems = {term: term.removesuffix("y") for term in FACES["glossary"]}
    for card in FACES["cards"].values():
        assert card["terms"] == [t for t, stem in stems.items() if stem in card["text"].lower()]
