"""Sitting down, and arranging a table before the deal."""

from dataclasses import replace

from longtable.engine import Move, NoUndo, Refusal, Setup, number, one, one_then, text
from longtable.engine.chance import derive_key
from longtable.engine.language.phrases import say
from longtable.engine.position import begin, reshuffle
from longtable.engine.search import LEVELS
from longtable.engine.steps import News
from longtable.table import clocks
from longtable.table.controls.control import (
    IN_LOBBY,
    Actor,
    Choices,
    Control,
    about,
    not_now,
    one_player,
    unless,
)
from longtable.table.controls.leavers import vacate
from longtable.table.controls.pack_choice import content_of
from longtable.table.identity import free_bot_name, free_colour
from longtable.table.options import LONGEST_MOVE_SECONDS, options_in_force, without_clock
from longtable.table.records import Seated
from longtable.table.seen import seen_before
from longtable.table.state import Change, Player, Rules, Table, names
from longtable.table.timing import banks

LONGEST_NONCE = 256


def sit(rules: Rules, table: Table, record: Seated) -> Change:
    if table.status != "lobby":
        raise Refusal("table_started", say("This game has begun, so it has no free seat."))
    if table.locked:
        raise Refusal("table_locked", say("The host has locked this table. Ask them to unlock it."))
    if full := _no_room(rules, table):
        raise full
    player = Player(
        record.player, record.name, record.colour, nonce=record.nonce, token_hash=record.token_hash
    )
    if table.host is None:
        table = replace(table, host=player.id, owner=player.id)
    return _seat(table, table.told_apart(player))


def _no_room(rules: Rules, table: Table) -> Refusal | None:
    if len(table.players) < table.seat_range(rules.game)[1]:
        return None
    return Refusal(
        "table_full", say("This table is full: it seats {count}.", count=len(table.players))
    )


def _seat(table: Table, player: Player) -> Change:
    news = about(player, "table.joined", say("{name} sits down.", name=player.called))
    return replace(table, players=(*table.players, player)), [news]


def _enough_players(actor: Actor) -> Choices:
    missing = actor.table.seat_range(actor.rules.game)[0] - len(actor.table.players)
    if missing <= 0:
        return {}
    why = say(
        "This game needs {count, plural, one {# more player} other {# more players}}."
        " A bot can fill a seat.",
        count=missing,
    )
    return Refusal("too_few_players", why)


def _start(actor: Actor, move: Move) -> Change:
    rules, table = actor.rules, actor.table
    key = derive_key("deal", table.seed, *table.nonces)
    table = replace(table, fork=table.fork and replace(table.fork, resumed=True), locked=False)
    if table.position:
        position = reshuffle(table.position, key)
        news = [News("table.started", say("The game goes on, with its hidden piles shuffled."), {})]
    else:
        options = options_in_force(rules.game, table)
        setup = Setup(len(table.players), options, content_of(rules, table), seen_before(table))
        if table.pack:
            table = replace(table, content=setup.content)
        dealt = begin(rules.game, setup, key, names(table))
        position = dealt.position
        news = [News("table.started", say("The game begins."), {}), *dealt.news]
    table = replace(table, position=position, bank=banks.opened(rules.game, table))
    return clocks.restart(table), news


def _add_bot(actor: Actor, move: Move) -> Change:
    players = actor.table.players
    name = free_bot_name([p.name for p in players])
    colour = free_colour([p.colour for p in players], more=actor.table.version.has_more_colours)
    return _seat(actor.table, Player(actor.table.seq, name, colour, bot=True))


def _places(actor: Actor) -> Choices:
    players = actor.table.players
    if len(players) < 2:
        return not_now(say("Nobody else has sat down yet."))
    return {"player": one(p.id for p in players), "to": number(0, len(players) - 1)}


def _move_seat(actor: Actor, move: Move) -> Change:
    table, players = actor.table, list(actor.table.players)
    players.insert(move.number("to"), players.pop(table.require_seat(move.number("player"))))
    return replace(table, players=tuple(players)), []


def _guests(actor: Actor) -> Choices:
    guests = (player for player in actor.table.players if player is not actor.me)
    return one_player(guests, say("Nobody else has sat down yet."))


def _remove_seat(actor: Actor, move: Move) -> Change:
    return vacate(actor.table, actor.table.player(move.number("player")), actor.me)


def _settings(actor: Actor) -> Choices:
    settings = actor.rules.game.settings
    values = {name: {"value": one(setting.choices)} for name, setting in settings.items()}
    if actor.table.position:
        values = {}
    if "bot_level" not in settings:
        values["bot_level"] = {"value": one(LEVELS)}
    return {"option": one_then(values)} if values else not_now(say("No option can change now."))


