"""Draw Genesia's maps: `python scripts/genesia_maps.py > seeds/genesia/maps.toml`.

One continent and one isle are sketched here, given rough coasts, and turned about the centre once
for each people, so that every seat faces the same map.
"""

import json
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, product

from longtable.engine import Chance

# A point is x + yj, so that turning it is one multiplication. A sketch's y points outwards.
Line = list[complex]

# fmt: off
CORNERS = {
    "tip": -12j, "g1": -82 + 22j, "g2": 78 + 16j, "g3": -92 + 108j, "g4": 98 + 100j,
    "m1": -56 + 134j, "m2": 60 + 128j, "m3": -90 + 220j, "m4": 92 + 222j,
    "m5": -58 + 262j, "m6": 62 + 266j,
    "w1": -185 + 78j, "w2": -268 + 122j, "w3": -214 + 215j, "w4": -250 + 296j, "w5": -175 + 366j,
    "e1": 180 + 90j, "e2": 266 + 140j, "e3": 212 + 228j, "e4": 244 + 326j, "e5": 165 + 362j,
    "h1": -96 + 346j, "h2": 94 + 352j, "h3": -62 + 418j, "h4": 46 + 410j,
    "i0": -8j, "i1": -64 + 20j, "i2": 62 + 14j, "i3": -72 + 104j, "i4": 74 + 100j, "i5": 126j,
    "i6": -142 + 150j, "i7": -116 + 242j, "i8": 232j, "i9": 110 + 246j, "i10": 144 + 160j,
}
CONTINENT = {
    "0": (1, "m5 m6 h2 h4 h3 h1"),
    "1": (2, "w3 m3 m5 h1 w5 w4"),
    "2": (2, "m4 e3 e4 e5 h2 m6"),
    "3": (3, "m1 m2 m4 m6 m5 m3"),
    "4": (4, "g3 m1 m3 w3 w2 w1"),
    "5": (4, "g4 e1 e2 e3 m4 m2"),
    "6": (5, "g3 g1 tip g2 g4 m2 m1"),
}
ISLE = {
    "near": (7, "i4 i10 i9 i8 i5"),
    "far": (7, "i3 i5 i8 i7 i6"),
    "peak": (10, "i3 i1 i0 i2 i4 i5"),
}
CONTINENT_NAMES = {
    "Aurel": "Aurel Hearth, Barleymead, Amberfield, Old Orchard, Sunder Cape, Larkpoint, Goldgate",
    "Borea": "Borea Hearth, Pinefold, Elk Moor, Frostmere, Seal Cape, Rimepoint, Wintergate",
    "Calda": "Calda Hearth, Red Dunes, Saltpan, Palm Wells, Cinder Cape, Emberpoint, Sandgate",
    "Doria": "Doria Hearth, Olive Hills, Vinedale, Marble Vale, Siren Cape, Gullpoint, Stonegate",
    "Elwen": "Elwen Hearth, Fernwood, Reedmarsh, Mistfall, Heron Cape, Mosspoint, Raingate",
}
ISLE_NAMES = (
    "Pearl Bay, Coral Strand, Mount Dawn", "Otter Bay, Slate Strand, Mount Thunder",
    "Turtle Bay, Ash Strand, Mount Ember", "Whale Bay, Shell Strand, Mount Echo",
    "Lotus Bay, Jade Strand, Mount Cloud",
)
# fmt: on
CONTINENT_FROM_CENTRE = {2: 185, 3: 275, 4: 355, 5: 415}
ISLE_FROM_CENTRE = 148
ISLAND_RADIUS = 84
MARGIN = 24
COAST_ROUGHNESS, BORDER_ROUGHNESS = 0.21, 0.11


@dataclass(frozen=True)
class Shape:
    outline: Line
    coast: Line

    def placed(self, shift: complex, turn: complex = 1) -> "Shape":
        return Shape(*([(p + shift) * turn for p in line] for line in (self.outline, self.coast)))


