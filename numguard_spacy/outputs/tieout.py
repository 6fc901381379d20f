"""The tie-out log: a workbook with a row for every figure, and where it comes from."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Any

from numguard_spacy.batch import Result
from numguard_spacy.errors import InputError, needs_extra
from numguard_spacy.facts import FactSet
from numguard_spacy.facts.origin import Origin
from numguard_spacy.files import write_bytes
from numguard_spacy.outputs.escaping import xml_safe
from numguard_spacy.outputs.locator import Locator
from numguard_spacy.outputs.marks import KINDS, Citation, Mark, expected, kind_of, marks_of
from numguard_spacy.outputs.wording import MOST_FACTS, meaning, value_of
from numguard_spacy.report import Finding

with needs_extra("xlsx", "--xlsx"):
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Alignment, Font, NamedStyle, PatternFill
    from openpyxl.utils import get_column_letter

MAX_ROWS = 1_048_575  # Excel's limit, less the heading

_WIDTHS = {
    "Draft": 20,
    "Place": 16,
    "Section": 24,
    "Sentence": 60,
    "Figure": 14,
    "Status": 15,
    "Fact": 36,
    "Fact's value": 18,
    "Source file": 20,
    "Table": 20,
    "Cell": 10,
    "Formula": 30,
    "Finding": 50,
    "Suggestion": 14,
    "Decision": 11,
    "Reason": 30,
    "By": 14,
    "At": 21,
    "Finding id": 19,
}
_FILLS = {"Contradicted": "FDE4E4", "Unverified": "FFF3C9", "Supported": "E6F4EA", "Derived": "E5EEFC"}

Row = dict[str, str]


def write_log(path: Path, results: Iterable[Result]) -> None:
    """Write the sheet "Figures", and "Other findings" for those that are on no figure."""
    figures: list[Row] = []
    others: list[Row] = []
    for result in results:
        locator = Locator(result.draft)
        for mark in marks_of(result.report):
            for is_figure, row in _rows(result, locator, mark):
                (figures if is_figure else others).append({"Draft": result.draft.id, **row})
    if max(len(figures), len(others)) > MAX_ROWS:
        raise InputError(f"{path}: a sheet holds at most {MAX_ROWS:,} rows. Check fewer drafts at once.")
    book = _workbook()
    _add_sheet(book, "Figures", figures)
    if others:
        _add_sheet(book, "Other findings", others)
    book.save(data := BytesIO())
    write_bytes(path, data.getvalue())


def _rows(result: Result, locator: Locator, mark: Mark) -> Iterator[tuple[bool, Row]]:
    shown: set[int] = set()
    for number in mark.numbers:
        findings = mark.on(number)
        shown.update(map(id, findings))
        kind = Mark("", numbers=[number], findings=findings).kind
        row = _place(locator, number.start, number.end) | _source(mark.basis(number), result.facts)
        yield True, row | _findings(findings) | {"Status": KINDS[kind][1]}
    for finding in mark.findings:
        if id(finding) not in shown:
            row = _place(locator, finding.start or 0, finding.end or 0) if mark.end else {}
            row |= _source(expected(finding), result.facts) if finding.outcome == "contradicted" else {}
            yield False, row | _findings([finding]) | {"Status": KINDS[kind_of(finding)][1]}


def _place(locator: Locator, start: int, end: int) -> Row:
    return {
        "Place": locator.place(start),
        "Section": locator.section(start),
        "Sentence": locator.sentence(start, end),
        "Figure": locator.words(start, end),
    }


def _source(basis: Citation, facts: FactSet) -> Row:
    """A line for each fact. A file or a table that all of them share is named once."""
    lines = []
    for name in basis.names[:MOST_FACTS]:
        if fact := facts.get(name):
            origin = fact.origin or Origin(", ".join(fact.source_ids))
            lines.append((meaning(fact), value_of(fact), origin.file, origin.table, origin.cell))
        else:
            lines.append((basis.quote or "", "", name, "", ""))
    row = {"Formula": basis.formula or ""}
    for column, heading in enumerate(["Fact", "Fact's value", "Source file", "Table", "Cell"]):
        texts = [line[column] for line in lines]
        row[heading] = (
            texts[0] if heading in ("Source file", "Table") and len(set(texts)) == 1 else "\n".join(texts)
        )
    if len(basis.names) > MOST_FACTS:
        row["Fact"] += f"\nand {len(basis.names) - MOST_FACTS:,} more"
    return row


def _findings(findings: Sequence[Finding]) -> Row:
    columns = {
        "Finding": [finding.message for finding in findings],
        "Suggestion": [finding.suggestion or "" for finding in findings],
        "Finding id": [finding.id for finding in findings],
    }
    for key in ("decision", "reason", "by", "at"):
        columns[key.title()] = [(finding.decision or {}).get(key, "") for finding in findings]
    return {heading: "\n".join(texts).rstrip() for heading, texts in columns.items()}


def _workbook() -> Workbook:
    book = Workbook(write_only=True)
    # The format "@" keeps a cell text when someone edits it, too.
    common: dict[str, Any] = {"alignment": Alignment(vertical="top", wrap_text=True), "number_format": "@"}
    fills = {"Log": None, "Log heading": "D9DDE4", **_FILLS}
    for name, colour in fills.items():
        font = Font(name="Calibri", size=11, bold=name == "Log heading")
        book.add_named_style(
            NamedStyle(name, font, PatternFill("solid", colour) if colour else None, **common)
        )
    return book


def _add_sheet(book: Workbook, title: str, rows: Sequence[Row]) -> None:
    sheet = book.create_sheet(title)
    for column, width in enumerate(_WIDTHS.values(), 1):
        sheet.column_dimensions[get_column_letter(column)].width = width
    sheet.freeze_panes = "A2"
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(_WIDTHS))}{len(rows) + 1}"

    @cache  # a row is written out as it is added, so the next can use the same cells
    def blank(heading: str, style: str) -> Any:
        made = WriteOnlyCell(sheet)
        made.style = style
        return made

    def cell(heading: str, text: str | None, style: str) -> Any:
        if not text:
            return None
        made = blank(heading, style)
        made.value = xml_safe(text)
        made.data_type = "s"  # else a text that starts with "=" would be a formula
        return made

    sheet.append([cell(heading, heading, "Log heading") for heading in _WIDTHS])
    for row in rows:
        styles = {"Status": row["Status"]} if row["Status"] in _FILLS else {}
        sheet.append([cell(heading, row.get(heading), styles.get(heading, "Log")) for heading in _WIDTHS])
