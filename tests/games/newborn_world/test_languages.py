import re
from collections import Counter

import pytest

from longtable.engine import BadPack
from longtable.games.newborn_world.content.blanks import fill_blanks
from longtable.games.newborn_world.content.cards import ELEMENTS, PLACES
from longtable.games.newborn_world.content.pack import NewbornContent
from longtable.games.newborn_world.content.pasting import WORDS
from longtable.games.newborn_world.content.phrasebook import named
from tests.games.newborn_world.scenario import CATALOGUE, CONTENT, RULES, Scenario

PACKS = {tag: CATALOGUE.edition_for("newborn-world", tag).rules for tag in ("es", "fr")}
each_language = pytest.mark.parametrize("tag", PACKS)


def test_the_english_pack_keeps_its_hash():
    assert RULES.pack.hash == "e24ca23bda1dfe34f8244a4c850bdd92b344bbb63dff7616b47f26735a7bfd24"


@each_language
def test_a_pack_is_balanced_like_the_english_one(tag):
    def spread(content):
        words = Counter((word.element, word.abstract) for word in content.words.values())
        gods = {id: (god.elements, god.effect) for id, god in content.gods.items()}
        return words, gods, content.agendas

    content = PACKS[tag].content
    assert spread(content) == spread(CONTENT)
    assert [len(content.events_at(place)) for place in PLACES] == [4] * 10
    for place in PLACES[1:]:
        assert {each for event in content.events_at(place) for each in event.suits} == {*ELEMENTS}
    for event in content.events.values():
        assert ("trouble}" in event.text) == (event.stage in ("response", "conclusion")), event.id


@pytest.mark.parametrize(
    ("tag", "word", "filled"),
    [
        ("es", "pulpo", "El pulpo, del pulpo, al pulpo: cansado, dijo"),
        ("es", "abuela", "La abuela, de la abuela, a la abuela: cansada, dijo"),
        ("es", "agua", "El agua, del agua, al agua: cansada, dijo"),
        ("es", "tijeras", "Las tijeras, de las tijeras, a las tijeras: cansadas, dijeron"),
        ("fr", "hibou", "Le hibou, du hibou, au hibou : né, dort"),
        ("fr", "hache", "La hache, de la hache, à la hache : née, dort"),
        ("fr", "huître", "L’huître, de l’huître, à l’huître : née, dort"),
        ("fr", "égouts", "Les égouts, des égouts, aux égouts : nés, dorment"),
    ],
)
def test_a_line_agrees_with_its_word(tag, word, filled):
    content = PACKS[tag].content
    line = {
        "es": "{El 1}, {del 1}, {al 1}: cansad{1:o}, {1:dijo/dijeron}",
        "fr": "{Le 1}, {du 1}, {au 1} : né{1:e}, {1:dort/dorment}",
    }[tag]
    assert fill_blanks(line, {"1": content.words[f"word.{word}"]}, content.grammar) == filled


@pytest.mark.parametrize(
    ("tag", "slip"),
    [
        ("es", r"\b(de|a) \{(el|del|al) |\b(el|la|los|las|del|al) \{(el|del|al) "),
        ("fr", r"\b(de|à) \{(le|du|au) |\bque \{(au |\w+:il)"),
    ],
)
def test_no_line_misses_a_contraction_or_leaves_a_word_without_its_article(tag, slip):
    content = PACKS[tag].content
    lines = [line for e in content.events.values() for line in (e.text, *e.tellings)]
    lines += [omen for p in (*content.gods.values(), *content.apexes.values()) for omen in p.omens]
    pattern = re.compile(slip + r"|\{(?!god)\w+\}|\bthe\b", re.IGNORECASE)
    assert [line for line in (*lines, *content.endings) if pattern.search(line)] == []


@each_language
def test_bots_tell_a_whole_game_in_the_packs_language(tag):
    game = Scenario(seats=5, rules=PACKS[tag]).finish(["bot"] * 5).game
    for chapter in game["chronicle"]:
        story = chapter["story"]
        assert all(PACKS[tag].content.words[word].text in story["text"] for word in story["words"])
        assert not re.search(r"\{|\bthe\b", story["text"] + chapter["embellishment"])
        assert not re.search("trouble|thing|last", chapter["passage"])
    assert not re.search(r"\{|\bthe\b", game["ending"])


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda d: d["words"][0].pop("gender"), "its “gender” is missing"),
        (lambda d: d["words"][0].update(gender="n"), "its “gender” cannot be “n”"),
        (lambda d: d["events"][4].pop("trouble_gender"), "its “trouble_gender” is missing"),
        (lambda d: d["events"][0].update(text="{dell 1} {2}"), "Did you mean “del”?"),
        (lambda d: d["events"][0].update(text="{1} {2} {1:a,b,c}"), "or with 2 between commas"),
        (lambda d: d["events"][0].update(text="{1} {2} {de la 1}"), "write each blank as"),
        (lambda d: d.pop("grammar"), "English words have no “gender”"),
    ],
)
def test_a_pack_whose_gaps_could_not_agree_is_refused(spoil, cause):
    data = PACKS["es"].pack.data()
    spoil(data)
    with pytest.raises(BadPack, match=re.escape(cause)):
        NewbornContent(data)


def paste(tag, text):
    data = PACKS[tag].pack.data()
    box = WORDS.adapted(data, CATALOGUE.languages.english_for(WORDS.keywords))
    words = box.read(text, {word["id"]: word for word in data["words"]})
    for language in map(CATALOGUE.languages.choose, (["es"], ["fr"])):
        assert box.read("\n".join(language.render(box.write(word)) for word in words), {}) == words
    return [box.write(word) for word in words]


@pytest.mark.parametrize(
    ("tag", "typed", "read"),
    [
        ("es", "La mano", "la mano"),
        ("es", "mano (F)", "la mano"),
        ("es", "mano; femenino", "la mano"),
        ("es", "**mano**, f", "la mano"),
        ("es", "tetera", "la tetera"),
        ("es", "un problema", "el problema"),
        ("es", "el arca", "el arca (f)"),
        ("es", "unas botellas", "las botellas"),
        ("fr", "l'hôpital", "l’hôpital (m)"),
        ("fr", "une eau", "l’eau (f)"),
        ("fr", "le hangar", "le hangar"),
        ("fr", "le hold-up", "le hold-up"),
        ("fr", "un hamster", "le hamster"),
        ("fr", "les vacances", "les vacances (f)"),
        ("fr", "“l’Olympe (m)”", "“l’Olympe (m)”"),
    ],
)
def test_a_pasted_word_carries_its_gender(tag, typed, read):
    assert paste(tag, typed) == [f"{read}, Order"]


@pytest.mark.parametrize(
    "text",
    [
        "la mano, Amor\nel amor (Naturaleza)",
        "Palabra\tGénero\tElemento\nmano\tf\tamor\namor\tm\tnaturaleza",
        "mano, f, amor, el amor, m, naturaleza",
        "Amour: la mano\nNature: el amor",
    ],
)
def test_elements_and_headings_are_read_in_any_language(text):
    assert paste("es", text) == ["la mano, Love", "el amor, Nature"]


def test_a_god_is_in_the_readers_language_and_its_return_keeps_its_blank():
    spanish, time = CATALOGUE.languages.choose(["es"]), CONTENT.gods["god.time"]
    assert spanish.render(time.title) == "diosa del Tiempo"
    assert spanish.render(named(time.returns[0])).startswith("{god} vuelve")
