"""Rebuilding the public world from a view, so that bots can use the rules' own calculations."""

from longtable.games.world_eater.content.cards import GUARD
from longtable.games.world_eater.content.pack import WorldEaterContent
from longtable.games.world_eater.state.world import Unit, World
from longtable.games.world_eater.view import PublicView


def world_from_view(game: PublicView, content: WorldEaterContent) -> World:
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
        content=content,
        units=units,
        protagonists={entry["unit"]: entry["seat"] for entry in game["protagonists"]},
        auxiliaries=tuple(game["auxiliaries"]),
        artifacts={id: tuple(seen["artifacts"]) for id, seen in game["units"].items()},
        round=game["round"],
        boss_began=game["boss"]["began"],
    )
