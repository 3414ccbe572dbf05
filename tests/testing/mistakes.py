"""The game that `new-game` writes, with one beginner's mistake at a time."""

from dataclasses import dataclass

from tests.support.processes import ROOT

TEMPLATE = (ROOT / "server/longtable/cli/template/game.py").read_text()

VIEW = '"scores": state.scores,'
OWN = '"hand": hand,'
DEALT = "        flow.then(Roll())\n"
RESOLVE = "        scores = list(state.scores)\n"
ROLL = "flow.chance.between(1, 6)"
PILES = 'Pile("card", deck[5 * seat :][:5], seen_by=(seat,))'
OPENING = "scores=(0,) * setup.seats"
FIELD = "    prize: int = 0\n"
IMPORTS = "from typing import Any\n"
BID = "    answers = engine.Answers.SEALED\n"
RULES = "    min_seats, max_seats = 2, 5\n"

PLAIN_HANDS = {
    PILES: "deck[5 * seat :][:5]",
    'Pile("card", deck[5 * setup.seats :])': "()",
    "hand.without(card)": "tuple(c for c in hand if c != card)",
}
EXTRA = {
    FIELD: FIELD + "    extra: Any = None\n",
    "played=played)": "played=played, extra=state.extra)",
}
DICE = "tuple(flow.chance.between(1, 6) for _ in hands)"
SECRET_DIE = "engine.Secret(flow.chance.between(1, 6), (1, 2, 3, 4, 5, 6), (0,))"


def in_resolve(*lines):
    return {RESOLVE: RESOLVE + "".join(f"        {line}\n" for line in lines)}


def with_default(expression):
    return {
        BID: f"{BID}\n    def default(self, state, seat, chance):\n        return {expression}\n"
    }


@dataclass(frozen=True)
class Mistake:
    kind: str
    field: str
    edits: dict

    def write(self, folder):
        source = TEMPLATE.replace(IMPORTS, IMPORTS + "import datetime, random, time\n")
        for old, new in self.edits.items():
            assert source.count(old) == 1, old
            source = source.replace(old, new)
        (folder / "game.py").write_text(source)
        return folder


