"""Which edits to a game's code are noticed, and which are no change."""

import ast
from random import Random

import pytest

from longtable.history import loading
from longtable.history.loading import RulesChanged
from longtable.table.outcomes import replay, stamp, stamp_all
from longtable.table.reducer import new_table
from longtable.table.views.builder import view
from tests.history.changed_rules import editions
from tests.history.changed_rules.editions import catalogue_at, edited, history, played, rules_at

MATCHES = [played(str(n), seats=2 + n % 2) for n in range(3)]
OPERATORS = {ast.Add: ast.Sub, ast.Mult: ast.Add, ast.Mod: ast.FloorDiv}
COMPARISONS = {ast.Lt: ast.LtE, ast.Gt: ast.GtE, ast.GtE: ast.Gt, ast.Eq: ast.NotEq}


def mutated(random):
    """The game's source, with one or two numbers, operators or comparisons of its rules changed."""
    tree = ast.parse(editions.SOURCE)
    places = [
        node
        for node in ast.walk(tree)
        if (isinstance(node, ast.Constant) and type(node.value) in (int, float))
        or (isinstance(node, ast.BinOp) and type(node.op) in OPERATORS)
        or (isinstance(node, ast.Compare) and type(node.ops[0]) in COMPARISONS)
    ]
    for node in random.sample(places, random.choice([1, 1, 2])):
        if isinstance(node, ast.Constant):
            node.value += random.choice([-1, 1, 5])
        elif isinstance(node, ast.BinOp):
            node.op = OPERATORS[type(node.op)]()
        else:
            node.ops = [COMPARISONS[type(node.ops[0])]()]
    return ast.unparse(tree)


def seen(rules, table):
    """Every viewer's view, without the table's code and the controls that a lobby offers."""
    views = [view(rules, table, seat) for seat in (None, *range(len(table.players)))]
    return [
        (v["game"], v["table"] | {"code": ""}, v["you"] and v["you"] | {"controls": []})
        for v in views
    ]


@pytest.mark.parametrize("store_kind", ["sqlite"])
async def test_after_any_edit_a_table_shows_what_was_seen_or_says_rules_changed(store, tmp_path):
    live = {}
    for match in MATCHES:
        views = [seen(match.rules, table) for _, table in history(match)]
        for length in (len(match.log), 12):
            live[await editions.stored(store, match.log[:length])] = views[: length - 1]
    random, unchanged, noticed = Random(14), 0, 0
    for _ in range(60):
        source = mutated(random)
        if "'Race', 2, 3" not in source:
            continue
        catalogue = catalogue_at(editions.saved(tmp_path, source))
        for code, views in live.items():
            first, shown = await loading.first_version(store, catalogue, code), []
            try:
                async for later in loading.versions_after(store, first):
                    shown.append(seen(later.rules, later.table))
            except RulesChanged as refusal:
                noticed += 1
                views = views[: refusal.head.seq - 2]
            else:
                unchanged += 1
            assert shown == views, source
    assert noticed > 100
    assert unchanged > 30


def replayed(rules, log):
    table = new_table(log[0])
    for record in log[1:]:
        table = replay(rules, table, record)
    return table


NEW_FIELD = [
    ("    pace: float = 1.0\n", "    pace: float = 1.0\n    score: int = 0\n"),
    (
        "replace(state, runners=tuple(runners))\n",
        "replace(state, runners=tuple(runners), score=points)\n",
    ),
    ('"deck": len', '"latest": state.score, "deck": len'),
]
HARMLESS = {
    "news is reworded": [(" runs.", " dashes on."), ('"ran"', '"dashed"')],
    "a label is reworded": [('"Play a card"', '"Lay a card"')],
    "a view has a new field": [('"deck": len', '"rests": len(state.rests), "deck": len')],
    "a new state field, named as another class's is, feeds it": NEW_FIELD,
    "the game gains a bot": [
        (
            "    def progress",
            "    def bot(self, sight, chance):\n        return {}\n\n    def progress",
        )
    ],
    "classes are renamed": [("Runner", "Athlete"), ("Sprint(", "Dash("), ("State", "Track")],
    "fields are reordered": [
        ("    runners: tuple\n    deck: Pile\n", "    deck: Pile\n    runners: tuple\n"),
        ("State(tuple(runners), deck,", "State(deck, tuple(runners),"),
    ],
    "nothing is shared between states": [
        ("from dataclasses", "from copy import deepcopy\nfrom dataclasses"),
        ("        return state\n", "        return deepcopy(state)\n"),
    ],
    "a dict is in another order": [("rests=rests", "rests=dict(reversed(rests.items()))")],
    "a float is rounded otherwise": [("state.pace * 1.1", "state.pace + state.pace / 10")],
    "offers are in another order": [("return offers", "return offers[::-1]")],
}


@pytest.mark.parametrize("edit", HARMLESS)
def test_an_edit_that_changes_no_outcome_is_no_change(edit, tmp_path):
    rules = rules_at(edited(tmp_path, *HARMLESS[edit]))
    for match in MATCHES:
        assert replayed(rules, match.log).result == match.table.result


def test_a_game_played_on_with_a_new_state_field_still_opens_under_the_old_code(tmp_path):
    match, newer = MATCHES[0], rules_at(edited(tmp_path, *NEW_FIELD))
    table, log = replayed(newer, match.log[:8]), match.log[:8]
    for record in match.log[8:]:
        stamped, table = stamp(newer, table, record)
        log.append(stamped)
    assert table.position.state.score
    assert replayed(match.rules, log).result == match.table.result


def test_a_field_that_is_not_compared_may_hold_anything(tmp_path):
    def saying(words):
        remark = (
            f"    pace: float = 1.0\n    remark: str = field(default={words!r}, compare=False)\n"
        )
        edits = [
            ("dataclass, replace", "dataclass, field, replace"),
            ("    pace: float = 1.0\n", remark),
        ]
        return rules_at(edited(tmp_path, *edits))

    created, *records = MATCHES[0].log
    log = [created, *stamp_all(saying("Go!"), created, records)]
    assert replayed(saying("Away!"), log).position.state.remark == "Away!"
