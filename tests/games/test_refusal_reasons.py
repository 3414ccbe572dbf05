"""At every step of every game, a plausible move that is refused is told the rule it breaks.

A plausible move is one that was legal at some other moment, or a legal one with a single choice
swapped for one that was.
"""

import re
from collections import defaultdict
from copy import copy
from functools import cache
from inspect import isabstract

from longtable.engine import Ask, Chance, Refusal, random_action
from longtable.engine.moves import read_move
from longtable.engine.position import LAPSED
from tests.games.bundled import BUNDLED, each_game, seat_counts
from tests.games.genesia.scenario import CONTENT, people
from tests.games.genesia.scenario import at as scenario_at
from tests.support.bare_game import Playout

KEPT_OF_A_STEP = 25
MOST_GAMES = 60
SENTENCE = re.compile(r"[A-Z][^{}_]*[.!]")
RAW_ID = re.compile(r"\b[a-z]+\.[a-z]|None\b(?! of)")


def steps_of(game, kind=Ask):
    """The names of the steps that can ask. The others only serve as their bases."""
    package = type(BUNDLED[game].game).__module__
    own = [kind] if kind.__module__.startswith(package) and not isabstract(kind) else []
    below = (name for sub in kind.__subclasses__() for name in steps_of(game, sub))
    return {*(step.__name__ for step in own), *below}


def short_of_cities():
    """A Genesia position with too few cities left, which random play seldom reaches."""
    built = [id for id in CONTENT.maps[3].regions if id[0] in "ac" and id[1] != "0"]
    built += [f"g{n}" for n in range(1, 8)]
    crowded = people(clans={"b1": 2, "b2": 2, "b3": 1}, cities=" ".join(built))
    return scenario_at("end", crowded, seats=3)


@cache
def moments(game):
    """Sample positions by step name, from as many games as it takes to reach every step."""
    found, counts = defaultdict(list), seat_counts(game)
    if game == "genesia":
        found["ChooseSites"].append(short_of_cities())
    for number in range(MOST_GAMES):
        options = {"stories": "spoken"} if game == "newborn-world" and number % 2 else {}
        played = Playout(BUNDLED[game], counts[number % len(counts)], f"why {number}", **options)
        ways = ["bot", "bot", "random", "expiry"] + ["bot"] * 8 * (number % 3)
        while played.waiting:
            found[type(played.position.step).__name__].append(copy(played))
            played.move(played.chance.pick(ways))
        if number >= len(counts) - 1 and found.keys() >= steps_of(game):
            break
    return {name: Chance(name).shuffled(all)[:KEPT_OF_A_STEP] for name, all in found.items()}


def asked(game):
    return [(at, at.waiting[0]) for kept in moments(game).values() for at in kept]


def plausible_moves(game):
    chance, by_type, by_field = Chance("plausible"), defaultdict(list), defaultdict(list)
    for at, seat in asked(game):
        for offer in at.position.offers[seat]:
            action = random_action([{k: v for k, v in offer.items() if k != "prompt"}], chance)
            by_type[action["type"]].append(action)
            for field in action.keys() - {"type"}:
                by_field[action["type"], field].append(action[field])
    for at, seat in asked(game):
        for actions in by_type.values():
            yield at, seat, chance.pick(actions)
        for offer in at.position.offers[seat]:
            legal = random_action([offer], chance)
            for field in (field for type, field in sorted(by_field) if type == offer["type"]):
                others = [chance.pick(by_field[offer["type"], field]) for _ in range(4)]
                for value in (*others, *overdone(others[0])):
                    yield at, seat, {**legal, field: value}


def overdone(value):
    """A value of the same type that is too small, and one that is too large."""
    return {int: (0, 99), str: ("", "x" * 2000), list: ([], value * 2)}[type(value)]


def is_legal(at, seat, action):
    offer = next((o for o in at.position.offers[seat] if o["type"] == action["type"]), None)
    try:
        return bool(offer and read_move(seat, offer, action))
    except Refusal:
        return False


def is_a_reason(words):
    return bool(words and SENTENCE.fullmatch(words) and not RAW_ID.search(words))


@each_game
def test_the_sampled_games_reach_every_step(game):
    assert moments(game).keys() == steps_of(game)


@each_game
def test_every_refusal_of_a_plausible_move_gives_a_rule(game):
    unexplained = {}
    for at, seat, action in plausible_moves(game):
        if not is_legal(at, seat, action):
            step = at.position.step
            if not is_a_reason(reason := step.why_not(at.state, seat, action)):
                unexplained[type(step).__name__, action["type"]] = action, reason
    assert unexplained == {}


