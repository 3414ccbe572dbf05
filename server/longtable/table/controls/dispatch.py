"""Every table control: which a seat is offered, and using one."""

from functools import lru_cache

import orjson

from longtable.engine import Offer, Refusal, offer
from longtable.engine.data.encoding import encode
from longtable.engine.language.phrases import say
from longtable.engine.moves import read_move
from longtable.table.controls import chat, consent, hosting, leavers, lobby, pausing
from longtable.table.controls.control import Actor, Choices, Control, not_now
from longtable.table.records import Acted
from longtable.table.state import Change, Rules, Status, Table

_CONTROLS: dict[str, Control] = {
    control.type: control
    for part in (lobby, hosting, consent, pausing, leavers, chat)
    for control in part.CONTROLS
}
_WRONG_STATUS: dict[Status, tuple[str, str]] = {
    "lobby": ("not_started", say("The game has not begun yet.")),
    "playing": ("table_started", say("This game has already begun.")),
    "finished": ("game_over", say("The game is over.")),
}


def offered(rules: Rules, table: Table, seat: int) -> list[Offer]:
    actor, status = Actor(rules, table, seat), table.status
    if actor.me.bot:
        return []
    is_host = actor.is_host
    return [
        _shared(control.type, _label(control, actor), encode(choices).decode())
        for control in _CONTROLS.values()
        if status in control.when
        and (is_host or not control.host_only)
        and not isinstance(choices := control.choices(actor), Refusal)
    ]


def use(rules: Rules, table: Table, record: Acted) -> Change:
    player = table.player(record.player)
    if player.missed:
        table = table.with_player(player.active())
    actor = Actor(rules, table, table.require_seat(player.id))
    control = _CONTROLS.get(record.action["type"])
    if control is None or player.bot or record.stand_in:
        raise not_now(say("You cannot do that now."))
    if isinstance(choices := _choices(control, actor), Refusal):
        raise choices
    move = read_move(actor.seat, offer(control.type, "", choices), record.action)
    return control.use(actor, move)


def _choices(control: Control, actor: Actor) -> Choices:
    if control.host_only and not actor.is_host:
        return Refusal("not_host", say("Only the host can do that."))
    if actor.table.status not in control.when:
        return Refusal(*_WRONG_STATUS[actor.table.status])
    return control.choices(actor)


@lru_cache(maxsize=4096)
def _shared(type: str, label: str, encoded_choices: str) -> Offer:
    """Intern the offer to save memory: nearly every seat is offered the same controls."""
    return offer(type, label, orjson.loads(encoded_choices))


def _label(control: Control, actor: Actor) -> str:
    return control.label if isinstance(control.label, str) else control.label(actor)
