"""What differs between the versions of the table's own rules. Nothing else reads the number."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class TableRules:
    guards_seats: bool
    """A claim names its asker, needs every other person, waits for the owner, and can be undone."""
    guards_time: bool
    """With a clock, absence costs a person nothing until their time has run out."""
    pause_holds_clock: bool
    """The clock stops as soon as a pause is asked for."""
    moderates: bool
    """People can be expelled, muting hides free text, and namesakes are numbered."""
    has_banks: bool
    """The clock can be a time bank."""
    warns: bool
    """The log notes when a person is warned that their time is running out."""
    switches_undo: bool
    """The host can turn undo off."""
    has_more_colours: bool
    """Colours repeat only above sixteen seats, and not above eight."""


VERSIONS = {
    1: TableRules(
        guards_seats=False,
        guards_time=False,
        pause_holds_clock=False,
        moderates=False,
        has_banks=False,
        warns=False,
        switches_undo=False,
        has_more_colours=False,
    ),
    2: TableRules(
        guards_seats=True,
        guards_time=True,
        pause_holds_clock=True,
        moderates=True,
        has_banks=True,
        warns=True,
        switches_undo=True,
        has_more_colours=True,
    ),
}
