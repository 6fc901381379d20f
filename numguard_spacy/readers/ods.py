"""OpenDocument spreadsheets."""

import re
from collections.abc import Iterator
from datetime import date
from itertools import repeat
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from numguard_spacy.document import Cell, Document
from numguard_spacy.errors import InputError
from numguard_spacy.readers import sheets

CONTENT = "content.xml"

_OFFICE, _TABLE, _TEXT, _STYLE, _NUMBER, _FO = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "table", "text", "style", "datastyle", "xsl-fo-compatible")
)
_CELLS = (f"{_TABLE}table-cell", f"{_TABLE}covered-table-cell")
_DATE_CODES = {f"{_NUMBER}year": "yyyy", f"{_NUMBER}month": "mm", f"{_NUMBER}day": "dd"}
_LENGTH = re.compile(r"([\d.]+)(cm|mm|in|pt)")
_RAISED = re.compile(r"super|[1-9]")
_STEPS = {"cm": 2.835, "mm": 0.2835, "in": 7.2, "pt": 0.1}  # of indent, each of ten points
_MAX_REPEATS = 100  # of a space or a digit

Events = Iterator[tuple[str, Element]]


def read_archive(archive: ZipFile) -> Document:
    reader = _Reader()
    for part in ("styles.xml", CONTENT):
        if part in archive.namelist():
            with archive.open(part) as stream:
                reader.read(iterparse(stream, ("start", "end")))
    return reader.document


class _Reader:
    """Reads styles, and then the sheets that use them, a row at a time."""

    def __init__(self) -> None:
        self.document = Document()
        self._formats: dict[str | None, str] = {}
        self._styles: dict[str | None, sheets.Style] = {}
        self._hidden: set[str | None] = set()  # the styles of hidden sheets
        self._unset: list[str] = []  # where the sheet has formulas with no saved value
        self._raised: set[str | None] = set()  # those of superscripts

    def read(self, events: Events) -> None:
        for event, element in events:
            if event == "start":
                if element.tag in (f"{_OFFICE}text", f"{_OFFICE}presentation"):
                    raise InputError("this OpenDocument file is not a spreadsheet")
                if element.tag == f"{_TABLE}table":
                    self._sheet(element, events)
            elif element.tag == f"{_STYLE}style":
                self._style(element)
            elif element.tag.startswith(_NUMBER) and element.tag.endswith("-style"):
                cases = [case.get(f"{_STYLE}apply-style-name") for case in element.iter(f"{_STYLE}map")]
                sections = [self._formats.get(case, "General").partition(";")[0] for case in cases]
                self._formats[element.get(f"{_STYLE}name")] = ";".join([*sections, _number_format(element)])

    def _style(self, element: Element) -> None:
        name, own = (
            element.get(f"{_STYLE}name"),
            {key: value for part in element for key, value in part.items()},
        )
        style = self._styles.get(element.get(f"{_STYLE}parent-style-name"), sheets.PLAIN)
        if number_format := self._formats.get(element.get(f"{_STYLE}data-style-name")):
            style = style._replace(number_format=number_format)
        if margin := _LENGTH.fullmatch(own.get(f"{_FO}margin-left", "")):
            indent = 0 if own.get(f"{_FO}text-align") == "end" else float(margin[1]) * _STEPS[margin[2]]
            style = style._replace(indent=round(indent, 1))
        if weight := own.get(f"{_FO}font-weight"):
            style = style._replace(is_bold=weight in ("bold", "700"))
        if _RAISED.match(own.get(f"{_STYLE}text-position", "")):
            self._raised.add(name)
        if own.get(f"{_TABLE}display") == "false":
            self._hidden.add(name)
        self._styles[name] = style

    def _sheet(self, table: Element, events: Events) -> None:
        name = table.get(f"{_TABLE}name", "")
        if table.get(f"{_TABLE}style-name") in self._hidden:
            self.document.skipped.append(sheets.hidden(name))
            return
        merges: list[sheets.Merge] = []
        sheets.add_sheet(self.document, name, self._rows(table, events, merges), merges)
        if self._unset:
            self.document.skipped.append(sheets.uncalculated(name, self._unset))
            self._unset = []

    def _rows(self, table: Element, events: Events, merges: list[sheets.Merge]) -> Iterator[sheets.Row]:
        defaults: list[str | None] = []  # each column's style
        count = empty = 0  # empty rows wait for a filled one, since a million of them close many a sheet
        for event, element in events:
            if element is table:
                return
            if event == "end" and element.tag == f"{_TABLE}table-column":
                repeats = min(_count(element, "columns-repeated"), sheets.MAX_COLUMNS - len(defaults))
                defaults += [element.get(f"{_TABLE}default-cell-style-name")] * repeats
            elif event == "end" and element.tag == f"{_TABLE}table-row":
                row, repeats = self._row(element, defaults, count, merges), _count(element, "rows-repeated")
                if row:
                    yield from repeat((), empty)
                    yield from (list(row) for _ in range(repeats))
                count, empty = count + repeats, 0 if row else empty + repeats
                element.clear()

    def _row(
        self, element: Element, defaults: list[str | None], index: int, merges: list[sheets.Merge]
    ) -> list[Cell | str]:
        row: list[Cell | str] = []
        column = 0
        for part in (part for part in element if part.tag in _CELLS):
            style = part.get(f"{_TABLE}style-name") or (defaults[column] if column < len(defaults) else None)
            repeats = _count(part, "columns-repeated")
            if (
                f"{_TABLE}formula" in part.attrib
                and not len(part)
                and f"{_OFFICE}value-type" not in part.attrib
            ):
                self._unset.append(f"R{index + 1}C{column + 1}")
            if cell := _cell(part, self._styles.get(style, sheets.PLAIN), self._raised):
                if column + repeats > sheets.MAX_COLUMNS:
                    raise InputError(f"row {index + 1}: {sheets.TOO_WIDE}")
                row += [""] * (column - len(row)) + [cell] * repeats
                size = _count(part, "rows-spanned"), _count(part, "columns-spanned")
                if size != (1, 1):
                    merges += [sheets.Merge(index, column, *size)]
            column += repeats
        return row


