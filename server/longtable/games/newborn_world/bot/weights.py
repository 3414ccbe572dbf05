"""Written by `scripts/fit_chances.py newborn-world --seats 3 3 4 5 --games 400`."""

# fmt: off
WEIGHTS: dict[str, tuple[float, ...]] = {
    "events left: 0": (
        0.645, 1.21, 4.43,
    ),
    "events left: 1": (
        1.93, -1.09, 1.24,
    ),
    "events left: 2": (
        1.46, -0.43, 0.428,
    ),
    "events left: 3 to 5": (
        1.05, -0.0771, 0.0173,
    ),
    "events left: more": (
        0.674, 0.0774, 0.107,
    ),
}
