"""What each card should do on the board of test_cards.py, worked out from its printed text.

There the player occupies 7 regions (4 at home, 2 in the centre, 1 abroad, 4 on sea routes, 3 next
to the rival, 1 worth 10), with 10 clans and 3 cities (1 in the centre), and has 20 coins,
2 conquests and 1 earlier invention.

Each entry is the region chosen, what changes at once, and what changes while it is in force. All
are differences from not playing the card.
"""


def card(now=None, then=None, on=None):
    return on, now or {}, then or {}


def clans(**changes):
    return {f"clans {region}": change for region, change in changes.items()}


def recruiting(change, regions):
    return {f"recruit {region}": change for region in regions.split()}


FREE_SEAS = {"fare by sea": -1, "fare past a rival": -1}
FREE_CITIES = {"fare to my city": -1, "fare overland": -1}
FIERCE = {"my attack kills": 1}
ARMOURED = {"my attack costs": -1}
SIEGECRAFT = {"survivors of a siege": 1}
WALLS = {"rival can attack my city": -1}
AMBUSH_AT_HOME, AMBUSH_IN_PORT = {"rival loses at my home": 1}, {"rival loses at my port": 1}

# fmt: off
ANCIENT = {
    "agriculture": card({"coins": -2}, {"invention": 1, "income": 3}),
    "pottery": card({}, {"invention": 1, "discard": 1}),
    "writing": card({"coins": -4}, {"invention": 2}),
    "calendar": card({"coins": -3}, {"invention": 3}),
    "herding": card(clans(a0=3)),
    "irrigation": card({"coins": -1}, recruiting(-1, "a0")),
    "copper-mine": card({"coins": 3}, {"income": 2}),
    "granaries": card(clans(a0=1), {"income": 3}),
    "river-tribes": card(clans(a4=2), on="a4"),
    "chiefdom": card(clans(a0=2), {"rival's fare past me": 1}),
    "the-wheel": card({"coins": -3}, {"invention": 1, "pays by stack": 1}),
    "sail": card({"coins": -3}, {"invention": 1} | FREE_SEAS),
    "footpaths": card({"coins": -1}, {"fare to my city": -1, "fare overland": -2, "fare by sea": -1}),
    "outriggers": card(clans(g4=1), on="g4"),
    "nomads": card({"coins": -1}, recruiting(2, "a1 a3 a6 g2 g3 b5")),
    "mud-bricks": card({"coins": 3, "city a1": 1}, on="a1"),
    "barter": card({"coins": 8}),
    "gift-exchange": card({"coins": 4}, {"fare past a rival": -1}),
    "bronze-working": card({"coins": -2}, {"invention": 1} | FIERCE),
    "palisades": card({"coins": -1}, {"invention": 1} | AMBUSH_AT_HOME),
    "war-band": card(clans(g2=2), on="g2"),
    "slingers": card({"coins": 2, "rival clans g1": -1}, on="g1"),
    "cattle-raid": card({"coins": 2, "rival coins": -2}, {"conquest coins": 3}),
    "heroic-epics": card({"coins": -1}, {"invention": 1, "conquest points": 1}),
    "standing-stones": card({}, {"score": 7}),
    "ziggurat": card({}, {"score": 6}),
    "ancestor-cult": card({}, {"score": 8}),
    "sea-legends": card({}, {"score": 6}),
    "pyramids": card({"coins": -5}, {"score": 10}),
    "harvest-feast": card(clans(a3=1, a6=1, g3=1), {"score": 2}),
}
MEDIEVAL = {
    "printing-press": card({"coins": -3}, {"invention": 2}),
    "windmills": card({"coins": -1}, {"invention": 2, "income": 4}),
    "universities": card({"coins": -4}, {"invention": 5}),
    "banking": card({"coins": -1}, {"invention": 1, "discard": 2}),
    "crop-rotation": card(clans(a0=1, a1=1, a3=1, a6=1)),
    "guilds": card({"coins": 6}),
    "feudal-levy": card({"coins": -2}, recruiting(-1, "g3")),
    "town-charters": card({"coins": 2}, {"founds a1": 1, "founds g2": 1, "founds b5": 1}),
    "tithes": card({"coins": 3, "rival coins": -3} | clans(a0=1)),
    "compass": card({"coins": -2}, {"invention": 2} | FREE_SEAS),
    "royal-roads": card({"coins": 3}, FREE_CITIES),
    "caravans": card({}, {"pays by stack": 1, "fare past a rival": -1}),
    "longships": card(clans(b3=2), on="b3"),
    "toll-bridges": card({}, {"invention": 2, "rival's fare past me": 1}),
    "trading-post": card({"city b5": 1}, {"income": 4}, on="b5"),
    "spice-route": card({"coins": -1}, {"final": 2}),
    "missionaries": card({"coins": -3, "rival clans g0": -1} | clans(g0=1), on="g0"),
    "gunpowder": card({"coins": -2}, {"invention": 2} | FIERCE),
    "plate-armour": card({"coins": -1}, {"invention": 1} | ARMOURED),
    "castles": card({"coins": -2}, {"invention": 2} | WALLS),
    "trebuchets": card({}, {"conquest coins": 2} | SIEGECRAFT),
    "longbows": card({"rival clans g1": -2}, on="g1"),
    "knights": card({"coins": -1} | clans(g3=3), on="g3"),
    "chivalry": card(clans(a1=1), {"conquest points": 2}, on="a1"),
    "cathedral": card({"coins": -2}, {"score": 6}),
    "merchant-league": card({}, {"score": 8}),
    "great-library": card({}, {"score": 2}),
    "tournament": card({"coins": 2}, {"score": 5}),
    "chronicles-of-war": card({}, {"score": 6}),
    "pilgrimage": card({}, {"score": 4}),
}
MODERN = {
    "electricity": card({"coins": -3}, {"invention": 3}),
    "computers": card({"coins": -2}, {"invention": 4}),
    "vaccines": card({"coins": -1} | clans(g3=1), {"invention": 3}),
    "assembly-line": card({"coins": -3}, {"invention": 2} | recruiting(-1, "a0 a3 a6 g3")),
    "stock-exchange": card({"coins": 7}),
    "conscription": card(clans(a6=1, g2=1, g3=1)),
    "baby-boom": card(clans(a0=3)),
    "patents": card({"coins": 2}),
    "railways": card({}, {"invention": 3} | FREE_CITIES),
    "steamships": card({}, {"invention": 2, "fare by sea": -1, "fare past a rival": -2}),
    "aviation": card({"coins": -2} | clans(g6=2), {"invention": 2}, on="g6"),
    "colonial-office": card({}, {"final": 1} | recruiting(2, "b5")),
    "skyscrapers": card({"city g2": 1}, {"final": 2}, on="g2"),
    "suburbs": card({}, {"final": 4, "founds a1": 1}),
    "revolution": card({"coins": -4, "rival clans g5": -2} | clans(g5=1), on="g5"),
    "tanks": card({"coins": -1}, FIERCE | ARMOURED),
    "artillery": card({"coins": -1, "rival clans g1": -3}, on="g1"),
    "air-raid": card({"rival city g1": -1}, {"conquest points": 1}, on="g1"),
    "trenches": card({}, AMBUSH_AT_HOME | AMBUSH_IN_PORT | WALLS),
    "paratroopers": card({"coins": -2} | clans(b5=4), on="b5"),
    "propaganda": card({}, {"conquest points": 3}),
    "radar": card({}, {"invention": 3} | AMBUSH_IN_PORT),
    "dynamite": card({}, {"invention": 2} | SIEGECRAFT),
    "worlds-fair": card({}, {"score": 2}),
    "space-programme": card({"coins": -8}, {"score": 13}),
    "league-of-nations": card({}, {"score": 6}),
    "metropolis": card({}, {"score": 3}),
    "gold-reserve": card({}, {"score": 10}),
    "victory-parade": card({}, {"score": 4}),
    "national-parks": card({}, {"score": 6}),
}
# fmt: on
OUTCOMES = {1: ANCIENT, 2: MEDIEVAL, 3: MODERN}
