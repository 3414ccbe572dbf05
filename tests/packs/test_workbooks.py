"""An .xlsx or .ods workbook gives the same pack as its sheets saved as CSV."""

import datetime
import io

import openpyxl
import pytest
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow
from odf.text import P

from longtable.catalogue.packs.coercion import Coercer
from longtable.catalogue.packs.files import Files
from longtable.engine.content.forms import Form

WORDS = [["text", "element"], ["čajník", "love"], ["rock, paper", "conflict"]]
WORDS_CSV = 'text,element\nčajník,love\n"rock, paper",conflict'
DAY = datetime.date(2024, 5, 4)


def xlsx(sheets, hidden=()):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def ods_cell(value):
    match value:
        case None:
            return TableCell()
        case bool():
            return TableCell(valuetype="boolean", booleanvalue=value)
        case int() | float():
            return TableCell(valuetype="float", value=value)
        case datetime.date():
            return TableCell(valuetype="date", datevalue=value.isoformat())
    cell = TableCell(valuetype="string")
    cell.addElement(P(text=value))
    return cell


def ods(sheets):
    book, file = OpenDocumentSpreadsheet(), io.BytesIO()
    for name, rows in sheets.items():
        book.spreadsheet.addElement(table := Table(name=name))
        for values in rows:
            table.addElement(row := TableRow())
            for value in values or [None]:
                row.addElement(ods_cell(value))
    book.save(file)
    return file.getvalue()


@pytest.fixture(params=[xlsx, ods], ids=lambda save: save.__name__)
def book(request):
    return lambda name, **sheets: {f"{name}.{request.param.__name__}": request.param(sheets)}


def test_a_title_blank_cells_and_extra_columns_change_nothing(read, book):
    rows = [["Our words"], [], [None, "Text", "Element", "Added"]]
    rows += [[None, *WORDS[1], DAY], [], [None, *WORDS[2], None, None, "a remark"]]
    expected = read({"words.csv": WORDS_CSV}).rules.pack
    assert read(book("party", Sheet1=rows, Sheet2=[])).rules.pack == expected


def test_numbers_booleans_and_empty_cells_are_read_as_shown(read, book):
    rows = [
        ["name", "life", "attack", "predator", "role"],
        ["Larond", 1.1 * 1500, None, True, 1984],
        ["Sefa", "800", 120, False, True],
    ]
    units = read(book("house", Protagonists=rows)).rules.content.units
    found = [units[f"protagonist.{name}"] for name in ("larond", "sefa")]
    assert [(unit.life, unit.attack, unit.predator, unit.role) for unit in found] == [
        (1650, 90, True, "1984"),
        (800, 120, False, "TRUE"),
    ]


def test_a_number_with_three_decimals_is_not_taken_for_thousands(write, book):
    files = Files(write(book("bids", Sheet1=[["name", "size"], ["Low", 1.125]])))
    form = Form.like({"bids": [{"name": "High", "size": 0.5}]})
    document = files.sheets[0].read(form, {}, files.findings)
    coerced = Coercer(document, files.findings).coerce(document.data, form, ())
    assert coerced == {"bids": [{"name": "Low", "size": 1.125}]}


def test_every_sheet_of_a_list_is_read_and_the_others_are_pointed_out(read, book):
    sheets = {"Things": WORDS[:2], "Games": WORDS[::2], "Notes": [["Name"], ["Ann"]]}
    reading = read(book("party", **sheets, Endings=[["Ending"], ["The end."]]))
    data = reading.rules.pack.data()
    assert [word["text"] for word in data["words"][-2:]] == ["čajník", "rock, paper"]
    assert data["endings"][-1] == "The end."
    (note,) = reading.notes
    assert note.endswith("sheet “Notes”: left out, as no row names the columns of a list.")


@pytest.mark.parametrize(
    ("rows", "said"),
    [
        ([[], *WORDS, [DAY, "love"]], "row 5: “text” is a date or a time. Format the cell as text"),
        ([*WORDS, ["kazoo", None]], "row 4: “element” is missing"),
        ([*WORDS, ["#N/A", "love"]], "row 4: “text” holds the spreadsheet's error #N/A"),
        (WORDS[1:], "row 1: a row above the words must name the columns"),
    ],
    ids=["date", "empty", "error", "no-header"],
)
def test_a_mistake_names_its_sheet_and_row(mistakes, book, rows, said):
    (line,) = mistakes(book("words", Sheet1=rows))
    assert f", sheet “Sheet1”, {said}" in line


def test_an_empty_workbook_is_a_mistake(mistakes, book):
    (line,) = mistakes(book("words", Sheet1=[]))
    assert line.endswith("the pack is empty.")


def test_a_hidden_sheet_is_left_out(read):
    reading = read({"words.xlsx": xlsx({"New": WORDS, "Old": WORDS}, hidden=["Old"])})
    assert reading.notes == ["words.xlsx, sheet “Old”: left out, as it is hidden."]


@pytest.mark.parametrize("name", ["words", "master"])
def test_a_csv_file_is_read_in_place_of_the_workbook_it_was_saved_from(read, book, name):
    reading = read({"words.csv": WORDS_CSV, **book(name, Sheet1=[*WORDS, ["kazoo", "love"]])})
    (note,) = reading.notes
    assert reading.rules.pack.data()["words"][-1]["text"] == "rock, paper"
    assert note.startswith(name) and "left out" in note
