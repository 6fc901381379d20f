"""Workbooks: XLSX, XLS and ODS, told apart by their contents. Each visible sheet is one grid."""

import re
import warnings
from collections.abc import Iterator
from contextlib import closing
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from numguard_spacy.document import Cell, Document
from numguard_spacy.errors import needs_extra
from numguard_spacy.files import open_archive
from numguard_spacy.readers import ods, sheets, xls

# openpyxl's streaming mode tells neither which cells have formulas nor which are merged.
_FORMULA = re.compile(
    rb'<(?:\w{1,9}:)?c\b[^<>]{0,80}? r="([A-Z]{1,3}\d{1,7})"[^<>]*+>\s*+<(?:\w{1,9}:)?f[ >/]'
)
_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3}[1-9]\d{0,6}:[A-Z]{1,3}[1-9]\d{0,6})"')
_UNCALCULATED = re.compile(rb'fullCalcOnLoad="(?:1|true)"')
_RETURN = "_x000D_"  # how Excel stores a carriage return


def read(data: bytes) -> Document:
    if data.startswith(xls.SIGNATURE):
        return xls.read(data)
    with open_archive(data, "spreadsheet") as archive:
        return ods.read_archive(archive) if ods.CONTENT in archive.namelist() else _read_xlsx(data, archive)


def _read_xlsx(data: bytes, archive: ZipFile) -> Document:
    with needs_extra("xlsx", "Reading Excel files"):
        from openpyxl import load_workbook

    document = Document()
    settings = b"".join(archive.read(name) for name in archive.namelist() if name.endswith("workbook.xml"))
    strings = (archive.read(name) for name in archive.namelist() if name.endswith("sharedStrings.xml"))
    has_marks = any(b"superscript" in part for part in strings)  # reading formatted text is slow
    with (
        warnings.catch_warnings(action="ignore"),  # of styles and extensions that it would not keep
        closing(
            load_workbook(
                BytesIO(data), read_only=True, data_only=True, keep_links=False, rich_text=has_marks
            )
        ) as book,
    ):
        worksheets: list[Any] = book.worksheets
        for sheet in worksheets:
            if sheet.sheet_state != "visible":
                document.skipped.append(sheets.hidden(sheet.title))
                continue
            xml = archive.read(sheet._worksheet_path)
            formulas = {address.decode() for address in _FORMULA.findall(xml)}
            unset: list[str] = []
            rows = _rows(sheet, formulas, bool(_UNCALCULATED.search(settings)), unset)
            sheets.add_sheet(document, sheet.title, rows, map(_merge, _MERGED.findall(xml)))
            if unset:
                document.skipped.append(sheets.uncalculated(sheet.title, unset))
    return document


def _merge(addresses: bytes) -> sheets.Merge:
    from openpyxl.worksheet.cell_range import CellRange

    area = CellRange(addresses.decode())
    return sheets.Merge(area.min_row - 1, area.min_col - 1, area.size["rows"], area.size["columns"])


def _rows(sheet: Any, formulas: set[str], is_uncalculated: bool, unset: list[str]) -> Iterator[sheets.Row]:
    """A sheet's rows. The addresses of formulas with no saved value are added to `unset`."""
    from openpyxl.cell.read_only import EMPTY_CELL

    styles: dict[int, sheets.Style] = {}

    def convert(cell: Any) -> Cell | str:
        # Programs that cannot calculate save no value or a zero, and ask Excel to calculate on opening.
        is_unset = cell.data_type == "n" and (cell.value is None or (is_uncalculated and cell.value == 0))
        if is_unset and formulas and cell.coordinate in formulas:
            unset.append(cell.coordinate)
            return sheets.UNCALCULATED
        if cell._style_id not in styles:
            styles[cell._style_id] = _style(cell)
        stored, style = cell.value, styles[cell._style_id]
        if isinstance(stored, list):  # of strings with a font of their own, or with the cell's
            raised = [style.is_raised if isinstance(part, str) else _is_raised(part.font) for part in stored]
            stored = sheets.marked(zip(map(str, stored), raised, strict=True))
            style = style._replace(is_raised=False)
        return sheets.stored_cell(stored.replace(_RETURN, "") if isinstance(stored, str) else stored, style)

    sheet.reset_dimensions()  # the stated ones are often wrong
    for row in sheet.iter_rows():
        yield ["" if cell is EMPTY_CELL else convert(cell) for cell in row]


def _is_raised(font: Any) -> bool:
    return bool(font.vertAlign == "superscript")


def _style(cell: Any) -> sheets.Style:
    try:
        indent = 0 if cell.alignment.horizontal == "right" else cell.alignment.indent
        return sheets.Style(cell.number_format, indent, bool(cell.font.b), _is_raised(cell.font))
    except IndexError:  # a program wrote no such style, and Excel shows the cell plain
        return sheets.PLAIN
