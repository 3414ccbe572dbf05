"""A pack that has been checked to be playable, indexed for the rules."""

from collections.abc import Mapping
from typing import Any

from longtable.engine import BadPack, Content, by_id, read_as
from longtable.games.world_eater.content.cards import Card, Listing, UnitCard, UnitKind
from longtable.games.world_eater.content.grid import Grid
from longtable.games.world_eater.content.pack_checks import mistakes_in
from longtable.games.world_eater.content.rulings import Rulings


class WorldEaterContent(Content):
    def __init__(self, data: Mapping[str, Any], rulings: Rulings) -> None:
        self.rulings = rulings
        listing = read_as(Listing, data)
        self.mastermind = listing.mastermind.id
        self.protagonists = by_id(listing.protagonists)
        self.antagonists = by_id(listing.antagonists)
        self.auxiliaries = by_id(listing.auxiliaries)
        self.attacks = by_id(listing.attacks)
        self.magic = by_id(listing.magic)
        self.artifacts = by_id(listing.artifacts)
        self.planets = by_id(listing.planets)
        self.quests = by_id(listing.quests)
        by_kind: dict[UnitKind, tuple[UnitCard, ...]] = {
            "protagonist": listing.protagonists,
            "auxiliary": listing.auxiliaries,
            "mastermind": (listing.mastermind,),
            "antagonist": listing.antagonists,
        }
        self.units = by_id(card for cards in by_kind.values() for card in cards)
        self.kinds = {card.id: kind for kind, cards in by_kind.items() for card in cards}
        others = (listing.attacks, listing.magic, listing.artifacts, listing.planets)
        self.cards: dict[str, Card] = by_id(
            card for cards in (self.units.values(), *others, listing.quests) for card in cards
        )
        if mistakes := list(mistakes_in(listing)):
            raise BadPack(*mistakes)
        self.grids = {planet.id: Grid(planet.layout) for planet in listing.planets}

        # If any attack could reach a target, so could the longest that is or is not obstructable.
        by_range = sorted(listing.attacks, key=lambda card: card.range)
        self.longest_attacks = tuple({card.obstructable: card for card in by_range}.values())
