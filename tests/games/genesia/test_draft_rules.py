"""The balance benchmark's figures mean something only if its rules draft as they say."""

from loadtests.balance.genesia import play_game
from loadtests.balance.genesia_drafts import DRAFT_RULES
from tests.games.genesia.scenario import CONTENT


def test_each_rule_prefers_some_cards_of_every_age_to_others():
    for name, rule in DRAFT_RULES.items():
        for age in (1, 2, 3):
            assert len({rule(CONTENT.cards[id]) for id in CONTENT.deck(age, 4)}) > 1, name


def test_a_rule_changes_what_its_seat_plays():
    def inventions(name):
        return play_game(CONTENT, DRAFT_RULES[name], 2, "rule").last.in_force[0].inventions

    assert inventions("inventions") >= inventions("no-inventions") + 4
