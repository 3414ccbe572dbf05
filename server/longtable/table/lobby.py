"""Sitting down, and the host's controls."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from longtable.engine import (
    Action,
    Move,
    Offer,
    Refusal,
    Setup,
    counted,
    number,
    offer,
    one,
    one_then,
)
from longtable.engine.chance import derive_key
from longtable.engine.moves import read_move
from longtable.engine.position import begin, reshuffle
from longtable.engine.steps import News
from longtable.table.identity import free_bot_name, free_colour, in_a_sentence
from longtable.table.records import Seated
from longtable.table.state import Player, Rules, Table

Change = tuple[Table, Sequence[News]]


def sit(rules: Rules, table: Table, record: Seated) -> Change:
    if table.status != "lobby":
        raise Refusal("table_started", "This game has begun, so it has no free seat.")
    if len(table.players) >= table.seat_range(rules.game)[1]:
        raise _full(table)
    player = Player(
        record.player, record.name, record.colour, nonce=record.nonce, token_hash=record.token_hash
    )
    host = player.id if table.host is None else table.host
    return _with_player(replace(table, host=host), player)


def controls(rules: Rules, table: Table, seat: int) -> list[Offer]:
    if table.status == "finished" or table.players[seat].id != table.host:
        return []
    if table.listed:
        listing = offer("table.unlist", "Take this table off the home page")
    else:
        listing = offer("table.list", "List this table on the home page")
    return [*_lobby_controls(rules, table), listing] if table.status == "lobby" else [listing]


def _lobby_controls(rules: Rules, table: Table) -> list[Offer]:
    game, players = rules.game, table.players
    least, most = table.seat_range(game)
    offers = []
    if len(players) >= least:
        offers.append(offer("table.start", "Start the game"))
    if len(players) < most:
        offers.append(offer("table.add_bot", "Add a bot"))
    # These name players, not seats, so that a double tap cannot hit whoever moved up.
    if guests := [player.id for player in players if player.id != table.host]:
        move = {"player": one(p.id for p in players), "to": number(0, len(players) - 1)}
        offers.append(offer("table.move_seat", "Change the turn order", move))
        offers.append(offer("table.remove_seat", "Remove a player", {"player": one(guests)}))
    if game.settings and table.position is None:
        values = {name: {"value": one(setting.choices)} for name, setting in game.settings.items()}
        offers.append(offer("table.set_option", "Change an option", {"option": one_then(values)}))
    return offers


def use_control(rules: Rules, table: Table, seat: int, action: Action) -> Change:
    for control in controls(rules, table, seat):
        if control["type"] == action["type"]:
            return _HANDLERS[control["type"]](rules, table, read_move(seat, control, action))
    raise _why_not(rules, table, seat, action["type"])


def names(table: Table) -> list[str]:
    return [in_a_sentence(player.name) for player in table.players]


def _why_not(rules: Rules, table: Table, seat: int, control: str) -> Refusal:
    if control in _HANDLERS:
        if table.status == "finished":
            return Refusal("game_over", "The game is over.")
        if table.players[seat].id != table.host:
            return Refusal("not_host", "Only the host can do that.")
        if table.status != "lobby" and control not in ("table.list", "table.unlist"):
            return Refusal("table_started", "This game has already begun.")
        if control == "table.add_bot":
            return _full(table)
        if control == "table.start":
            missing = counted(table.seat_range(rules.game)[0] - len(table.players), "more player")
            return Refusal("too_few_players", f"This game needs {missing}. A bot can fill a seat.")
    return Refusal("not_offered", "You cannot do that now.")


def _full(table: Table) -> Refusal:
    return Refusal("table_full", f"This table is full: it seats {len(table.players)}.")


def _with_player(table: Table, player: Player) -> Change:
    news = News("table.joined", f"{in_a_sentence(player.name)} sits down.", {"player": player.id})
    return replace(table, players=(*table.players, player)), [news]


def _start(rules: Rules, table: Table, move: Move) -> Change:
    key = derive_key("deal", table.seed, *table.nonces)
    table = replace(table, fork=table.fork and replace(table.fork, resumed=True))
    if table.position:
        news = [News("table.started", "The game goes on, with its hidden piles shuffled.", {})]
        return replace(table, position=reshuffle(table.position, key)), news
    setup = Setup(len(table.players), table.options, rules.content)
    dealt = begin(rules.game, setup, key, names(table))
    news = [News("table.started", "The game begins.", {}), *dealt.news]
    return replace(table, position=dealt.position), news


def _add_bot(rules: Rules, table: Table, move: Move) -> Change:
    bot = Player(table.seq, free_bot_name(table.players), free_colour(table.players), bot=True)
    return _with_player(table, bot)


def _move_seat(rules: Rules, table: Table, move: Move) -> Change:
    players = list(table.players)
    players.insert(move.number("to"), players.pop(table.require_seat(move.number("player"))))
    return replace(table, players=tuple(players)), []


def _remove_seat(rules: Rules, table: Table, move: Move) -> Change:
    players = list(table.players)
    gone = players.pop(table.require_seat(move.number("player")))
    news = News("table.left", f"{in_a_sentence(gone.name)} leaves.", {"player": gone.id})
    return replace(table, players=tuple(players)), [news]


def _set_option(rules: Rules, table: Table, move: Move) -> Change:
    return replace(table, options={**table.options, move.text("option"): move.fields["value"]}), []


def _set_listed(rules: Rules, table: Table, move: Move) -> Change:
    if move.type == "table.list":
        text = "This table is now listed on the home page, for anyone to find."
        return replace(table, listed=True), [News("table.listed", text, {})]
    return replace(table, listed=False), [News("table.unlisted", "This table is unlisted.", {})]


_HANDLERS: dict[str, Callable[[Rules, Table, Move], Change]] = {
    "table.start": _start,
    "table.add_bot": _add_bot,
    "table.move_seat": _move_seat,
    "table.remove_seat": _remove_seat,
    "table.set_option": _set_option,
    "table.list": _set_listed,
    "table.unlist": _set_listed,
}
