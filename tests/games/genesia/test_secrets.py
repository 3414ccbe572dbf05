from longtable.engine.data.encoding import encode
from tests.games.genesia.scenario import Scenario, at, people


def sent_to(game, seat):
    """All that a seat, or a spectator, has been told and is shown now."""
    news = [(item.text, item.details) for item in game.news if item.reaches(seat)]
    own = None if seat is None else (game.own(seat), game.offers(seat))
    return encode([game.public, game.waiting, own, news]).decode()


def test_a_pack_is_seen_only_by_whoever_holds_it_now():
    game = Scenario(3).idle_until(phase="draft")
    kept, *passed = game.own(0)["hand"]
    game.idle_until(round=2)
    for card in passed:
        assert [seat for seat in (0, 1, 2, None) if f'"{card}"' in sent_to(game, seat)] == [1]
    assert [seat for seat in (0, 1, 2, None) if f'"{kept}"' in sent_to(game, seat)] == [0]


def test_ge8_the_last_card_of_a_pack_is_shown_to_nobody():
    game = Scenario(3).idle_until(phase="draft", round=5)
    last = game.own(0)["peoples"][0]["pack"][1]
    game.idle_until(phase="growth")
    assert not any(f'"{last}"' in sent_to(game, seat) for seat in (0, 1, 2, None))


def test_a_discard_does_not_say_which_card_it_was():
    def after(card):
        game = at("growth", people(hand="herding pyramids")).do(0, "discard", card=card)
        return sent_to(game, 1), sent_to(game, None)

    assert after("card.herding") == after("card.pyramids")


def test_ge4_an_objective_stays_secret_until_the_end_even_when_met():
    def game(objective):
        return at("growth", people(cities="g0 g3 g6", objective=objective), age=3)

    met, unmet = game("summit"), game("colonists")
    assert met.own()["peoples"][0]["objectives"][0]["met"]
    for viewer in (1, None):
        assert sent_to(met, viewer) == sent_to(unmet, viewer)
    assert "objective.summit" in sent_to(met.idle_until(phase="over"), None)


def test_ge18_a_choice_of_war_or_peace_reaches_nobody_until_all_are_in():
    def after(choice):
        first, second = people(clans={"g1": 3, "g4": 1}), people(clans={"g2": 1, "g5": 3})
        return at("attack", first, second).do(0, choice)

    war, peace = after("war"), after("peace")
    assert (war.own()["chosen"], peace.own()["chosen"]) == ("war", "peace")
    for viewer in (1, None):
        assert sent_to(war, viewer) == sent_to(peace, viewer)


def test_being_asked_for_attack_cards_does_not_show_whether_one_holds_any():
    armed, unarmed = (at("attack", people(hand=card)) for card in ("slingers", "herding"))
    assert sent_to(armed, 1) == sent_to(unarmed, 1)
