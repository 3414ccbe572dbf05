"""Written by `scripts/fit_chances.py newborn-world --seats 3 4 5 --games 240`."""

# fmt: off
WEIGHTS: dict[str, tuple[float, ...]] = {
    "events left: 0": (
        0.676, 1.11, 4.21,
    ),
    "events left: 1": (
        1.31, 0.0582, 0.999,
    ),
    "events left: 2": (
        1.2, 0.145, 0.26,
    ),
    "events left: 3 to 5": (
        0.858, 0.256, 0.213,
    ),
    "events left: more": (
        0.62, 0.916, -0.274,
    ),
}
