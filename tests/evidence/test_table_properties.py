import csv
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from numguard_spacy import FactSet, InputError, evaluate
from numguard_spacy.document import Document, Grid
from numguard_spacy.evidence import bulk, document_facts, interpreting, table_facts
from numguard_spacy.evidence.context import column_letters

WORDS = [
    "",
    "",
    "Hull",
    "Sales",
    "Total",
    "2026",
    "Q1",
    "n",
    "%",
    "$",
    "Notes",
    "value",
    "id",
    "Mean (SD)",
    "n/a",
    "£m",
]
NUMBERS = ["7", "41.5", "1,204", "(12)", "9 (4.5%)", "1,2,3"]
SITES, MEASURES = ["Hull", "York", "Bath"], ["Revenue", "Refunds", "Wages"]


def sheet_facts(rows):
    return document_facts(Document([Grid(rows, "Sheet", is_sheet=True)]), "")


@settings(max_examples=400)
@given(st.lists(st.lists(st.sampled_from(WORDS + NUMBERS * 2), max_size=5), max_size=7))
def test_each_number_is_a_fact_or_a_heading_or_is_listed_as_left_out(rows):
    facts = sheet_facts(rows)
    cells = {fact.origin.cell for fact in facts}
    places = {part.place for table in facts.tables for part in table.left_out}
    for row, texts in enumerate(rows):
        for column in (at for at, text in enumerate(texts) if text in NUMBERS):
            letters = column_letters(column)
            is_heading = any(
                row in table.header_rows or (row in table.body_rows and column in table.stub_columns)
                for table in facts.tables
            )
            numbers_a_line = re.fullmatch(r"[\d.]+ [A-Z£a-z].*", " ".join(filter(None, texts))) and not any(
                texts[:column]
            )
            is_listed = places & {f"cell {letters}{row + 1}", f"row {row + 1}", f"column {letters}"}
            assert f"{letters}{row + 1}" in cells or is_heading or is_listed or numbers_a_line
    assert FactSet.from_dict(facts.to_dict()) == facts


def save(rows, path):
    if path.suffix == ".csv":
        with path.open("w", newline="") as stream:
            csv.writer(stream).writerows(rows)
    elif path.suffix == ".xlsx":
        book = pytest.importorskip("openpyxl").Workbook()
        for row in rows:
            book.active.append(row)
        book.save(path)
    elif path.suffix == ".docx":
        document = pytest.importorskip("docx").Document()
        table = document.add_table(0, len(rows[0]))
        for row in rows:
            for cell, text in zip(table.add_row().cells, row, strict=True):
                cell.text = str(text)
        document.save(path)
    elif path.suffix == ".html":
        path.write_text("<table>" + "".join("<tr>" + "".join(f"<td>{each}" for each in row) for row in rows))
    else:
        lines = ["|" + "|".join(map(str, row)) + "|" for row in rows]
        path.write_text("\n".join([lines[0], "|---" * len(rows[0]) + "|", *lines[1:]]))
    return FactSet.load(path)


@settings(max_examples=25, deadline=None)
@given(
    values=st.lists(st.integers(101, 99_999), min_size=9, max_size=9, unique=True),
    suffix=st.sampled_from([".csv", ".xlsx", ".docx", ".html", ".md"]),
    is_transposed=st.booleans(),
    named=st.integers(0, 8),
    written=st.integers(0, 8),
)
def test_turning_a_table_or_saving_it_in_another_format_changes_no_verdict(
    tmp_path_factory, values, suffix, is_transposed, named, written
):
    rows = [["", *MEASURES], *([site, *values[3 * at : 3 * at + 3]] for at, site in enumerate(SITES))]
    turned = [list(row) for row in zip(*rows, strict=True)] if is_transposed else rows
    facts = save(turned, tmp_path_factory.mktemp("tables") / f"table{suffix}")
    for value, is_right in ((values[named], True), (values[written], written == named)):
        text = f"{MEASURES[named % 3]} in {SITES[named // 3]} came to {value:,}."
        assert evaluate(text, facts).passed == is_right


@settings(max_examples=60)
@given(
    st.lists(
        st.tuples(
            st.sampled_from(["7", "8", "09"]),
            st.sampled_from(["2026-03-04", "2026-05-21"]),
            st.sampled_from(["Hull", "York", "100%", "n/a", "Total", ""]),
            st.sampled_from(["5", "0", "-2.5", "2010", "1,204", "$3", "n/a", ""]),
            st.sampled_from(["6", "150", "4%"]),
        ),
        min_size=2,
        max_size=12,
    )
)
def test_the_short_cut_for_long_tables_gives_the_same_facts(rows):
    rows = [("id", "date", "site", "sales", "margin"), *rows]
    assert read_with_short_cut(rows, 1) == read_with_short_cut(rows, bulk.LEAST_ROWS)


def test_the_short_cut_lets_a_figures_size_decide_its_unit():
    outcomes = ["41.5", "38.2", "4150", "3820", "12", "950.5"]
    rows = [("Results (percent)",), ("site", "outcome")]
    rows += [(f"Site {letter}", outcome) for letter, outcome in zip("ABCDEF", outcomes, strict=True)]
    facts = read_with_short_cut(rows, 1)
    assert [fact.get("unit") for fact in facts] == ["%", "%", None, None, "%", None]
    assert facts == read_with_short_cut(rows, bulk.LEAST_ROWS)


def read_with_short_cut(rows, least_rows):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(interpreting, "LEAST_ROWS", least_rows)
        return [fact.to_dict() for fact in sheet_facts(rows)]


@pytest.mark.parametrize(
    "tables", [{"rows": []}, [[["a", 1]]], [{"rows": ["a,1"]}], [{"rows": [], "title": 4}]]
)
def test_tables_of_another_shape_are_refused(tables):
    with pytest.raises(InputError, match="must be"):
        table_facts(tables)
