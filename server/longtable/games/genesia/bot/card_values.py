"""What a card or an objective is worth to the bot, in points, from its effects."""

from longtable.engine import Effect
from longtable.games.genesia.bot.evaluation import Evaluation
from longtable.games.genesia.content import deeds, powers
from longtable.games.genesia.content.cards import Card, Objective
from longtable.games.genesia.content.measures import Measure, Scaled, Thing, Zone
from longtable.games.genesia.rules import battle, hand
from longtable.games.genesia.rules.counting import award_points, count
from longtable.games.genesia.rules.phases.growth import RECRUIT_PRICE
from longtable.games.genesia.state import LAST_AGE

_GROWTH_IN_AN_AGE: dict[Thing, float] = {
    "regions": 3,
    "cities": 2.5,
    "clans": 3.2,
    "armies": 0.7,
    "continents": 0.7,
    "coins": 0,
    "inventions": 1.5,
    "conquests": 2,
}
_SHARE: dict[Zone, float] = {
    "anywhere": 1,
    "home": 0.5,
    "centre": 0.4,
    "abroad": 0.22,
    "ports": 0.65,
    "heights": 0.15,
    "frontier": 0.55,
}
_COINS_KEPT = 6
_SURE_COINS = 1.25
"""Coins are of use however the age goes, while most other effects may find no target."""
_LATER_REWARD = 0.6
"""What an invention earns in each age from cards that count them and are not yet drafted."""
_SOON = 0.5
"""A forecast for less than this part of an age assumes that no coins have been spent yet."""
_FREE_PASSAGE_SAVES = {"sea": 3.2, "home": 8, "cities": 2}
_CONQUESTS_BY_AGE = (1.3, 2.6, 3.6)


def card_value(evaluation: Evaluation, card: Card) -> tuple[float, str]:
    """How many points better it is to play the card than to discard it, and its best region."""
    state, people = evaluation.state, evaluation.people
    ages = evaluation.ages_left if card.lasts == "game" else 1
    worth = sum(_power(evaluation, power, ages) for power in card.powers)
    worth += card.invention * (
        evaluation.bonus("inventions") + _LATER_REWARD * evaluation.ages_left
    )
    worth -= (card.cost + hand.discard_coins(state, people)) * evaluation.coin
    if state.phase == "draft":
        worth -= card.cost * evaluation.coin * (_SURE_COINS - 1)
    if card.phase != state.phase or not card.deeds or _awaits_a_region(evaluation, card):
        return worth + sum(_deed(evaluation, deed) for deed in card.deeds), ""
    before = evaluation.board(state)
    # Wherever it lands, a free clan is one that need not be bought.
    recruit_saved = 0.7 * (RECRUIT_PRICE * evaluation.coin - evaluation.clan)
    outcomes = []
    for region in hand.targets(state, people, card) or [""]:
        after = hand.after_playing(state, people, card, region)
        coins = after.peoples[people].coins - evaluation.own.coins + card.cost
        clans = max(0, evaluation.own.spare_clans - after.peoples[people].spare_clans)
        gain = evaluation.board(after) - before + coins * evaluation.coin + clans * recruit_saved
        outcomes.append((gain, region))
    gain, region = max(outcomes)
    return worth + gain, region


def hand_value(evaluation: Evaluation) -> float:
    """The points in the people's hand, if each card is played or discarded as suits it."""
    state = evaluation.state
    sale = hand.discard_coins(state, evaluation.people) * evaluation.coin
    cards = (state.content.cards[id] for id in evaluation.own.hand)
    return sum(sale + max(0, card_value(evaluation, card)[0]) for card in cards)


def lasting_value(evaluation: Evaluation) -> float:
    """The points that the people's played cards should still bring, beyond what they score now."""
    state, people, worth = evaluation.state, evaluation.people, 0.0
    for card in (state.content.cards[id] for id in state.in_force[people].cards):
        ages = evaluation.ages_left if card.lasts == "game" else 1
        for power in card.powers:
            worth += _power(evaluation, power, ages)
            if isinstance(power, powers.Award):
                worth -= award_points(state, people, power)
    return worth


def _awaits_a_region(evaluation: Evaluation, card: Card) -> bool:
    """Whether this turn's moves may yet give it somewhere to be played."""
    state, deed = evaluation.state, card.deeds[0]
    aimed = isinstance(deed, deeds.Aimed) and card.phase == "expansion" and not card.powers
    return aimed and state.age < state.ages and not hand.targets(state, evaluation.people, card)


def objective_value(evaluation: Evaluation, objective: Objective) -> float:
    """The objective's points, scaled by how near an ordinary game would come to meeting it."""
    shares = (
        _forecast(evaluation, goal, evaluation.state.ages) / goal.every for goal in objective.goals
    )
    return objective.points * min(1, *shares)


