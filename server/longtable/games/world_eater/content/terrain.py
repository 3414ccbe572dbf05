"""The eight terrains and their penalties."""

from typing import Literal

from longtable.games.world_eater.content.phrasebook import say

Terrain = Literal["omni", "desert", "gas", "glacier", "magma", "manmade", "ocean", "overgrown"]

DESERT_DAMAGE = 50
GAS_LIFE = 100
GLACIER_ETHER = 1
MAGMA_DAMAGE = 50
MANMADE_MOVEMENT = 1
OCEAN_COST = 2
OVERGROWN_FACTOR = 2

PENALTIES: dict[Terrain, str] = {
    "omni": say("No penalty."),
    "desert": say("Units take {amount} more damage from attacks.", amount=DESERT_DAMAGE),
    "gas": say("Units have {amount} less life while here, but never less than 1.", amount=GAS_LIFE),
    "glacier": say("Magic costs {amount} more ether.", amount=GLACIER_ETHER),
    "magma": say(
        "Units take {amount} damage at the end of each of their turns.", amount=MAGMA_DAMAGE
    ),
    "manmade": say(
        "Predators move {count, plural, one {# square} other {# squares}} less.",
        count=MANMADE_MOVEMENT,
    ),
    "ocean": say("Each square costs {amount} movement.", amount=OCEAN_COST),
    "overgrown": say("Poison does {factor} times its damage.", factor=OVERGROWN_FACTOR),
}
