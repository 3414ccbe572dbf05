"""Each map's neighbours and anchors agree with its drawing."""

import cmath
import re
from itertools import combinations, pairwise

import pytest

from tests.games.genesia.scenario import CONTENT, GAME

MAPS = GAME.faces(CONTENT)["maps"]
pytestmark = pytest.mark.parametrize("drawn", MAPS.values(), ids=MAPS)


def points(path):
    return [complex(int(x), int(y)) for x, y in re.findall(r"(-?\d+),(-?\d+)", path)]


def outlines(drawn):
    return {id: points(region["outline"]) for id, region in drawn["regions"].items()}


def sides(outline):
    return pairwise([*outline, outline[0]])


def inside(point, outline):
    crossed = ((a, b) for a, b in sides(outline) if (a.imag > point.imag) != (b.imag > point.imag))
    beyond = (
        point.real < a.real + (point.imag - a.imag) / (b.imag - a.imag) * (b.real - a.real)
        for a, b in crossed
    )
    return sum(beyond) % 2 == 1


def test_regions_are_neighbours_exactly_where_a_border_or_a_sea_route_is_drawn(drawn):
    edges = {id: set(map(frozenset, sides(shape))) for id, shape in outlines(drawn).items()}
    routes = [set(route["ends"]) for route in drawn["sea_routes"]]
    for a, b in combinations(edges, 2):
        joined = bool(edges[a] & edges[b]) or {a, b} in routes
        assert drawn["regions"][a]["neighbours"].count(b) == joined
        assert drawn["regions"][b]["neighbours"].count(a) == joined


def test_regions_that_share_no_border_are_visibly_apart(drawn):
    shapes = outlines(drawn)
    for a, b in combinations(shapes, 2):
        if abs(shapes[a][0] - shapes[b][0]) < 450 and not set(shapes[a]) & set(shapes[b]):
            assert min(abs(p - q) for p in shapes[a] for q in shapes[b]) > 25, (a, b)


def test_a_sea_route_runs_from_coast_to_coast_over_open_water(drawn):
    shapes = outlines(drawn)
    for route in drawn["sea_routes"]:
        a, b, c, d = points(route["curve"])
        for end, id in zip((a, d), route["ends"], strict=True):
            assert min(abs(end - point) for point in shapes[id]) < 2
        for t in (n / 10 for n in range(1, 10)):
            spot = (1 - t) ** 3 * a + 3 * (1 - t) ** 2 * t * b + 3 * (1 - t) * t**2 * c + t**3 * d
            assert not any(inside(spot, shape) for shape in shapes.values()), route["ends"]


def test_each_region_lies_in_the_view_box_with_room_about_its_anchor(drawn):
    left, top, width, height = drawn["view_box"]
    for id, shape in outlines(drawn).items():
        anchor, room = complex(*drawn["regions"][id]["anchor"]), drawn["regions"][id]["room"]
        assert inside(anchor, shape)
        assert min(abs(anchor - point) for point in shape) >= room >= 48
        assert all(left < p.real < left + width and top < p.imag < top + height for p in shape)


def test_ge2_the_map_is_the_same_from_every_seat(drawn):
    regions, shapes = drawn["regions"], outlines(drawn)
    turn = cmath.exp(1j * cmath.pi * drawn["continents"][1]["angle"] / 180)
    anchors = {id: complex(*region["anchor"]) for id, region in regions.items()}
    twin = {
        a: min(anchors, key=lambda b, a=a: abs(anchors[a] * turn - anchors[b])) for a in regions
    }
    homelands = [continent["homeland"] for continent in drawn["continents"]]
    assert [twin[homeland] for homeland in homelands] == [*homelands[1:], homelands[0]]
    for a, b in twin.items():
        assert regions[a]["value"] == regions[b]["value"]
        assert {twin[n] for n in regions[a]["neighbours"]} == set(regions[b]["neighbours"])
        assert all(min(abs(p * turn - q) for q in shapes[b]) < 2 for p in shapes[a])


def test_ge2_regions_are_worth_1_to_15_and_the_centre_most(drawn):
    regions = drawn["regions"].values()
    centre = [region["value"] for region in regions if region["continent"] is None]
    continents = [region["value"] for region in regions if region["continent"] is not None]
    assert 1 == min(continents) <= max(continents) < min(centre) <= max(centre) == 15
    assert [region["name"] for region in regions if region["value"] == 15] == ["Genesia"]
    assert len({region["name"] for region in regions}) == len(regions)
