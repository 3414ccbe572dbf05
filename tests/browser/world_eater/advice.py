"""The game's own bots, as advisers. No test follows a script, so the cards may be tuned freely."""

from longtable.catalogue.plugins import own_pack
from longtable.engine import Chance, Sight
from longtable.games.world_eater import WorldEater

GAME = WorldEater()
ATLAS = GAME.read_pack(own_pack(GAME).data())


def name_of(card):
    return ATLAS.cards[card].name


def advice(connection):
    """What a bot would do in this seat now."""
    view = connection.view
    you = view["you"]
    sight = Sight(you["seat"], view["table"], view["game"], you["game"], you["offers"], ATLAS)
    return dict(GAME.bot(sight, Chance(f"advice {you['offers'][0]['prompt']}")))


def offer_of(view, type):
    return next((offer for offer in view["you"]["offers"] if offer["type"] == type), None)


def choices(view, type, field):
    chooser = offer_of(view, type)["choose"][field]
    return chooser.get("one") or chooser["some"]


def active(view):
    return view["game"]["units"][view["game"]["turn"]["unit"]]