def _set_option(actor: Actor, move: Move) -> Change:
    options = {**actor.table.options, move.text("option"): move.fields["value"]}
    return replace(actor.table, options=options), []


def _bots(actor: Actor) -> Choices:
    bots = [player.id for player in actor.table.players if player.bot]
    return (
        {"player": one(bots), "level": one(LEVELS)} if bots else not_now(say("No bot is seated."))
    )


def _set_bot_level(actor: Actor, move: Move) -> Change:
    bot = actor.table.player(move.number("player"))
    return actor.table.with_player(replace(bot, level=move.fields["level"])), []


def _hints(actor: Actor) -> Choices:
    is_taken = "hints" in actor.rules.game.settings
    return unless(is_taken, say("This game has its own hints.")) or {"hints": one(["on", "off"])}


def _set_hints(actor: Actor, move: Move) -> Change:
    options = {**actor.table.options, "hints": move.text("hints") == "on"}
    return replace(actor.table, options=options), []


def _set_clock(actor: Actor, move: Move) -> Change:
    options = without_clock(actor.rules.game, actor.table.options)
    if seconds := move.number("seconds"):
        options["move_seconds"] = seconds
    return replace(actor.table, options=options), []


def _bank(actor: Actor) -> Choices:
    is_taken = actor.rules.game.settings.keys() & {"bank_seconds", "increment_seconds"}
    if is_taken or not actor.table.version.has_banks:
        return not_now(say("This table cannot have a time bank."))
    return {
        "seconds": number(1, LONGEST_MOVE_SECONDS),
        "increment": number(0, LONGEST_MOVE_SECONDS),
    }


def _set_bank(actor: Actor, move: Move) -> Change:
    options = without_clock(actor.rules.game, actor.table.options)
    options["bank_seconds"] = move.number("seconds")
    options["increment_seconds"] = move.number("increment")
    return replace(actor.table, options=options), []


def _undo(actor: Actor) -> Choices:
    game = actor.rules.game
    if isinstance(game.undo_rule, NoUndo):
        return not_now(game.undo_rule.reason)
    is_fixed = "undo" in game.settings or not actor.table.version.switches_undo
    return unless(is_fixed, say("This table has no switch for undo.")) or {
        "undo": one(["on", "off"])
    }


def _set_undo(actor: Actor, move: Move) -> Change:
    options = {**actor.table.options, "undo": move.text("undo") == "on"}
    return replace(actor.table, options=options), []


def _nonce(actor: Actor) -> Choices:
    if actor.me.nonce:
        return not_now(say("Your share of the deal is already in."))
    return {"nonce": text(LONGEST_NONCE, least=1)}


def _set_nonce(actor: Actor, move: Move) -> Change:
    return actor.table.with_player(replace(actor.me, nonce=move.text("nonce"))), []


CONTROLS = (
    Control(
        "table.start", say("Start the game"), IN_LOBBY, _start, _enough_players, host_only=True
    ),
    Control(
        "table.add_bot",
        say("Add a bot"),
        IN_LOBBY,
        _add_bot,
        lambda actor: _no_room(actor.rules, actor.table) or {},
        host_only=True,
    ),
    Control(
        "table.move_seat", say("Change the seating"), IN_LOBBY, _move_seat, _places, host_only=True
    ),
    Control(
        "table.remove_seat", say("Remove a player"), IN_LOBBY, _remove_seat, _guests, host_only=True
    ),
    Control(
        "table.set_option",
        say("Change an option"),
        IN_LOBBY,
        _set_option,
        _settings,
        host_only=True,
    ),
    Control(
        "table.set_clock",
        say("Set the clock"),
        IN_LOBBY,
        _set_clock,
        lambda _: {"seconds": number(0, LONGEST_MOVE_SECONDS)},
        host_only=True,
    ),
    Control("table.set_bank", say("Set a time bank"), IN_LOBBY, _set_bank, _bank, host_only=True),
    Control("table.set_undo", say("Allow undo or not"), IN_LOBBY, _set_undo, _undo, host_only=True),
    Control(
        "table.set_bot_level",
        say("Set a bot's level"),
        IN_LOBBY,
        _set_bot_level,
        _bots,
        host_only=True,
    ),
    Control(
        "table.set_hints", say("Allow hints or not"), IN_LOBBY, _set_hints, _hints, host_only=True
    ),
    Control("table.set_nonce", say("Add your share of the deal"), IN_LOBBY, _set_nonce, _nonce),
)