def _count(element: Element, name: str) -> int:
    return max(1, int(element.get(f"{_TABLE}number-{name}", 1)))


def _cell(element: Element, style: sheets.Style, raised: set[str | None]) -> Cell | str:
    kind = element.get(f"{_OFFICE}value-type")
    text = "\n".join(sheets.marked(_parts(part, raised)) for part in element if part.tag == f"{_TEXT}p")
    if kind in ("float", "percentage", "currency") and not text.startswith(("#", "Err:")):
        if kind == "percentage" and "%" not in (style.number_format or ""):
            style = style._replace(number_format="General%")
        elif kind == "currency" and not style.number_format:
            style = style._replace(number_format=f"General [${element.get(f'{_OFFICE}currency', '')}]")
        return sheets.stored_cell(float(element.attrib[f"{_OFFICE}value"]), style)
    if kind == "date" and not element.attrib[f"{_OFFICE}date-value"].startswith("0"):  # else a mistyped year
        return sheets.stored_cell(date.fromisoformat(element.attrib[f"{_OFFICE}date-value"][:10]), style)
    if f"{_TABLE}formula" in element.attrib and not len(element):
        return sheets.UNCALCULATED
    return sheets.text_cell(text, style)


def _parts(element: Element, raised: set[str | None]) -> Iterator[tuple[str, bool]]:
    """The pieces of an element's text, and whether each is raised."""
    is_raised = element.get(f"{_TEXT}style-name") in raised
    if element.tag in (f"{_TEXT}s", f"{_TEXT}tab", f"{_TEXT}line-break"):
        yield " " * min(int(element.get(f"{_TEXT}c", 1)), _MAX_REPEATS), False
    if element.text:
        yield element.text, is_raised
    for part in element:
        yield from _parts(part, raised)
        if part.tail:
            yield part.tail, is_raised


def _number_format(style: Element) -> str:
    """A data style, as Excel would write it."""
    codes = []
    for part in style:
        if part.tag == f"{_NUMBER}number":
            decimals, factor = part.get(f"{_NUMBER}decimal-places"), part.get(f"{_NUMBER}display-factor", "1")
            zeros = "0" * min(int(part.get(f"{_NUMBER}min-integer-digits", 1)), _MAX_REPEATS)
            whole = "#,##0" if part.get(f"{_NUMBER}grouping") == "true" else zeros or "#"
            digits = f"{whole}.{'0' * min(int(decimals or 0), _MAX_REPEATS)}".rstrip(".")
            codes.append(digits + "," * (len(factor) // 3) if decimals or len(zeros) > 1 else "General")
        elif part.tag == f"{_NUMBER}currency-symbol":
            codes.append(f"[${part.text or ''}]")
        elif part.tag == f"{_NUMBER}text" and part.text:
            is_percent = style.tag == f"{_NUMBER}percentage-style" and "%" in part.text
            codes.append(part.text if is_percent else '"{}"'.format(part.text.replace('"', "")))
        elif part.tag in (f"{_NUMBER}scientific-number", f"{_NUMBER}fraction"):
            codes.append("General")
        else:
            codes.append("@" if part.tag == f"{_NUMBER}text-content" else _DATE_CODES.get(part.tag, ""))
    return "".join(codes)
