"""What a pack does to a game's own content, and where its mistakes are said to be."""

import tomllib
from pathlib import Path

import pytest

from longtable.catalogue.catalogue import Catalogue
from longtable.catalogue.packs.copying import copied
from longtable.catalogue.packs.documents import read_toml
from longtable.catalogue.packs.findings import Findings
from longtable.catalogue.packs.reading import read_added
from longtable.catalogue.plugins import BadGame, seeds_of
from tests.conftest import WAGER


@pytest.mark.parametrize("as_sheets", [False, True])
@pytest.mark.parametrize("game", ["newborn-world", "genesia", "world-eater"])
def test_a_copy_is_the_same_pack(read, games, game, as_sheets):
    rules = games[game]
    files = dict(copied(rules, seeds_of(rules.game), Path("mine"), as_sheets=as_sheets))
    assert any(name.endswith(".csv") for name in files) == as_sheets
    assert read(files).rules.pack == rules.pack


def test_a_list_is_added_to_unless_it_is_replaced(read, mistakes):
    words = "text,element\n" + "".join(f"w{n},love\n" for n in range(50))
    assert len(read({"words.csv": words}).rules.content.words) == 290
    only = {"pack.toml": '[pack]\nreplace = ["words", "gods"]'}
    lore = read(only | {"words.csv": words}).rules.content
    assert (len(lore.words), len(lore.gods)) == (50, 15)
    assert mistakes(only | {"words.csv": words.replace("w7,love\n", "")}) == [
        "words.csv: a game needs at least 50 words, and there are 49."
    ]


def test_a_pack_with_every_list_replaces_the_games_own(read, games):
    files = {file.name: file.read_bytes() for file in seeds_of(games["genesia"].game).iterdir()}
    files["ranks.toml"] = 'ranks = [{ name = "Anyone", least = 0 }]'
    assert [rank.name for rank in read(files).rules.content.ranks] == ["Anyone"]


def test_a_sheet_changes_the_figures_of_any_unit_and_of_the_packs_own(read):
    atlas = read(
        {
            "new.toml": '[[protagonists]]\nname = "Pip"\nrole = "Cook"\nnature = "light"\n'
            "life = 500\nattack = 50",
            "protagonists.csv": "name,attack,predator,abilities\nPip,70,yes,{ do = “hex” }",
            "units.csv": "id,name,life\nmastermind.vorrath,Gerald,3000\n,Void Mite,333",
        }
    ).rules.content
    pip, boss = atlas.units["protagonist.pip"], atlas.units["mastermind.vorrath"]
    assert (pip.life, pip.attack, pip.predator, pip.abilities[0].do) == (500, 70, True, "hex")
    assert (boss.name, boss.life, atlas.units["antagonist.void-mite"].life) == ("Gerald", 3000, 333)


CARDS = """\
[pack]
remove = ["Potery"]

[[cards]]
name = "One"
age = 4
phase = "groth"
efects = []

[[cards]]
name = "Two"
age = 1
phase = "growth"
effects = [
  { do = "gian", coins = 3 },
  { do = "gain", coins = -1, per = { count = "citys" } },
]

[[cards]]
name = "Three"
age = 1
phase = "growth"
effects = [{ do = "score", points = 1 }]

[[objectives]]
name = "Biulders"
points = 1979-05-27

[[maps]]
seats = 9
"""


def test_each_mistake_has_its_line_its_cause_and_any_near_name(mistakes):
    assert [line.removeprefix("a.toml, line ") for line in mistakes({"a.toml": CARDS})] == [
        "2: there is no “Potery” to remove. Did you mean “Pottery”?",
        "6: “age” cannot be “4”. Use 1, 2 or 3.",
        "7: “phase” cannot be “groth”. Did you mean “growth”?",
        "8: nothing here is called “efects”. Did you mean “effects”?",
        "15: “gian” is no verb here. Did you mean “gain”?",
        "16: “coins” must be greater than 0, not -1.",
        "16: “count” cannot be “citys”. Did you mean “cities”?",
        "23: card.three: “score” belongs on an end-of-age card that does not last.",
        "25: “goals” is missing, as “Biulders” is new. Did you mean “Builders”?",
        "27: “points” is a date or a time. Put it in double quotes.",
        "29: “view_box”, “continents”, “regions” and “sea_routes” are missing, as “9” is new.",
    ]


