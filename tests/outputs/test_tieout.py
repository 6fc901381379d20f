from decimal import Decimal

import openpyxl
import pytest

from numguard_spacy import Draft, Fact, Guard
from numguard_spacy.batch import Result
from numguard_spacy.facts.origin import Origin
from numguard_spacy.outputs.tieout import write_log

FACTS = [
    Fact("now", 1320, label="orders", period="2026-09", origin=Origin("pack.xlsx", "Sales", "C4")),
    Fact("before", 1200, label="orders", period="2026-08", origin=Origin("pack.xlsx", "Sales", "B4")),
    Fact("margin", Decimal("41.7"), "%", label="margin", origin=Origin("pack.xlsx", "=P&L", "D7")),
]
TEXT = """# September 2026

Orders were **1,320**, up 10% from August.

## Costs

=Margin was 47.1%. We lost 77 parcels\x00. A nugget.
"""


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    lost = next(it for it in Guard(FACTS).check(TEXT).findings if it.text == "77")
    decision = {"id": lost.id, "decision": "accept", "reason": "=From the depot", "by": "QC"}
    guard = Guard(FACTS, jargon={"nugget": "figure"}, decisions=[decision])
    path = tmp_path_factory.mktemp("log") / "log.xlsx"
    write_log(path, [Result(Draft(TEXT, "r.md"), guard.check(TEXT), guard.facts)])
    return openpyxl.load_workbook(path)


def rows(sheet, *headings):
    head, *body = sheet.iter_rows(values_only=True)
    return [tuple(row[head.index(heading)] for heading in headings) for row in body]


def test_every_figure_has_a_row_with_its_source(book):
    assert rows(book["Figures"], "Figure", "Section", "Status", "Source file", "Table", "Decision") == [
        ("1,320", "September 2026", "Supported", "pack.xlsx", "Sales", None),
        ("10%", "September 2026", "Derived", "pack.xlsx", "Sales", None),
        ("47.1%", "Costs", "Contradicted", "pack.xlsx", "=P&L", None),
        ("77", "Costs", "Unverified", None, None, "accept"),
    ]
    first, derived, wrong, _ = rows(book["Figures"], "Sentence", "Cell", "Formula", "Suggestion")
    assert first[:2] == ("Orders were 1,320, up 10% from August.", "C4")
    assert sorted(derived[1].split()) == ["B4", "C4"]
    assert "1,200" in derived[2]
    assert wrong == ("=Margin was 47.1%.", "D7", None, "41.7%")


def test_text_stays_text(book):
    cells = [cell for row in book["Figures"] for cell in row if cell.value]
    assert {cell.data_type for cell in cells} == {"s"}
    assert {"=From the depot", "We lost 77 parcels\\x00."} <= {cell.value for cell in cells}


def test_findings_on_no_figure_have_their_own_sheet(book):
    assert rows(book["Other findings"], "Figure", "Status", "Suggestion") == [("nugget", "Jargon", "figure")]


def test_the_log_is_laid_out_for_reading(book):
    sheet = book["Figures"]
    assert (sheet.freeze_panes, sheet.auto_filter.ref) == ("A2", "A1:S5")
    assert (sheet["A1"].font.b, sheet["A2"].font.b, sheet["E2"].number_format) == (True, False, "@")
    assert [cell.fill.fgColor.rgb[2:] for cell in sheet["F"][1:]] == ["E6F4EA", "E5EEFC", "FDE4E4", "FFF3C9"]
