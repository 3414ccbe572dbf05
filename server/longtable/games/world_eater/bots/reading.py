"""Rebuilding the public world from a view, so that bots can reckon with the rules' own sums."""

from longtable.games.world_eater.atlas import Atlas
from longtable.games.world_eater.deeds import GUARD
from longtable.games.world_eater.view import PublicView
from longtable.games.world_eater.world import Unit, World


def world_in(game: PublicView, atlas: Atlas) -> World:
    units = {
        id: Unit(
            id,
            seen["rank"] in GUARD,
            seen["planet"],
            seen["square"],
            wounds=seen["max_life"] - seen["life"],
            ether=seen["ether"],
            poison=seen["poison"],
            shield=seen["shield"],
            fury=seen["fury"],
            snared=seen["snared"],
            exposed=seen["exposed"],
        )
        for id, seen in game["units"].items()
    }
    return World(
        atlas=atlas,
        units=units,
        protagonists={entry["unit"]: entry["seat"] for entry in game["protagonists"]},
        auxiliaries=tuple(game["auxiliaries"]),
        artifacts={id: tuple(seen["artifacts"]) for id, seen in game["units"].items()},
        round=game["round"],
        boss_began=game["boss"]["began"],
    )