@pytest.mark.parametrize(
    ("game", "file", "old", "new", "said"),
    [
        ("newborn-world", "agendas", "god.voyages", "god.voyage", "Did you mean “god.voyages”?"),
        ("newborn-world", "agendas", "god.fortune", "Zanzi", "Did you mean “god.fortune”?"),
        ("newborn-world", "events", "with the {2}.", "with the {3}.", "nothing can fill “{3}”"),
        ("newborn-world", "endings", "the {origin1} and", "the {origen1} and", "“{origin1}”?"),
        ("genesia", "maps", 'name = "Barleymead"\nvalue = 2', "value = 22\nname = 'B'", "1 to 15"),
        ("genesia", "maps", 'homeland = "a0"', 'homeland = "a00"', "Did you mean “a0”?"),
        ("world-eater", "quests", "planet.karsh", "planet.kharsh", "“planet.karsh”?"),
        ("world-eater", "planets", '".#A...",', '".#A..",', "must be a rectangle"),
        ("world-eater", "planets", "ashen-heart", "ashen-hart", "“artifact.ashen-heart”?"),
    ],
)
def test_what_the_rules_find_is_traced_to_its_line(mistakes, games, game, file, old, new, said):
    text = (seeds_of(games[game].game) / f"{file}.toml").read_text(encoding="utf-8")
    line = text[: text.index(old)].count("\n") + 1
    (mistake,) = mistakes({"a.toml": text.replace(old, new, 1)})
    assert mistake.startswith(f"a.toml, line {line}: ") and said in mistake


def test_removing_what_the_game_needs_is_traced_to_the_removal(mistakes):
    found = mistakes({"a.toml": '[pack]\nremove = [\n"ant",\n"god.time",\n]'})
    assert all(line.startswith("a.toml, line 4: ") for line in found)
    assert "no god belongs to order and nature" in found[0]


def test_each_bad_toml_line_is_reported_and_a_repeated_mistake_is_grouped(mistakes):
    toml = '[[words]]\ntext = teapot\nelement = "order\n'
    found = mistakes({"a.toml": toml, "words.csv": "word\na\nb\nc\n\nd\ne\nf"})
    assert [line.partition(":")[0] for line in found[:2]] == ["a.toml, line 2", "a.toml, line 3"]
    assert found[2:] == [
        "words.csv, line 2: “element” is missing. The same goes for 5 more lines: 3-4, 6-8."
    ]


def test_every_value_of_any_toml_is_found_on_its_line():
    text = '''# [[not]] = "a table"
a.b = """x = [
y""" # '
"c.d" = [ 2.5, # ]
  { e = '"', f = [[3],
  [6]] } ]
[[g]]
[[g.h]]
[[g]]
[[g.h]]
[[g.h]]
i = 12
[g.j]
k = 1979-05-27 07:32:00
'''
    document = read_toml(Path("a.toml"), text, Findings())
    assert document.data == tomllib.loads(text)
    lines = {("a", "b"): 2, ("c.d", 1, "e"): 5, ("c.d", 1, "f", 1, 0): 6, ("g", 1): 9}
    lines |= {("g", 1, "h", 1, "i"): 12, ("g", 1, "j", "k"): 14}
    assert {trail: document.place(trail).line for trail in lines} == lines


TYPED = """
    def read_pack(self, data):
        from longtable.engine import BadPack, Content, read_as
        for prize in read_as(Prizes, data).prizes:
            if prize.worth == 13:
                raise BadPack(f"{prize.id} is unlucky")
        return Content()

@dataclass(frozen=True)
class Prize:
    id: str
    name: str
    worth: int

@dataclass(frozen=True)
class Prizes:
    prizes: tuple[Prize, ...]
"""


def authors_game(write, prizes, code=TYPED):
    Path("seeds").mkdir(exist_ok=True)
    write(
        {"game.py": WAGER.read_text() + code, **{f"seeds/wager/{n}": t for n, t in prizes.items()}}
    )
    return Catalogue.discover([Path("game.py")]).offered["wager"]


def test_a_plugin_game_reads_sheets_and_reports_mistakes_by_line(write):
    with pytest.raises(BadGame) as caught:
        authors_game(write, {"prizes.csv": "Name;Worth\nCup;x\nHat;13"})
    assert [line.partition("prizes.csv, ")[2] for line in str(caught.value).splitlines()[1:]] == [
        "line 2: “worth” must be a whole number in plain digits, not “x”.",
        "line 3: prize.hat is unlucky.",
    ]
    rules = authors_game(write, {"prizes.csv": "Name;Worth\nCup;3"})
    added = read_added(write({"more.csv": "name,worth\nHat,4"}), [rules])
    assert added.rules.pack.data()["prizes"] == [
        {"id": "prize.cup", "name": "Cup", "worth": 3},
        {"id": "prize.hat", "name": "Hat", "worth": 4},
    ]


def test_types_are_inferred_from_the_own_pack_of_a_game_that_declares_none(write):
    rules = authors_game(write, {"a.toml": 'rounds = 3\nbids = [{ name = "Low", size = 1 }]'}, "")
    path = write({"b.toml": "rounds = 5", "bids.csv": "Name,Size\nHigh,9", "game.txt": ""})
    assert read_added(path, [rules]).rules.pack.data() == {
        "rounds": 5,
        "bids": [{"name": "Low", "size": 1}, {"name": "High", "size": 9}],
    }
