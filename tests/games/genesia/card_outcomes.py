"""What each card should do on the board of test_cards.py, worked out from its printed text.

There the player occupies 7 regions (4 at home, 2 in the centre, 1 abroad, 4 with ports, 3 next
to the rival, 1 worth 10), with 10 clans (one stack of 3 or more) and 3 cities (2 at home,
1 in the centre), and has 20 coins, 2 conquests and 1 earlier invention.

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
FREE_HOME = {"fare to my city": -1, "fare overland": -2, "fare by sea": -1}
FIERCE = {"my attack kills": 1}
ARMOURED = {"my attack costs": -1}
SIEGECRAFT = {"survivors of a siege": 1}
WALLS = {"rival can attack my city": -1}
AMBUSH_AT_HOME, AMBUSH_IN_PORT = {"rival loses at my home": 1}, {"rival loses at my port": 1}

# fmt: off
ANCIENT = {
    "agriculture": card({}, {"invention": 2, "income": 2}),
    "pottery": card({"coins": -2}, {"invention": 2, "discard": 1}),
    "writing": card({"coins": -3}, {"invention": 4}),
    "calendar": card({"coins": -3}, {"invention": 6}),
    "herding": card(clans(a0=3)),
    "irrigation": card({"coins": -3}, recruiting(-1, "a0")),
    "copper-mine": card({"coins": 2}, {"income": 2}),
    "granaries": card(clans(a0=1), {"income": 3}),
    "river-tribes": card({"coins": -1} | clans(a4=2), on="a4"),
    "chiefdom": card(clans(a0=2), {"rival's fare past me": 2}),
    "the-wheel": card({"coins": -3}, {"invention": 2, "pays by stack": 1}),
    "sail": card({"coins": -3}, {"invention": 2} | FREE_SEAS),
    "footpaths": card({"coins": -1}, FREE_HOME),
    "outriggers": card({"coins": -1} | clans(g4=2), on="g4"),
    "nomads": card(clans(a0=1), recruiting(2, "a1 a3 a6 g2 g3 b5")),
    "mud-bricks": card({"city a1": 1} | clans(a0=2), on="a1"),
    "barter": card({"coins": 9}),
    "gift-exchange": card({"coins": 5}, {"fare past a rival": -1}),
    "bronze-working": card({"coins": -2}, {"invention": 2} | FIERCE),
    "palisades": card({}, {"invention": 2} | AMBUSH_AT_HOME),
    "war-band": card({"coins": -1} | clans(g2=3), on="g2"),
    "slingers": card({"coins": 4, "rival clans g1": -1}, on="g1"),
    "cattle-raid": card({"coins": 4}, {"conquest coins": 2}),
    "heroic-epics": card({"coins": -2}, {"invention": 2, "conquest points": 1}),
    "standing-stones": card({}, {"score": 15}),
    "ziggurat": card({}, {"score": 15}),
    "ancestor-cult": card(clans(a0=1), {"score": 12}),
    "sea-legends": card({}, {"score": 18}),
    "pyramids": card({"coins": -3}, {"score": 19}),
    "harvest-feast": card(clans(a3=1, a6=1, g3=1), {"score": 3}),
}
MEDIEVAL = {
    "printing-press": card({}, {"invention": 3, "income": 2}),
    "windmills": card({}, {"invention": 3, "income": 4}),
    "universities": card({"coins": -2}, {"invention": 4}),
    "banking": card({"coins": -2 + 18 // 3}, {"invention": 2}),
    "crop-rotation": card(clans(a0=1, a1=1, a3=1, a6=1)),
    "guilds": card({"coins": 6}),
    "feudal-levy": card({}, recruiting(-1, "g3")),
    "town-charters": card({"coins": 2}, {"founds a1": 1, "founds g2": 1, "founds b5": 1}),
    "tithes": card({"coins": 2, "rival coins": -2} | clans(a0=2)),
    "compass": card({"coins": -3}, {"invention": 4} | FREE_SEAS),
    "royal-roads": card({"coins": 4}, FREE_CITIES),
    "caravans": card({}, {"pays by stack": 1, "fare past a rival": -1}),
    "longships": card(clans(b3=3), on="b3"),
    "toll-bridges": card({}, {"invention": 4, "rival's fare past me": 1}),
    "trading-post": card({"city b5": 1}, {"income": 5}, on="b5"),
    "spice-route": card({}, {"final": 4}),
    "missionaries": card({"coins": 2, "rival clans g0": -1} | clans(g0=1), on="g0"),
    "gunpowder": card({"coins": -3, "rival clans g1": -2}, {"invention": 2}, on="g1"),
    "plate-armour": card({"coins": -1}, {"invention": 2} | ARMOURED),
    "castles": card({"coins": -2}, {"invention": 3} | WALLS),
    "trebuchets": card({"coins": -2}, {"conquest coins": 2} | SIEGECRAFT),
    "longbows": card({"coins": -2, "rival clans g1": -3}, on="g1"),
    "knights": card({"coins": -1} | clans(g3=2), ARMOURED, on="g3"),
    "chivalry": card({"coins": -1} | clans(a1=2), {"conquest points": 2}, on="a1"),
    "cathedral": card({"coins": -1, "city a1": 1}, {"score": 6}, on="a1"),
    "merchant-league": card({}, {"score": 12}),
    "great-library": card({}, {"score": 4}),
    "tournament": card({}, {"score": 10}),
    "chronicles-of-war": card({}, {"score": 10}),
    "pilgrimage": card({}, {"score": 15}),
}
MODERN = {
    "electricity": card({"coins": -3}, {"invention": 6}),
    "computers": card({"coins": -2}, {"invention": 4, "discard": 1}),
    "vaccines": card(clans(g3=1), {"invention": 5}),
    "assembly-line": card({"coins": -3}, {"invention": 3} | recruiting(-1, "a0 a3 a6 g3")),
    "stock-exchange": card({"coins": 7}),
    "conscription": card(clans(a6=1, g2=1, g3=1)),
    "baby-boom": card(clans(a0=3)),
    "patents": card({"coins": 2}),
    "railways": card({}, {"invention": 6} | FREE_CITIES),
    "steamships": card({}, {"invention": 5, "fare by sea": -1, "fare past a rival": -2}),
    "aviation": card({"coins": -1} | clans(g6=2), {"invention": 3}, on="g6"),
    "colonial-office": card({}, {"final": 3} | recruiting(2, "b5")),
    "skyscrapers": card({"city g2": 1}, {"final": 6}, on="g2"),
    "suburbs": card({"coins": -1}, {"final": 8, "founds a1": 1}),
    "revolution": card({"rival clans g5": -2} | clans(g5=1), on="g5"),
    "tanks": card({"coins": -1}, {"invention": 4} | FIERCE | ARMOURED),
    "artillery": card({"coins": -2, "rival clans g1": -3}, FIERCE, on="g1"),
    "air-raid": card({"rival city g1": -1}, {"conquest points": 2}, on="g1"),
    "trenches": card({"coins": -3}, AMBUSH_AT_HOME | AMBUSH_IN_PORT | WALLS),
    "paratroopers": card({"coins": -3} | clans(b5=4), on="b5"),
    "propaganda": card({}, {"conquest points": 3}),
    "radar": card({"coins": -4}, {"invention": 2} | AMBUSH_IN_PORT),
    "dynamite": card({"coins": -4}, {"invention": 2} | SIEGECRAFT),
    "worlds-fair": card({}, {"score": 3}),
    "space-programme": card({"coins": -4}, {"score": 15}),
    "league-of-nations": card({}, {"score": 8}),
    "metropolis": card({}, {"score": 4}),
    "gold-reserve": card({}, {"score": 18}),
    "victory-parade": card({}, {"score": 4}),
    "national-parks": card({}, {"score": 12}),
}
# fmt: on
OUTCOMES = {1: ANCIENT, 2: MEDIEVAL, 3: MODERN}
