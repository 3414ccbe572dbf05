"""Setting up: the quest, the hands and the choice of protagonists."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from longtable.engine import (
    Action,
    Flow,
    Move,
    Offer,
    Pile,
    Turn,
    and_list,
    offer,
    some,
)
from longtable.games.world_eater.content.grid import ARTIFACT_CHEST, MAGIC_CHEST, THRONE
from longtable.games.world_eater.content.limits import ANTAGONIST_CAP, ATTACK_HAND, PROTAGONISTS
from longtable.games.world_eater.content.pack import WorldEaterContent
from longtable.games.world_eater.content.phrasebook import say
from longtable.games.world_eater.rules.rounds import BeginRound
from longtable.games.world_eater.state import Chests, Hand, State
from longtable.games.world_eater.state.world import Unit


def set_up(content: WorldEaterContent, seats: int, flow: Flow) -> State:
    quest = flow.chance.pick(list(content.quests.values()))
    flow.tell(
        "quest", say("The mastermind draws the quest: {quest}.", quest=quest.name), card=quest.id
    )
    deck, hands = Pile("attack", tuple(content.attacks)).shuffled(flow.chance), []
    for seat in range(seats):
        dealt, deck = deck.take(ATTACK_HAND)
        hands.append(Hand(Pile("attack", dealt, (seat,)), Pile("magic", (), (seat,))))
    share, spare = divmod(PROTAGONISTS, seats - 1)
    flow.then(*(Pick(seat, share + (seat <= spare)) for seat in range(1, seats)), BeginRound())
    first, *_, last = quest.planets
    grids = {planet: content.grids[planet] for planet in quest.planets}
    mastermind = Unit(content.mastermind, False, last, grids[last].marked(THRONE)[0])
    return State(
        content=content,
        units={unit.id: unit for unit in (mastermind, *_sentries(content, first, flow))},
        protagonists={},
        auxiliaries=(),
        artifacts={},
        round=0,
        boss_began=None,
        quest_id=quest.id,
        hands=tuple(hands),
        attack_deck=deck,
        magic_deck=Pile("magic", tuple(content.magic)).shuffled(flow.chance),
        auxiliary_deck=Pile("auxiliary", tuple(content.auxiliaries)).shuffled(flow.chance),
        chests={
            planet: Chests(grid.marked(MAGIC_CHEST), grid.marked(ARTIFACT_CHEST))
            for planet, grid in grids.items()
        },
        guard_planet=first,
        visited=(first,),
    )


def _sentries(content: WorldEaterContent, planet: str, flow: Flow) -> list[Unit]:
    """Antagonists drawn from the cheaper half, for the artifact chests nearest the Guard."""
    grid = content.grids[planet]
    start = grid.landing("south")[:PROTAGONISTS]
    chests = [chest for chest in grid.marked(ARTIFACT_CHEST) if chest not in start]
    chests.sort(key=grid.walks(start[0]).__getitem__)
    by_cost = sorted(content.antagonists.values(), key=lambda card: card.population)
    most = ANTAGONIST_CAP // max(1, content.rulings.sentries)
    cheap = [card.id for card in by_cost[: len(by_cost) // 2] if card.population <= most]
    sentries = []
    for square in chests[: min(content.rulings.sentries, len(cheap))]:
        cheap.remove(card := flow.chance.pick(cheap))
        sentries.append(Unit(card, False, planet, square))
        text = say(
            "{unit} guards an artifact on {planet}.",
            unit=content.cards[card].name,
            planet=content.cards[planet].name,
        )
        flow.tell("summon", text, unit=card, planet=planet, square=square)
    return sentries


@dataclass(frozen=True)
class Pick(Turn[State]):
    """Asks a Guard player for protagonists. The order of picking becomes the turn order."""

    count: int

    def offers(self, state: State) -> Sequence[Offer]:
        free = [card for card in state.content.protagonists if card not in state.protagonists]
        label = say(
            "Choose {count, plural, one {# protagonist} other {# protagonists}}", count=self.count
        )
        return [offer("pick", label, {"cards": some(free, self.count, self.count)})]

    def answer(self, state: State, move: Move, flow: Flow) -> State:
        cards, planet = move.texts("cards"), state.guard_planet
        occupied = state.occupied(planet)
        # Fill the line from its ends, so that nobody is boxed in by allies who have yet to move.
        line = reversed(state.grid(planet).landing("south")[:PROTAGONISTS])
        free = (square for square in line if square not in occupied)
        for card, square in zip(cards, free, strict=False):
            state = state.with_unit(Unit(card, True, planet, square))
        text = say(
            "{player} takes {units}.",
            player=flow.name(self.seat),
            units=and_list(map(state.name, cards)),
        )
        flow.tell("pick", text, seat=self.seat, units=cards)
        return replace(state, protagonists=state.protagonists | dict.fromkeys(cards, self.seat))

    def why_not(self, state: State, seat: int, action: Action) -> str | None:
        return say(
            "Choose {count, plural, one {# protagonist} other {# protagonists}} "
            "that nobody has taken.",
            count=self.count,
        )
