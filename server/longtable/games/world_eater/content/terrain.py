"""The eight terrains and their penalties."""

from typing import Literal

Terrain = Literal["omni", "desert", "gas", "glacier", "magma", "manmade", "ocean", "overgrown"]

DESERT_DAMAGE = 50
GAS_LIFE = 100
GLACIER_ETHER = 1
MAGMA_DAMAGE = 50
MANMADE_MOVEMENT = 1
OCEAN_COST = 2
OVERGROWN_FACTOR = 2

PENALTIES: dict[Terrain, str] = {
    "omni": "No penalty.",
    "desert": f"Units take {DESERT_DAMAGE} more damage from attacks.",
    "gas": f"Units have {GAS_LIFE} less life while here, but never less than 1.",
    "glacier": f"Magic costs {GLACIER_ETHER} more ether.",
    "magma": f"Units take {MAGMA_DAMAGE} damage at the end of each of their turns.",
    "manmade": f"Predators move {MANMADE_MOVEMENT} square less.",
    "ocean": f"Each square costs {OCEAN_COST} movement.",
    "overgrown": f"Poison does {OVERGROWN_FACTOR} times its damage.",
}
