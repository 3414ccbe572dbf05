"""Measures a unit by playing: it strikes, is struck, casts, walks and starts a turn."""

from tests.games.world_eater.arena import ATLAS, Arena, at, card, short

SPELLS = {"light": ("searing-glare", 60), "dark": ("night-bolt", 80), "mental": ("mind-spike", 70)}
SLASH, NIGHT_BOLT = 70, 80
ORDINARY = {"steps": 3, "range": 1, "ether": 1, "power": 3}


class Sitting:
    """The subject stands at (1, 1), with a plain ally and a plain foe out of the way."""

    def __init__(self, subject, terrain, artifacts, auxiliary, boss):
        self.subject, kind = subject, ATLAS.kinds[card(subject)]
        self.guard = kind in ("protagonist", "auxiliary")
        party = [subject] * (kind == "protagonist") + ["larond", "orrin", "ishka", "maelis", "sefa"]
        self.arena = arena = Arena(party=list(dict.fromkeys(party))[:4], terrain=terrain)
        if self.guard:
            self.ally, self.foe, self.foe_attack = "orrin", "husk", 40
            self.ally = "ishka" if subject == "orrin" else self.ally
        else:
            self.ally, self.foe, self.foe_attack = "husk", "larond", 90
            self.ally = "tide-reaver" if subject == "husk" else self.ally
        self.seat, self.foes_seat = (1, 0) if self.guard else (0, 1)
        arena.put("vorrath", 5, 0).put(self.ally, 0, 5).put(self.foe, 4, 6).put(subject, 1, 1)
        if auxiliary:
            arena.put(auxiliary, 4, 7)
        arena.equip(subject, *artifacts).change(boss_began=1 if boss else None)

    def _strike(self, arena):
        arena.deal(self.seat, "slash").turn_of(self.subject)
        arena.do("attack", card="slash", target=self.foe)
        return {(i["kind"], short(i["unit"])): i["amount"] for i in _impacts(arena, "attack")}

    def _struck(self, arena, target):
        arena.deal(self.foes_seat, "slash").turn_of(self.foe).do(
            "attack", card="slash", target=target
        )
        return {short(impact["unit"]): impact["amount"] for impact in _impacts(arena, "attack")}

    def _face_to_face(self):
        return self.arena.fork().put(self.foe, 2, 1)

    def attacking(self):
        subject, foe = self.subject, self.foe
        plain = self._strike(self._face_to_face().alter(subject, life=1))
        dealt = plain["damage", foe]
        flanked = self._strike(self._face_to_face().put(self.ally, 3, 1))
        snared = self._strike(self._face_to_face().alter(foe, snared=True))
        ranges = (self.arena.fork().put(foe, 1 + far, 1) for far in range(1, 6))
        return {
            "attack": dealt - SLASH,
            "flank": flanked["damage", foe] - dealt,
            "prey": snared["damage", foe] - dealt,
            "leech": plain.get(("heal", subject), 0),
            "poisons": ("poison", foe) in plain,
            "exposes": ("expose", foe) in plain,
            "range": sum(
                foe in arena.deal(self.seat, "slash").turn_of(subject).targets("slash")
                for arena in ranges
            ),
        }

    def defending(self):
        hit = self._struck(self._face_to_face(), self.subject)
        covered = self._struck(
            self._face_to_face().put(self.ally, 1, 0).put(self.foe, 2, 0), self.ally
        )
        alone = self._struck(self._face_to_face().put(self.ally, 3, 1), self.ally)
        caster = "vorrath" if self.guard else "ishka"
        arena = self.arena.fork().deal(self.foes_seat, "night-bolt").alter(caster, ether=3)
        arena.turn_of(caster).do("cast", card="night-bolt", target=self.subject)
        power = arena.heard("cast")[-1]["power"]
        return {
            "armour": self.foe_attack + SLASH - hit[self.subject],
            "thorns": hit.get(self.foe, 0),
            "cover": alone[self.ally] - covered[self.ally],
            "ward": NIGHT_BOLT * power - _impacts(arena, "cast")[0]["amount"],
        }

    def casting(self):
        spell, each = SPELLS[self.arena[self.subject]["nature"]]
        arena = self.arena.fork().deal(self.seat, spell).alter(self.subject, ether=3)
        if "cast" not in arena.turn_of(self.subject).offers:
            return {}
        power = arena.do("cast", card=spell, target=self.foe).heard("cast")[-1]["power"]
        return {
            "power": power,
            "focus": _impacts(arena, "cast")[0]["amount"] - each * power,
            "sorcerer": card(self.subject) in ATLAS.antagonists,
        }

    def resting(self):
        subject, ally = self.subject, self.ally
        arena = self.arena.fork().put(ally, 0, 1).alter(ally, life=1).alter(subject, life=100)
        started = arena.turn_of(subject)[subject]
        mended = arena[ally]["life"] - 1
        reach = arena.choices("move", "to")
        return {
            "nature": started["nature"],
            "life": started["max_life"],
            "regenerate": started["life"] - 100,
            "mend": mended,
            "ether": started["ether"],
            "steps": sum(at(1, row) in reach for row in range(2, 8)),
            "burns": started["life"] - arena.do("end")[subject]["life"],
        }


def _impacts(arena, news):
    return arena.heard(news)[-1]["impacts"]


def portrait(subject, terrain="omni", artifacts=(), auxiliary=None, boss=False):
    """Everything measured that is not as for an ordinary unit."""
    sitting = Sitting(subject, terrain, artifacts, auxiliary, boss)
    measured = sitting.resting() | sitting.attacking() | sitting.defending() | sitting.casting()
    return {key: value for key, value in measured.items() if value != ORDINARY.get(key, 0)}
