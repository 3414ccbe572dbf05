"""What a card or an objective is worth to the bot, in points, from its effects."""

from longtable.engine import Effect
from longtable.games.genesia import battle, deeds, hand, powers
from longtable.games.genesia.bot.outlook import Outlook
from longtable.games.genesia.cards import Card, Objective
from longtable.games.genesia.growth import RECRUIT_PRICE
from longtable.games.genesia.measures import Measure, Scaled, Thing, Zone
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
_SOON = 0.5
"""Of an age: before expansion has spent the purse."""
_FREE_PASSAGE_SAVES = {"sea": 4.5, "home": 8, "cities": 3}


def merit(outlook: Outlook, card: Card) -> tuple[float, str]:
    """How much better playing it is than discarding it, and on which region."""
    state, people = outlook.state, outlook.people
    ages = outlook.ages_left if card.lasts == "game" else 1
    worth = sum(_power(outlook, power, ages) for power in card.powers)
    worth += card.invention * outlook.wish("inventions")
    worth -= (card.cost + hand.discard_coins(state, people)) * outlook.coin
    if card.phase != state.phase or not card.deeds or _awaits_a_region(outlook, card):
        return worth + sum(_deed(outlook, deed) for deed in card.deeds), ""
    before = outlook.board(state)
    # Wherever it lands, a free clan is one that need not be bought.
    recruit_saved = 0.7 * (RECRUIT_PRICE * outlook.coin - outlook.clan)
    outcomes = []
    for region in hand.targets(state, people, card) or [""]:
        after = hand.after_playing(state, people, card, region)
        coins = after.peoples[people].coins - outlook.own.coins + card.cost
        clans = max(0, outlook.own.spare_clans - after.peoples[people].spare_clans)
        gain = outlook.board(after) - before + coins * outlook.coin + clans * recruit_saved
        outcomes.append((gain, region))
    gain, region = max(outcomes)
    return worth + gain, region


def _awaits_a_region(outlook: Outlook, card: Card) -> bool:
    """Whether this turn's moves may yet give it somewhere to be played."""
    state, deed = outlook.state, card.deeds[0]
    aimed = isinstance(deed, deeds.Aimed) and card.phase == "expansion" and not card.powers
    return aimed and state.age < LAST_AGE and not hand.targets(state, outlook.people, card)


def promise(outlook: Outlook, objective: Objective) -> float:
    """Its points, by how near an ordinary game would come to meeting it."""
    shares = (_forecast(outlook, goal, LAST_AGE) / goal.every for goal in objective.goals)
    return objective.points * min(1, *shares)


def _forecast(outlook: Outlook, measure: Measure, ages: float) -> float:
    """The likely count after this many more ages of expansion."""
    state = outlook.state
    if measure.count == "coins" and state.phase not in ("attack", "end"):
        return outlook.own.coins if ages < _SOON else _COINS_KEPT
    growth = _GROWTH_IN_AN_AGE[measure.count] * _SHARE[measure.zone]
    return measure.total(state, outlook.people) + growth * ages


def _amount(outlook: Outlook, scaled: Scaled, amount: int, ages: float) -> float:
    if scaled.per is None:
        return amount
    total = amount * _forecast(outlook, scaled.per, ages) / scaled.per.every
    return min(total, scaled.most or total)


def _age_to_come(outlook: Outlook) -> float:
    """How much of this age's growth is still ahead."""
    return {"expansion": 0.8, "attack": 0.2, "end": 0}.get(outlook.state.phase, 1)


def _conquests(outlook: Outlook, ages: int) -> float:
    state = outlook.state
    usual = _GROWTH_IN_AN_AGE["conquests"] * (0.1 + 0.45 * state.age)
    if state.phase != "attack":
        return usual * ages
    targets = {t for front in battle.fronts(state, outlook.people).values() for t in front}
    return 0.7 * len(targets) + usual * (ages - 1)


def _power(outlook: Outlook, power: Effect, ages: int) -> float:
    coin, ahead, age = outlook.coin, _age_to_come(outlook), outlook.state.age
    clan = RECRUIT_PRICE * coin
    match power:
        case powers.Award():
            return sum(_amount(outlook, power, power.points, ahead + n) for n in range(ages))
        case powers.Prestige():
            lands = _forecast(outlook, Measure("regions", power.zone), ahead + ages - 1)
            return power.points * (lands + 1)
        case powers.Income():
            later = (_amount(outlook, power, power.coins, ahead + n) for n in range(ages - 1))
            return 0.9 * sum(later)
        case powers.Thrift():
            return power.coins * 1.3 * ages * coin
        case powers.CheapRecruits():
            return (5.5 if power.zone == "centre" else 7) * coin * ages
        case powers.Outposts():
            return (6.5 if power.zone == "anywhere" else 2) * coin * ages
        case powers.FreePassage():
            # Stacks travel cheaply in the last age anyway.
            return _FREE_PASSAGE_SAVES[power.way] * coin * (ages - 0.4 * (age + ages > LAST_AGE))
        case powers.Convoy():
            return 4.5 * coin * min(ages, LAST_AGE - age)
        case powers.SafeConduct():
            return 1.5 * coin * ages
        case powers.Tollgates():
            return power.coins * coin * ages
        case powers.Ferocity() | powers.Armour():
            return power.clans * clan * 0.4 * _conquests(outlook, ages)
        case powers.Siegecraft():
            return clan * 0.4 * _conquests(outlook, ages)
        case powers.Plunder():
            return power.coins * coin * _conquests(outlook, ages)
        case powers.Glory():
            return power.points * _conquests(outlook, ages)
        case powers.Walls() | powers.Ambush():
            return power.clans * (1 + 0.8 * age) * ages
        case powers.Founders():
            return outlook.city + 2 * outlook.wish("cities")
    raise TypeError(f"the bot cannot value {power}")


def _deed(outlook: Outlook, deed: Effect) -> float:
    """A guess, for a card that cannot be tried out until its phase comes."""
    clan = RECRUIT_PRICE * outlook.coin
    match deed:
        case deeds.Gain():
            return _amount(outlook, deed, deed.coins, 0.3) * outlook.coin
        case deeds.Levy():
            return deed.coins * outlook.coin * (1 + outlook.rivalry)
        case deeds.Births():
            return _amount(outlook, deed, deed.clans, 0) * clan
        case deeds.Spread():
            ahead = _age_to_come(outlook) if outlook.state.age == 1 else 0
            return _forecast(outlook, Measure(deed.among, deed.zone), ahead) * clan
        case deeds.Convert():
            return 11 + deed.clans * clan
        case deeds.Settle():
            return deed.clans * (clan + 2.5 * outlook.coin)
        case deeds.Muster() | deeds.Strike():
            return deed.clans * (clan + 1)
        case deeds.Build() | deeds.Raze():
            return 1 + outlook.city + outlook.wish("cities")
    raise TypeError(f"the bot cannot value {deed}")
