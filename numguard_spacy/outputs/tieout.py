"""The tie-out log: a workbook with a row for every figure, and where it comes from."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from numguard_spacy.batch import Result
from numguard_spacy.errors import InputError
from numguard_spacy.facts import FactSet
from numguard_spacy.facts.origin import Origin
from numguard_spacy.files import write_bytes
from numguard_spacy.outputs.locator import Locator
from numguard_spacy.outputs.marks import KINDS, Citation, Mark, expected, kind_of, marks_of
from numguard_spacy.outputs.spreadsheet import MAX_ROWS, workbook
from numguard_spacy.outputs.wording import MOST_FACTS, meaning, value_of
from numguard_spacy.report import Finding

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
    sheets = {"Figures": figures} | ({"Other findings": others} if others else {})
    colours = {("Status", status): colour for status, colour in _FILLS.items()}
    write_bytes(path, workbook(sheets, _WIDTHS, colours))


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