def roughened(line: Line, roughness: float, chance: Chance) -> Line:
    """Push each midpoint sideways, twice over, and round the corners. The ends stay put."""
    for _ in range(2):
        bent = [line[0]]
        for a, b in pairwise(line):
            bent += [(a + b) / 2 + (b - a) * 1j * roughness * chance.between(-99, 99) / 99, b]
        line = bent
    cut = [a + (b - a) * share for a, b in pairwise(line) for share in (0.25, 0.75)]
    return [line[0], *cut[1:-1], line[-1]]


def landmass(sketch: dict[str, tuple[int, str]], chance: Chance) -> dict[str, Shape]:
    """Each region's shape. A border is drawn once, and used by the regions on both sides."""
    rings = {name: corners.split() for name, (_, corners) in sketch.items()}
    drawn: dict[tuple[str, ...], Line] = {}
    shapes = {}
    for name, ring in rings.items():
        others = [other for other in rings.values() if other is not ring]
        stops = [i for i, corner in enumerate(ring) if any(corner in other for other in others)]
        outline, coast = [], []
        for start, end in pairwise([*stops, stops[0] + len(ring)]):
            chain = tuple((ring * 2)[start : end + 1])
            inland = any(all(corner in other for corner in chain) for other in others)
            if chain[::-1] in drawn:
                line = drawn[chain[::-1]][::-1]
            else:
                roughness = BORDER_ROUGHNESS if inland else COAST_ROUGHNESS
                line = drawn[chain] = roughened([CORNERS[c] for c in chain], roughness, chance)
            outline += line[:-1]
            coast += [] if inland else line[4:-4]
        shapes[name] = Shape(outline, coast)
    return shapes


