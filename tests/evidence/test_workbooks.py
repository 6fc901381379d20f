import zipfile
from datetime import date, datetime
from decimal import Decimal

import pytest

from numguard_spacy import Fact, FactSet, InputError

openpyxl = pytest.importorskip("openpyxl")


@pytest.fixture
def save(tmp_path):
    def save(sheets, edit=None):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for title, rows in sheets.items():
            sheet = book.create_sheet(title)
            for row in rows:
                sheet.append(row)
        if edit:
            edit(book.worksheets[0])
        book.save(tmp_path / "facts.xlsx")
        return tmp_path / "facts.xlsx"

    return save


def rewrite(path, old, new):
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    assert any(old in part for part in parts.values())
    with zipfile.ZipFile(path, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part.replace(old, new))


@pytest.mark.parametrize(
    ("stored", "number_format", "value", "unit"),
    [
        (0.792, "0.0%", Decimal("79.2"), "%"),
        (79.2, '0.0"%"', Decimal("79.2"), "%"),
        (0.1 + 0.2, "General", Decimal("0.3"), None),
        (1234.5, '"$"#,##0', Decimal("1234.5"), "$"),
        (5, "#,##0.00\\ [$€-407]", 5, "€"),
        (5, "[$-409]0.0", 5, None),
        (5200000, "0.0,,", 5200000, None),
        (5200000, '0.0,,"M"', 5200000, None),
        (5.2, '0.0"M"', 5200000, None),
        (datetime(2026, 9, 30), "d/m/yy", date(2026, 9, 30), None),
        ("79.2%", "@", Decimal("79.2"), "%"),
    ],
)
def test_formats(save, stored, number_format, value, unit):
    rows = [["Key figures"], [], ["Name", "Value"], ["a", stored]]
    path = save({"Sheet": rows}, lambda sheet: setattr(sheet["B4"], "number_format", number_format))
    assert list(FactSet.load(path)) == [Fact("a", value, unit)]


def test_a_date_shown_as_a_month_is_that_month(save):
    rows = [["Site", datetime(2026, 9, 1)], ["Hull", 5]]
    path = save({"Sheet": rows}, lambda sheet: setattr(sheet["B1"], "number_format", "mmm-yy"))
    assert [fact.period for fact in FactSet.load(path)] == ["2026-09"]


def test_sheets_tell_like_facts_apart(save):
    def sales(value):
        return [["Line", "Sales"], ["Tea", value]]

    sheets = {"Old": sales(0), "Read me": [["Draft figures"]], "North": sales(1), "South": sales(2)}
    path = save(sheets | {"2025": sales(3)}, lambda sheet: setattr(sheet, "sheet_state", "hidden"))
    assert {fact.name: fact.value for fact in FactSet.load(path)} == {
        "sales[Tea,North]": 1,
        "sales[Tea,South]": 2,
        "sales[2025,Tea]": 3,
    }


def test_a_merged_name_holds_for_its_rows(save):
    rows = [["name", "arm", "value"], ["a", "Low", 1], ["b", None, 2], ["c", None, 3]]
    path = save({"Sheet": rows}, lambda sheet: sheet.merge_cells("B2:B3"))
    assert [fact.about for fact in FactSet.load(path)] == [{"arm": "Low"}, {"arm": "Low"}, {}]


@pytest.mark.parametrize("saved", [b"<v></v>", b"<v>0</v>", b"<v>6</v>"])
def test_a_formula_needs_its_saved_value(save, saved):
    path = save({"Sheet": [["name", "value"], ["a", "=2*3"]]})
    rewrite(path, b"<f>2*3</f>", b"<f>2*3</f>" + saved)
    if b"6" in saved:
        assert FactSet.load(path)["a"].value == 6
    else:
        with pytest.raises(InputError, match=r"facts.xlsx: sheet 'Sheet', cell B2: a formula with no saved"):
            FactSet.load(path)


def test_a_scale_in_the_heading_and_in_the_format_is_applied_once(save):
    rows = [["Site", "Sales ($000)"], ["Hull", 5200000]]
    path = save({"Sheet": rows}, lambda sheet: setattr(sheet["B2"], "number_format", "#,##0,"))
    assert [(fact.value, fact.unit) for fact in FactSet.load(path)] == [(5200000, "$")]


def test_a_cover_sheet_gives_the_period_the_calendar_and_the_scale(save):
    cover = [["Reporting month", datetime(2026, 5, 31)], ["Year end", "31 March"], ["All figures in £000"]]
    table = [["", "Actual", "Budget", "YTD Actual"], ["Sales", 5, 6, 9]]
    facts = FactSet.load(save({"Cover": cover, "Trading": table}))
    assert (facts.period, facts.fiscal_year_end) == ("2026-05", 3)
    trading = [fact for fact in facts if fact.origin.table == "Trading"]
    assert [(fact.value, fact.unit, fact.period, fact.about) for fact in trading] == [
        (5000, "£", "2026-05", {}),
        (6000, "£", "2026-05", {"scenario": "budget"}),
        (9000, "£", "2026-04 to 2026-05", {"span": "year to date"}),
    ]


def test_only_the_listed_sheets_are_read(save):
    path = save({"Old": [["Site", "Sales"], ["Hull", 1]], "New": [["Site", "Sales"], ["Hull", 2]]})
    (settings := path.with_suffix(".yaml")).write_text("include: {file: facts.xlsx, sheets: new}")
    assert [(fact.name, fact.value) for fact in FactSet.load(settings)] == [("sales[Hull]", 2)]


@pytest.mark.parametrize(
    ("size", "names"),
    [
        (24, ["n[Low]", "rash[Low]", "n[Low]#2", "cured[Low]"]),
        (22, ["n[Low,Safety]", "rash[Low]", "n[Low,Efficacy]", "cured[Low]"]),
    ],
)
def test_an_arm_on_two_sheets_does_not_make_the_sheet_a_facet(save, size, names):
    sheets = {
        "Safety": [["Event", "Low (N=24)"], ["Rash", 3]],
        "Efficacy": [["Outcome", f"Low (N={size})"], ["Cured", 9]],
    }
    assert [fact.name for fact in FactSet.load(save(sheets))] == names
