"""Measures a unit by playing: it strikes, is struck, casts, walks and starts a turn."""

from tests.games.world_eater.support.scenario import CONTENT, Scenario, at, card, short

SPELLS = {"light": ("searing-glare", 60), "dark": ("night-bolt", 80), "mental": ("mind-spike", 70)}
SLASH, NIGHT_BOLT = 70, 80
ORDINARY = {"steps": 3, "range": 1, "ether": 1, "power": 3}


class Measurement:
    """The subject stands at (1, 1), with a plain ally and a plain foe out of the way."""

    def __init__(self, subject, terrain, artifacts, auxiliary, boss):
        self.subject, kind = subject, CONTENT.kinds[card(subject)]
        self.guard = kind in ("protagonist", "auxiliary")
        party = [subject] * (kind == "protagonist") + ["larond", "orrin", "ishka", "maelis", "sefa"]
        self.game = game = Scenario(party=list(dict.fromkeys(party))[:4], terrain=terrain)
        if self.guard:
            self.ally, self.foe, self.foe_attack = "orrin", "husk", 40
            self.ally = "ishka" if subject == "orrin" else self.ally
        else:
            self.ally, self.foe, self.foe_attack = "husk", "larond", 90
            self.ally = "tide-reaver" if subject == "husk" else self.ally
        self.seat, self.foes_seat = (1, 0) if self.guard else (0, 1)
        game.put("vorrath", 5, 0).put(self.ally, 0, 5).put(self.foe, 4, 6).put(subject, 1, 1)
        if auxiliary:
            game.put(auxiliary, 4, 7)
        game.equip(subject, *artifacts).change(boss_began=1 if boss else None)

    def _strike(self, game):
        game.deal(self.seat, "slash").turn_of(self.subject)
        game.do("attack", card="slash", target=self.foe)
        return {(i["kind"], short(i["unit"])): i["amount"] for i in _impacts(game, "attack")}

    def _struck(self, game, target):
        game.deal(self.foes_seat, "slash").turn_of(self.foe).do(
            "attack", card="slash", target=target
        )
        return {short(impact["unit"]): impact["amount"] for impact in _impacts(game, "attack")}

    def _face_to_face(self):
        return self.game.fork().put(self.foe, 2, 1)

    def attacking(self):
        subject, foe = self.subject, self.foe
        plain = self._strike(self._face_to_face().alter(subject, life=1))
        dealt = plain["damage", foe]
        flanked = self._strike(self._face_to_face().put(self.ally, 3, 1))
        snared = self._strike(self._face_to_face().alter(foe, snared=True))
        ranges = (self.game.fork().put(foe, 1 + far, 1) for far in range(1, 6))
        return {
            "attack": dealt - SLASH,
            "flank": flanked["damage", foe] - dealt,
            "prey": snared["damage", foe] - dealt,
            "leech": plain.get(("heal", subject), 0),
            "poisons": ("poison", foe) in plain,
            "exposes": ("expose", foe) in plain,
            "range": sum(
                foe in game.deal(self.seat, "slash").turn_of(subject).targets("slash")
                for game in ranges
            ),
        }

    def defending(self):
        hit = self._struck(self._face_to_face(), self.subject)
        covered = self._struck(
            self._face_to_face().put(self.ally, 1, 0).put(self.foe, 2, 0), self.ally
        )
        alone = self._struck(self._face_to_face().put(self.ally, 3, 1), self.ally)
        caster = "vorrath" if self.guard else "ishka"
        game = self.game.fork().deal(self.foes_seat, "night-bolt").alter(caster, ether=3)
        game.turn_of(caster).do("cast", card="night-bolt", target=self.subject)
        power = game.heard("cast")[-1]["power"]
        return {
            "armour": self.foe_attack + SLASH - hit[self.subject],
            "thorns": hit.get(self.foe, 0),
            "cover": alone[self.ally] - covered[self.ally],
            "ward": NIGHT_BOLT * power - _impacts(game, "cast")[0]["amount"],
        }

    def casting(self):
        spell, each = SPELLS[self.game[self.subject]["nature"]]
        game = self.game.fork().deal(self.seat, spell).alter(self.subject, ether=3)
        if "cast" not in game.turn_of(self.subject).offers:
            return {}
        power = game.do("cast", card=spell, target=self.foe).heard("cast")[-1]["power"]
        return {
            "power": power,
            "focus": _impacts(game, "cast")[0]["amount"] - each * power,
            "sorcerer": card(self.subject) in CONTENT.antagonists,
        }

    def resting(self):
        subject, ally = self.subject, self.ally
        game = self.game.fork().put(ally, 0, 1).alter(ally, life=1).alter(subject, life=100)
        started = game.turn_of(subject)[subject]
        mended = game[ally]["life"] - 1
        reach = game.choices("move", "to")
        return {
            "nature": started["nature"],
            "life": started["max_life"],
            "regenerate": started["life"] - 100,
            "mend": mended,
            "ether": started["ether"],
            "steps": sum(at(1, row) in reach for row in range(2, 8)),
            "burns": started["life"] - game.do("end")[subject]["life"],
        }


def _impacts(game, news):
    return game.heard(news)[-1]["impacts"]


def measure(subject, terrain="omni", artifacts=(), auxiliary=None, boss=False):
    """The measurements of `subject`, leaving out those that match a unit with no abilities."""
    measurement = Measurement(subject, terrain, artifacts, auxiliary, boss)
    measured = (
        measurement.resting()
        | measurement.attacking()
        | measurement.defending()
        | measurement.casting()
    )
    return {key: value for key, value in measured.items() if value != ORDINARY.get(key, 0)}