def options(offers, type, *path):
    """What an offer lists for the last field of `path`, after the choices before it."""
    fields = next((offer["choose"] for offer in offers if offer["type"] == type), {})
    *chosen, last = path
    for field, value in chosen:
        fields = fields[field].get("then", {}).get(value, {})
    return fields[last].get("one") or fields[last]["some"] if last in fields else []


def reason_in(reasons, thing):
    return reasons.get(str(thing), reasons.get("*"))


def test_the_newborn_worlds_views_explain_each_word_story_and_change_that_is_not_offered():
    for at, seat in asked("newborn-world"):
        public, own, offers = at.public, at.own(seat), at.position.offers[seat]
        type, lore, unusable = offers[0]["type"], at.rules.content, []
        if type == "give":
            unusable = set(own["hand"]) - set(options(offers, "give", "words"))
            unusable |= {"throw"} - {offer["type"] for offer in offers}
        elif type in ("vote", "break_tie"):
            tellers = {story["teller"] for story in public["stories"]}
            unusable = [f"story.{n}" for n in tellers - set(options(offers, type, "teller"))]
        elif type == "pick":
            changes = {c.id for c in lore.apexes[public["chronicle"][-1]["apex"]].changes}
            unusable = changes - set(options(offers, type, "change"))
        assert set(unusable) <= own["barred"].keys() <= {*unusable, *own["hand"]}
        assert all(map(is_a_reason, [*own["barred"].values(), *public["closed"]]))
        closed = [set(words) for sets in public["closed"].values() for words in sets]
        for first in public["pool"] if public["phase"] == "tell" else ():
            shut = {w for w in public["pool"] if any(words <= {first, w} for words in closed)}
            partners = options(offers, type, ("first", first), "second")
            assert set(partners) == set(public["pool"]) - shut - {first}
        assert own["idle"] is None
        lapsed = [move.seat for move in at.position.answers if move.type == LAPSED]
        for idle in set(at.seats) - {*at.waiting, *lapsed}:
            assert is_a_reason(at.own(idle)["idle"])


def test_genesias_views_explain_each_region_and_card_that_is_not_offered():
    for at, seat in asked("genesia"):
        own, offers, regions = at.own(seat), at.position.offers[seat], at.public["regions"]
        places, stacks = options(offers, "recruit", "region"), options(offers, "move", "from")
        fronts = [end for origin, to in own["battles"].items() for end in (origin, *to)]
        others = options(offers, "extend", "to") or options(offers, "found", "regions")
        fitting = {"open": stacks or places or others or fronts}
        fitting |= {"recruit": places} if places else {}
        fitting |= {"move": own["routes"][stacks[0]]} if stacks else {}
        for card in (playable := options(offers, "play", "card")):
            if targets := options(offers, "play", ("card", card), "region"):
                fitting[card] = targets
        for purpose, fit in fitting.items():
            reasons = own["unfit"][purpose]
            assert not reasons.keys() & set(fit)
            assert all(is_a_reason(reason_in(reasons, id)) for id in regions if id not in fit)
        me = next(people for people in own["peoples"] if people["people"] == own["people"])
        assert me["blocked"].keys() == set(me["cards"]) - set(playable)
        assert not me["cards"] or ("discard" in own["barred"]) != bool(
            options(offers, "discard", "card")
        )


def test_the_world_eaters_views_explain_each_square_planet_and_unit_that_is_not_offered():
    for at, seat in asked("world-eater"):
        public, own, offers = at.public, at.own(seat), at.position.offers[seat]
        if public["phase"] != "turn":
            assert is_a_reason(own["unfit"]["move"]["*"])
            continue
        squares = at.state.grid(at.state.actor.planet).squares
        antagonists = [unit.id for unit in at.state.antagonists]
        for purpose, things, fit in (
            ("move", squares, options(offers, "move", "to") or options(offers, "retreat", "to")),
            ("summon", squares, options(offers, "summon", "to")),
            ("reserve", public["reserve"], options(offers, "summon", "card")),
            ("dismiss", antagonists, options(offers, "dismiss", "cards")),
            ("travel", public["planets"], options(offers, "travel", "planet")),
            ("fly", public["planets"], options(offers, "fly", "planet")),
        ):
            reasons = own["unfit"][purpose] if fit else {}
            assert not reasons.keys() & set(map(str, fit))
            assert all(is_a_reason(reason_in(reasons, t)) for t in things if fit and t not in fit)
        for card in own["cards"]:
            targets = {aim["target"] for aim in card["targets"]}
            assert not card["misses"].keys() & targets
            for unit in public["units"].keys() - targets:
                assert is_a_reason(card["why_not"] or reason_in(card["misses"], unit))