def _forecast(evaluation: Evaluation, measure: Measure, ages: float) -> float:
    """The likely count after this many more ages of expansion."""
    state = evaluation.state
    if measure.count == "coins" and state.phase not in ("attack", "end"):
        return evaluation.own.coins if ages < _SOON else _COINS_KEPT
    growth = _GROWTH_IN_AN_AGE[measure.count] * _SHARE[measure.zone]
    return count(state, evaluation.people, measure) + growth * ages


def _amount(evaluation: Evaluation, scaled: Scaled, amount: int, ages: float) -> float:
    if scaled.per is None:
        return amount
    total = amount * _forecast(evaluation, scaled.per, ages) / scaled.per.every
    return min(total, scaled.most or total)


def _age_to_come(evaluation: Evaluation) -> float:
    """How much of this age's growth is still ahead."""
    return {"expansion": 0.8, "attack": 0.2, "end": 0}.get(evaluation.state.phase, 1)


def _conquests(evaluation: Evaluation, ages: int) -> float:
    state = evaluation.state
    usual = _CONQUESTS_BY_AGE[state.age - 1 :][:ages]
    if state.phase != "attack":
        return sum(usual)
    targets = {t for front in battle.fronts(state, evaluation.people).values() for t in front}
    return 0.7 * len(targets) + sum(usual[1:])


def _power(evaluation: Evaluation, power: Effect, ages: int) -> float:
    coin, ahead, age = evaluation.coin, _age_to_come(evaluation), evaluation.state.age
    clan = RECRUIT_PRICE * coin
    match power:
        case powers.Award():
            return sum(_amount(evaluation, power, power.points, ahead + n) for n in range(ages))
        case powers.Prestige():
            lands = _forecast(evaluation, Measure("regions", power.zone), ahead + ages - 1)
            return power.points * (lands + 0.3)
        case powers.Income():
            later = (_amount(evaluation, power, power.coins, ahead + n) for n in range(ages - 1))
            return 2 * sum(later)
        case powers.Thrift():
            return power.coins * 1.3 * ages * coin
        case powers.CheapRecruits():
            return (5.5 if power.zone == "centre" else 8.5) * coin * ages
        case powers.Outposts():
            return (4.5 if power.zone == "anywhere" else 2) * coin * ages
        case powers.FreePassage():
            # Stacks travel cheaply in the last age anyway.
            return _FREE_PASSAGE_SAVES[power.way] * coin * (ages - 0.4 * (age + ages > LAST_AGE))
        case powers.Convoy():
            return 3.5 * coin * min(ages, LAST_AGE - age)
        case powers.SafeConduct():
            return 1.5 * coin * ages
        case powers.Tollgates():
            return power.coins * coin * ages
        case powers.Ferocity() | powers.Armour():
            return power.clans * clan * 0.35 * _conquests(evaluation, ages)
        case powers.Siegecraft():
            # A lone clan can then take an empty city, which makes more conquests possible.
            return clan * _conquests(evaluation, ages)
        case powers.Plunder():
            return power.coins * coin * _conquests(evaluation, ages)
        case powers.Glory():
            return power.points * _conquests(evaluation, ages)
        case powers.Walls():
            return power.clans * (1 + 1.2 * age) * ages
        case powers.Ambush():
            share = 0.4 if power.zone == "home" else 1
            return power.clans * share * (2 + 3 * age) * ages
        case powers.Founders():
            return evaluation.city + 2 * evaluation.bonus("cities")
    raise TypeError(f"the bot cannot value {power}")


def _deed(evaluation: Evaluation, deed: Effect) -> float:
    """Estimates a deed's value, for a card that cannot be tried out until its phase comes."""
    clan = RECRUIT_PRICE * evaluation.coin
    match deed:
        case deeds.Gain():
            return _amount(evaluation, deed, deed.coins, 0.3) * evaluation.coin * _SURE_COINS
        case deeds.Levy():
            return deed.coins * evaluation.coin * (1 + evaluation.rivalry)
        case deeds.Births():
            return _amount(evaluation, deed, deed.clans, 0) * clan
        case deeds.Spread():
            ahead = _age_to_come(evaluation) if evaluation.state.age == 1 else 0
            return _forecast(evaluation, Measure(deed.among, deed.zone), ahead) * clan
        case deeds.Convert():
            return 6 + deed.clans * clan
        case deeds.Settle():
            return deed.clans * (clan + evaluation.coin)
        case deeds.Muster() | deeds.Strike():
            # It comes after the rivals' last moves, so it often decides a battle.
            return deed.clans * (clan + 2)
        case deeds.Build() | deeds.Raze():
            return 1 + evaluation.city + evaluation.bonus("cities")
    raise TypeError(f"the bot cannot value {deed}")