def island(peoples: int, chance: Chance) -> Shape:
    """Genesia itself: one stretch of coast, repeated for each people."""
    corners = max(2, 7 // peoples)
    reach = [ISLAND_RADIUS * (1 if i % 2 else 0.9) for i in range(corners)]
    arc = [r * turned(i / corners / peoples) for i, r in enumerate([*reach, reach[0]])]
    stretch = roughened(arc, COAST_ROUGHNESS, chance)[:-1]
    outline = [p * turned(people / peoples) for people in range(peoples) for p in stretch]
    return Shape(outline, outline)


def turned(share: float) -> complex:
    return complex(math.cos(math.tau * share), math.sin(math.tau * share))


def roomiest(outline: Line) -> tuple[complex, int]:
    """The point near the middle that is farthest from the outline, and how far that is."""
    middle = sum(outline) / len(outline)
    grid = [middle + complex(x, y) for x, y in product(range(-28, 29, 4), repeat=2)]
    room = {spot: min(abs(spot - p) for p in outline) for spot in grid}
    best = max(room, key=room.__getitem__)
    return best, int(room[best]) - 2


def crossing(a: Line, b: Line, clear: float = 0) -> Line:
    """A curve between two coasts, whose middle is at least `clear` from the centre."""
    if clear:
        middle = sum(a) / len(a) + sum(b) / len(b)
        across = (b[0] - a[0]) * -1j
        outwards = middle / abs(middle) if abs(middle) > clear / 2 else across / abs(across)
        start, end = (min(coast, key=lambda p: abs(p - outwards * clear)) for coast in (a, b))
        bow = outwards * max(30, (clear - abs(start + end) / 2) * 4 / 3)
    else:
        start, end = min(product(a, b), key=lambda pair: abs(pair[0] - pair[1]))
        bow = (end - start) * -0.14j
    return [start, start + (end - start) / 4 + bow, end - (end - start) / 4 + bow, end]


def written(points: Sequence[complex]) -> str:
    return " ".join(f"{round(p.real)},{round(p.imag)}" for p in points)


def table(name: str, /, **values: object) -> str:
    lines = [f"{key} = {json.dumps(value)}" for key, value in values.items() if value is not None]
    return "\n".join([f"[[{name}]]", *lines, ""])


def region(id: str, name: str, value: int, outline: Line, turn: complex, **more: object) -> str:
    anchor, room = roomiest(outline)
    anchor = 0 if id == "g0" else anchor * turn
    return table(
        "maps.regions",
        id=id,
        name=name,
        value=value,
        **more,
        anchor=[round(anchor.real), round(anchor.imag)],
        room=room,
        outline=f"M{written([p * turn for p in outline])}Z",
    )


def draw(seats: int) -> Iterator[str]:
    peoples = max(seats, 2)
    chance = Chance(f"map for {seats}")
    shift = CONTINENT_FROM_CENTRE[peoples] * 1j
    land = {k: s.placed(shift) for k, s in landmass(CONTINENT, chance).items()}
    half = turned(0.5 / peoples)
    isle = {k: s.placed(ISLE_FROM_CENTRE * 1j, half) for k, s in landmass(ISLE, chance).items()}
    genesia = island(peoples, chance)

    def next_door(shape: Shape) -> Line:
        return shape.placed(0, half * half).coast

    def ids(people: int) -> dict[str, str]:
        people %= peoples
        on_isle = {key: f"g{3 * people + i}" for i, key in enumerate(ISLE, 1)}
        return {key: "abcde"[people] + key for key in CONTINENT} | on_isle | {"genesia": "g0"}

    # Each end is a region's key, and whether it is the next people's.
    routes = {
        ("6", "near", 0): crossing(land["6"].coast, isle["near"].coast),
        ("far", "6", 1): crossing(isle["far"].coast, next_door(land["6"])),
        ("peak", "genesia", 0): crossing(isle["peak"].coast, genesia.coast),
        ("4", "5", 1): crossing(land["4"].coast, next_door(land["5"]), ISLE_FROM_CENTRE + 330),
    }
    if peoples > 2:
        clear = ISLAND_RADIUS + 60 if peoples == 3 else 0
        routes["peak", "peak", 1] = crossing(isle["peak"].coast, next_door(isle["peak"]), clear)

    turns = [turned(people / peoples) for people in range(peoples)]
    extent = [p * t for t in turns for s in land.values() for p in s.outline]
    extent += [(a + 3 * b + 3 * c + d) / 8 * t for t in turns for a, b, c, d in routes.values()]
    xs, ys = [round(p.real) for p in extent], [round(p.imag) for p in extent]
    left, top = min(xs) - MARGIN, min(ys) - MARGIN
    box = [left, top, max(xs) + MARGIN - left, max(ys) + MARGIN - top]
    yield table("maps", seats=seats, view_box=box)
    yield region("g0", "Genesia", 15, genesia.outline, 1)
    for people, (turn, (continent, names)) in enumerate(
        zip(turns, CONTINENT_NAMES.items(), strict=False)
    ):
        here = ids(people)
        yield table("maps.continents", name=continent, homeland=here["0"])
        for sketch, shapes, labels, owner in (
            (CONTINENT, land, names, people),
            (ISLE, isle, ISLE_NAMES[people], None),
        ):
            for (key, (value, _)), name in zip(sketch.items(), labels.split(", "), strict=True):
                outline = shapes[key].outline
                borders = [
                    here[other]
                    for other, shape in shapes.items()
                    if other != key and len(set(outline) & set(shape.outline)) > 1
                ]
                yield region(
                    here[key], name, value, outline, turn, continent=owner, borders=borders
                )
        for (start, end, onward), curve in routes.items():
            points = [p * turn for p in curve]
            ends = [here[start], ids(people + onward)[end]]
            drawn = f"M{written(points[:1])}C{written(points[1:])}"
            yield table("maps.sea_routes", ends=ends, curve=drawn)


if __name__ == "__main__":
    print("# Drawn by scripts/genesia_maps.py.\n")
    print("\n".join(part for seats in range(1, 6) for part in draw(seats)), end="")