MISTAKES = {
    "every hand in the public view": Mistake(
        "leak", "/game/hands/0/", {VIEW: VIEW + '"hands": [h.cards for h in state.hands],'}
    ),
    "hands that were never declared": Mistake(
        "leak", "/game/hands/", {**PLAIN_HANDS, VIEW: VIEW + '"hands": state.hands,'}
    ),
    "the first hand for everyone": Mistake(
        "leak", "/you/game/hand/", {"scene.state.hands[seat], key": "scene.state.hands[0], key"}
    ),
    "no seen_by": Mistake("leak", "/you/game/hand/", {", seen_by=(seat,)": ""}),
    "the strength of a hand": Mistake(
        "leak", "/game/best", {VIEW: VIEW + '"best": max(map(rank, state.hands[0]), default=0),'}
    ),
    "the deal in the news": Mistake(
        "leak",
        "/text, from flow.tell",
        {DEALT: DEALT + '        flow.tell("d", f"Dealt {hands[0].cards}")\n'},
    ),
    "a rank of the deal in the news": Mistake(
        "leak",
        "the news “d”",
        {DEALT: DEALT + '        flow.tell("d", f"Dealt {sum(map(rank, hands[0]))} in all")\n'},
    ),
    "a secret roll in the news": Mistake(
        "leak",
        "the news “rolled”",
        {
            FIELD: EXTRA[FIELD],
            "played=played)": "played=played, extra=die)",
            **in_resolve(f"die = {SECRET_DIE}", 'flow.tell("rolled", f"A {die.value}.")'),
        },
    ),
    "dice that were never declared": Mistake(
        "leak",
        "/game/dice/0",
        {
            **EXTRA,
            OPENING: f"{OPENING}, extra={DICE}",
            VIEW: VIEW + '"dice": state.extra,',
            OWN: OWN + '"die": scene.state.extra[seat],',
        },
    ),
    "undeclared dice that are sorted for their owner": Mistake(
        "leak",
        "/game/cups/0",
        {
            **EXTRA,
            OPENING: f"{OPENING}, extra=tuple({DICE} for _ in hands)",
            VIEW: VIEW + '"cups": state.extra,',
            OWN: OWN + '"dice": sorted(scene.state.extra[seat]),',
        },
    ),
    "no state returned": Mistake("crash", "Bid", {"return State(hands,": "State(hands,"}),
    "a tuple shown": Mistake("crash", "flow.show", in_resolve("flow.show(played)")),
    "a deck that was never declared": Mistake(
        "leak",
        "/game/deck",
        {**EXTRA, OPENING: f"{OPENING}, extra=deck", VIEW: VIEW + '"deck": state.extra,'},
    ),
    "a default that peeks": Mistake(
        "leak",
        "Bid.default",
        with_default(
            '{"type": "bid", "card": state.hands[seat].cards['
            "sum(map(rank, state.hands[seat - 1])) % len(state.hands[seat])]}"
        ),
    ),
    "a pile in a view": Mistake(
        "view", "/you/game/hand", {OWN: '"hand": scene.state.hands[seat],'}
    ),
    "seats as keys": Mistake(
        "view", "/game/scores", {VIEW: '"scores": dict(enumerate(state.scores)),'}
    ),
    "names as winners": Mistake(
        "view", "winners", {"finish(seat for": "finish(flow.name(seat) for"}
    ),
    "a set in the state": Mistake(
        "crash", "state.extra", {**EXTRA, OPENING: OPENING + ", extra={1}"}
    ),
    "no next step": Mistake("stall", "Bid", {"flow.then(Bid(), Roll())": "flow.then(Bid())"}),
    "a loop": Mistake("stall", "resolve", in_resolve("while 9 in ranks:", "    scores[0] += 0")),
    "no ending": Mistake(
        "stall",
        "Bid",
        in_resolve("if state.prize == 6:", "    flow.then(self)", "    return state"),
    ),
    "an offer that is refused": Mistake(
        "offer",
        "bid.card",
        in_resolve("if ranks[-1] == 9:", '    raise engine.Refusal("no", "No.")'),
    ),
    "a rare crash": Mistake(
        "crash", "bid.card", in_resolve("if ranks[:2] == [9, 1] and state.prize == 6:", "    [][0]")
    ),
    # A die could fall the same way twice, and the call would then be named instead of the field.
    "random": Mistake("nondeterminism", "state.", {ROLL: "random.randint(1, 1 << 40)"}),
    "random, seldom": Mistake(
        "nondeterminism", "random.random", in_resolve("scores[0] += random.random() < 1e-9")
    ),
    "random in a view": Mistake(
        "nondeterminism", "public_view.mood", {VIEW: VIEW + '"mood": random.random(),'}
    ),
    "the hour": Mistake("nondeterminism", "time.time", {ROLL: "1 + int(time.time() // 1e9)"}),
    "the date": Mistake("nondeterminism", "datetime.today", {ROLL: "datetime.date.today().year"}),
    "the order of a set": Mistake(
        "nondeterminism", "state.hands[", {"shuffled(DECK)": "shuffled(set(DECK))"}
    ),
    "a tie broken by a set": Mistake(
        "nondeterminism",
        "state.scores[",
        in_resolve("if len(set(ranks)) == 1:", "    scores[played.index(set(played).pop())] += 1"),
    ),
    "a count outside the state": Mistake(
        "nondeterminism",
        "state.scores[0]",
        in_resolve("DECK.append(DECK.pop(0))", "scores[0] += DECK.index('sun.1')"),
    ),
    "an illegal default": Mistake("clock", "Bid.default", with_default('{"type": "pass"}')),
    "a lapse that is not provided for": Mistake(
        "clock", "Bid.default", with_default("engine.LAPSE")
    ),
    "a bot that cheats": Mistake(
        "bot",
        "bot",
        {
            RULES: RULES
            + '    def bot(self, sight, chance):\n        return {"type": "bid", "card": "sun.9"}\n'
        },
    ),
    "a bot that peeks at a rival's hand": Mistake(
        "leak",
        "bot",
        {
            VIEW: VIEW + " **(vars(self).update(seen=state) or {}),",
            RULES: RULES + "    def bot(self, sight, chance):\n"
            "        rival, own = self.seen.hands[sight.seat - 1], sight.own['hand']\n"
            "        card = own[sum(map(ord, ''.join(rival))) % len(own)]\n"
            "        return {'type': 'bid', 'card': card}\n",
        },
    ),
    "an evaluation that peeks at the real hands": Mistake(
        "leak",
        "bot",
        {
            VIEW: VIEW + " **(vars(self).update(seen=state) or {}),",
            RULES: RULES + "    def bot(self, sight, chance):\n"
            "        return engine.random_action(sight.offers, chance)\n"
            "    def win_chances(self, scene):\n"
            "        hands = self.seen.hands\n"
            "        return [sum(map(ord, ''.join(hand))) % 97 / 97 for hand in hands[::-1]]\n",
        },
    ),
    "a quick policy with an illegal move": Mistake(
        "bot",
        "promising_moves",
        {
            RULES: RULES + "    def promising_moves(self, scene, seat, chance):\n"
            '        yield {"type": "bid", "card": "sun.99"}\n'
        },
    ),
    "a copy of a secret that an undo draws again": Mistake(
        "undo",
        "broken_invariants",
        {
            **EXTRA,
            OPENING: OPENING + ", extra=(engine.Secret(1, (1, 2, 3)), 1)",
            RULES: RULES + "    def broken_invariants(self, state):\n"
            '        return ["the copy is stale"] * (state.extra[0].value != state.extra[1])\n',
        },
    ),
}
