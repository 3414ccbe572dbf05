"""Every ordinary way of saving a pack gives the same pack, or a message that names the cause."""

import unicodedata

import pytest

WORDS = 'text,element\ncafé,civilization\nGrandma’s hat,love\n"rock, paper",conflict\n'
ADDED = [
    {"id": "word.café", "text": "café", "element": "civilization"},
    {"id": "word.grandmas-hat", "text": "Grandma’s hat", "element": "love"},
    {"id": "word.rock-paper", "text": "rock, paper", "element": "conflict"},
]
ROWS = [("text", "element"), *((word["text"], word["element"]) for word in ADDED)]
TOML = "".join(f'[[words]]\ntext = "{text}"\nelement = "{kind}"\n\n' for text, kind in ROWS[1:])


def laid_out(pattern):
    return "".join(pattern.format(*row) + "\n" for row in ROWS)


def as_any_text(text):
    encodings = ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "mac_roman")
    return {
        **{encoding: text.encode(encoding) for encoding in encodings},
        "crlf": text.replace("\n", "\r\n"),
        "cr": text.replace("\n", "\r"),
        "mixed-ends": text.replace("\n", "\r\n", 1),
        "no-last-end": text.rstrip(),
        "blank-lines": "\n" + text.replace("\n", "\n  \n"),
        "ctrl-z": text + "\x1a",
        "decomposed": unicodedata.normalize("NFD", text),
        "fenced": f"```\n{text}```\n",
        "capitals": text.replace("element", "ELEMENT").replace("love", "Love."),
        "full-width": text.replace("love", "\uff4c\uff4f\uff56\uff45"),
    }


SHEETS = as_any_text(WORDS) | {
    "semicolons": laid_out("{};{}"),
    "tabs": laid_out("{}\t{}"),
    "markdown": laid_out("| {} | {} |").replace("\n", "\n|---|---|\n", 1),
    "all-quoted": laid_out('"{}", "{}"'),
    "padded": laid_out(" {} ;\u00a0{} "),
    "sep-line": "sep=;\n" + laid_out("{};{}"),
    "title": f"Words\n\n{WORDS}",
    "title-with-cells": f"Our words, for Friday;;\n;;\n{laid_out('{};{};')};;\n;;\n",
    "reversed": laid_out("{1};{0}"),
    "empty-first-column": laid_out(";{};{}"),
    "notes-column": laid_out("{};{};notes"),
    "word-for-text": WORDS.replace("text", "Word"),
    "header-again": WORDS + "Text,Element\n",
    "british": WORDS.replace("civilization", "Civilisation"),
}
TOMLS = as_any_text(TOML) | {"comments": TOML.replace("\n", "  # a note\n")}
NAMES = ("WORDS.CSV", "My words (2).csv", "Sheet1.tsv", "words.txt", "words.csv.txt", "слова.csv")


@pytest.mark.parametrize(
    "files",
    [
        *(pytest.param({"words.csv": body}, id=f"csv-{way}") for way, body in SHEETS.items()),
        *(pytest.param({"a.toml": body}, id=f"toml-{way}") for way, body in TOMLS.items()),
        *(pytest.param({name: WORDS}, id=name) for name in NAMES),
        {"a.TOML.txt": TOML},
        {"words.csv": WORDS, "words.xlsx": "PK", "._words.csv": b"\xff", "README.txt": "Text"},
    ],
)
def test_every_way_of_saving_gives_the_same_words(read, games, files):
    words = games["newborn-world"].pack.data()["words"]
    assert read(files).rules.pack.data()["words"] == [*words, *ADDED]


@pytest.mark.parametrize(
    "row",
    ["Larond,1250", 'LAROND,"1,250"', "Larond;1.250", "Larond;1\u00a0250,0", "larond,1.25E+03"],
)
def test_every_way_of_writing_a_number_gives_the_same_value(read, row):
    header = "Name;Life" if ";" in row else "Name,Life"
    larond = read({"units.csv": f"{header}\n{row}"}).rules.content.units["protagonist.larond"]
    assert (larond.name, larond.life, larond.attack) == ("Larond", 1250, 90)


@pytest.mark.parametrize(
    ("name", "body", "said"),
    [
        ("words.csv", WORDS.replace("é", "Ã©"), "line 2: an accent or a quote was garbled"),
        ("words.xlsx", b"PK\x03\x04", "this workbook cannot be read"),
        ("words.csv", b"PK\x03\x04\x14\0\0\0\x08\0", "this is not plain text"),
        ("words.txt", r"{\rtf1 text,element}", "this is not plain text"),
        ("words.csv", "", "the file is empty"),
        ("words.csv", "text,element\n", "line 1: there are no rows"),
        ("words.csv", "teapot,order\n", "line 1: a row above the words must name the columns"),
        ("words.csv", "text,elemnt\na,love", "line 1: no column is called “elemnt”. Did you mean"),
        ("words.csv", WORDS.replace('"', ""), "line 4: this row has more cells"),
        ("words.csv", WORDS.replace("café", '"café'), "line 2: "),
        ("words.csv", WORDS.replace("café", "caf\x7f"), "line 2: “text” has an unprintable"),
        ("units.csv", "name,life\nLarond,1.250", "line 2: “life” must be a whole number in plain"),
        ("units.csv", "name,life\nLarond,NaN", "line 2: “life” must be a whole number in plain"),
        ("units.csv", "name,life\nLarond,#DIV/0!", "line 2: “life” holds the spreadsheet's error"),
        ("units.csv", "name,life\nLarnod,900", "line 2: nothing is called “Larnod”. Did you mean"),
        ("protagonists.csv", "name,life\nSefa,900\nPip,900", "as “Pip” is new"),
        ("protagonists.csv", "name,life\n<b>Sefa</b>,900", "line 2: “name” has “</b>” from"),
        ("a.toml", TOML.replace('"love"', "“love”"), "line 7: text needs straight quotes"),
        ("a.toml", TOML.replace(" = ", "\u00a0= ", 1), "line 2: this line has a no-break space"),
        ("words.csv", WORDS.replace("café", "<b>café</b>"), "line 2: “text” has “</b>” from"),
        ("a.toml", "", "the pack is empty"),
        ("a.toml", "words = " + "[" * 3000, "nested too deeply"),
        ("a.toml", f"[[ranks]]\nname = 'A'\nleast = {10**30}", "line 3: “least” must be"),
    ],
    ids=lambda value: value[:40] if isinstance(value, str) else "",
)
def test_a_bad_file_gets_its_line_and_cause(mistakes, name, body, said):
    (line,) = mistakes({name: body})
    assert line.startswith(name) and said in line


def test_a_row_of_totals_is_no_entry(read):
    reading = read({"ranks.csv": "name,least\nElder,90\nLegend,200\nTotal,290"})
    assert [rank.name for rank in reading.rules.content.ranks][-2:] == ["Emperor", "Legend"]
    assert reading.notes == ["ranks.csv, line 4: this row of totals is left out."]


def test_an_omission_is_pointed_out(read):
    notes = read({"words.csv": laid_out("{};{};mood"), "more.numbers": "PK"}).notes
    assert notes == [
        "more.numbers: left out. Export it from Numbers as .xlsx or CSV.",
        "words.csv, line 1: the column “mood” is left out."
        " The game also reads id, abstract, early, gender, plural and elided.",
    ]
