"""What a group has seen in the games that led, rematch by rematch, to a table."""

from collections.abc import Mapping, Sequence

from longtable.table.state import Rules, Table

MOST_GAMES = 8
MOST_IDS = 300
LONGEST_ID = 80


def seen_after(rules: Rules, finished: Table) -> dict[str, list[str]] | None:
    """For each game, the ids that the group has met, oldest first. The oldest are forgotten."""
    seen, game = dict(finished.created.seen or {}), rules.game
    if finished.position and len(game.id) <= LONGEST_ID:
        shown = game.seen_in(game.public_view(finished.position.scene(None)))
        latest = dict.fromkeys(id for id in shown if len(id) <= LONGEST_ID)
        earlier = [id for id in seen.pop(game.id, ()) if id not in latest]
        if ids := [*earlier, *latest]:
            seen[game.id] = ids[-MOST_IDS:]
    return dict(list(seen.items())[-MOST_GAMES:]) or None


def is_within_limits(seen: Mapping[str, Sequence[str]]) -> bool:
    return len(seen) <= MOST_GAMES and all(
        len(ids) <= MOST_IDS and all(len(id) <= LONGEST_ID for id in (game, *ids))
        for game, ids in seen.items()
    )


def seen_before(table: Table) -> tuple[str, ...]:
    """What the group has seen of this table's game."""
    return tuple((table.created.seen or {}).get(table.created.game, ()))
