import json
import pickle
from collections import Counter
from dataclasses import dataclass

import pytest

from longtable.catalogue.languages.folders import PSEUDO, Languages
from longtable.engine import Content, Phrasebook, and_list, capitalised, inflected, joined, or_list
from longtable.engine.data.changes import Comparison
from longtable.engine.data.codec import flatten, rebuild
from longtable.engine.data.encoding import encode
from longtable.engine.language.pack_words import map_words
from longtable.engine.language.rendering import Language

BOOK = Phrasebook("test")
say, named = BOOK.say, BOOK.named
REAL = Languages({}).choose(["es"])
MESSAGES = {
    "pack\x04Forge": "{form, select, gender {f} the {la forja} other {forja}}",
    "{card} falls.": "{card__the} queda {card__gender, select, f {rota} other {roto}}.",
    "{names} won.": "{names} {names__count, plural, one {ganó} other {ganaron}}.",
    "{count, plural, one {# coin} other {# coins}}": "{count, plural, one {# €} other {# €€}}",
    "Pay {coins}.": "{coins__count, plural, one {Falta} other {Faltan}} {coins}.",
    "noun\x04Move": "Jugada",
    "Hello, {name}.": "Hola, {name",
}
SPANISH = Language("es", lambda book: MESSAGES if book == "test" else REAL.messages_of(book))


def pay(count):
    return say(
        "Pay {coins}.", coins=say("{count, plural, one {# coin} other {# coins}}", count=count)
    )


def falls(card):
    return capitalised(say("{card} falls.", card=named(card)))


@pytest.mark.parametrize(
    ("phrase", "english", "spanish"),
    [
        (pay(1), "Pay 1 coin.", "Falta 1 €."),
        (pay(2), "Pay 2 coins.", "Faltan 2 €€."),
        (falls("Forge"), "Forge falls.", "La forja queda rota."),
        (falls("Own {card}"), "Own {card} falls.", "Own {card} queda roto."),
        (inflected(named("Forge"), "gender"), "Forge", "f"),
        (say("{names} won.", names=and_list(["Ana"])), "Ana won.", "Ana ganó."),
        (say("{names} won.", names=and_list("AEÍ")), "A, E and Í won.", "A, E e Í ganaron."),
        (or_list(["Ana", "Olga"]), "Ana or Olga", "Ana u Olga"),
        (joined([say("Move"), "", say("Move", context="noun")]), "Move Move", "Move Jugada"),
        (say("Hello, {name}.", name="Ana"), "Hello, Ana.", "Hello, Ana."),
    ],
)
def test_a_phrase_is_its_english_and_is_translated_after_any_journey(phrase, english, spanish):
    stored = rebuild(json.loads(json.dumps(flatten(phrase))), Content(), ())
    for copy in (phrase, stored, pickle.loads(pickle.dumps(phrase))):
        assert (json.loads(encode(copy)), json.loads(encode(copy, SPANISH))) == (english, spanish)


@pytest.mark.parametrize("typed", ["Forge", "{names}", "'{0.__class__}", "# coin", "{card} falls."])
def test_what_a_person_typed_is_neither_translated_nor_interpreted(typed):
    view = {"chat": typed, "news": say("{names} won.", names=and_list([typed]))}
    assert json.loads(encode(view, SPANISH)) == {"chat": typed, "news": f"{typed} ganó."}


def test_another_language_accepts_and_refuses_the_same_values_as_english():
    @dataclass
    class State:
        secret: int

    view = {"counts": Counter("aab"), "pair": (1, None)}
    assert encode(view, SPANISH) == encode(view)
    with pytest.raises(TypeError):
        encode([State(1)], SPANISH)


def test_a_phrase_in_state_hashes_as_its_english():
    def changes(one, two):
        values = [one, (one,), (one, two), {"a": two}, {"a": two, "b": [one, 1.5]}, two]
        return [Comparison(()).change(old, new, "state") for old in values for new in values]

    assert changes(pay(1), pay(2)) == changes("Pay 1 coin.", "Pay 2 coins.")
    assert Comparison(()).change("Pay 1 coin.", pay(1), "state") == ""


def test_only_the_declared_words_of_a_pack_change():
    data = {"cards": [{"id": "a", "name": "a", "faces": [{"name": "b"}]}], "name": "c"}
    changed = {"cards": [{"id": "a", "name": "A", "faces": [{"name": "b"}]}], "name": "c"}
    assert map_words(data, ["cards.name"], str.upper) == changed


def test_the_pseudo_language_is_two_fifths_longer_and_keeps_its_gaps():
    messages = Languages({}).choose([PSEUDO]).messages_of("server")
    plain = [key for key in messages if "{" not in key and "\x04" not in key]
    assert 1.37 < sum(len(messages[key]) for key in plain) / sum(map(len, plain)) < 1.45
    assert messages["{name} sits down."] == "{name} sîtsøø döwñøø."


def test_a_phrase_is_shared_only_with_one_that_is_translated_alike():
    assert pay(2) is pay(2)
    typed, ours = (say("{card} falls.", card=card) for card in ("Forge", named("Forge")))
    assert SPANISH.render(typed) == "Forge queda roto."
    assert SPANISH.render(ours) == "la forja queda rota."


def test_a_phrase_does_not_depend_on_what_was_said_before():
    assert [say("{n} left", n=n) for n in (1.0, 1, True)] == ["1.0 left", "1 left", "True left"]
