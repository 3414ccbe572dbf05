"""Which profile a seat belongs to, from what is stored with its table.

A seat that a profile took is known to the log by that profile's key, in place of a token's hash, so
it goes to a rematch, is barred and is taken back like any other. A seat that began with a token of
its own is linked to the profile by a note, and its log does not change.
"""

from collections.abc import Mapping

from longtable.live.links.grants import grant_for
from longtable.table.state import Handover, Player, Table
from longtable.tokens import LINK, PROFILE_KEY


def key_of(profile: str) -> str:
    return PROFILE_KEY + profile


def adoption_note(seat_key: str) -> str:
    return f"{LINK}seat:{seat_key}"


def owner_of(seat_key: str | None, notes: Mapping[str, bytes]) -> str | None:
    if seat_key is None:
        return None
    if seat_key.startswith(PROFILE_KEY):
        return seat_key.removeprefix(PROFILE_KEY)
    return notes.get(adoption_note(seat_key), b"").decode() or None


def without_adoptions_after(at: int, notes: Mapping[str, bytes]) -> dict[str, bytes]:
    """An adopted seat's own token is given a grant as it is adopted, which dates the adoption."""
    prefix = adoption_note("")

    def is_late(name: str) -> bool:
        grant = grant_for(notes, name.removeprefix(prefix))
        return grant is None or grant.at > at

    return {name: notes[name] for name in notes if not (name.startswith(prefix) and is_late(name))}


def profiles_at(table: Table, notes: Mapping[str, bytes]) -> set[str]:
    """Those that have a seat at the table, or once had."""
    keys = [player.token_hash for player in table.players]
    keys += [handover.token_hash for handover in table.handovers]
    return {owner for key in keys if (owner := owner_of(key, notes))}


def player_of(profile: str, table: Table, notes: Mapping[str, bytes]) -> Player | None:
    return next((p for p in table.players if owner_of(p.token_hash, notes) == profile), None)


def loss_of(profile: str, table: Table, notes: Mapping[str, bytes]) -> Handover | None:
    """How the profile last lost a seat here."""
    own = (h for h in reversed(table.handovers) if owner_of(h.token_hash, notes) == profile)
    return next(own, None)
