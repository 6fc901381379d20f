"""Workbooks of Excel 97-2003."""

from collections.abc import Iterator
from io import StringIO
from itertools import pairwise
from typing import Any

from numguard_spacy.document import Cell, Document
from numguard_spacy.errors import InputError, needs_extra
from numguard_spacy.readers import sheets

SIGNATURE = b"\xd0\xcf\x11\xe0"  # of a compound file, which an XLSX file with a password is too

_RIGHT_ALIGNED = 3
_SUPERSCRIPT = 1
_NORMAL_WEIGHT = 400


def read(data: bytes) -> Document:
    with needs_extra("xlsx", "Reading Excel files"):
        import xlrd

    try:
        book = xlrd.open_workbook(
            file_contents=data, formatting_info=True, ragged_rows=True, logfile=StringIO()
        )
    except Exception as error:  # its errors share no narrower class
        raise InputError(
            "this is not a readable spreadsheet file. It is damaged, has a password or is in another format."
        ) from error
    document = Document()
    for sheet in book.sheets():
        if sheet.visibility:
            document.skipped.append(sheets.hidden(sheet.name))
            continue
        merges = [
            sheets.Merge(top, left, bottom - top, right - left)
            for top, bottom, left, right in sheet.merged_cells
        ]
        sheets.add_sheet(document, sheet.name, _rows(book, sheet), merges)
    return document


def _rows(book: Any, sheet: Any) -> Iterator[sheets.Row]:
    import xlrd

    styles = {index: _style(book, style) for index, style in enumerate(book.xf_list)}

    raised = {index for index, font in enumerate(book.font_list) if font.escapement == _SUPERSCRIPT}

    def convert(cell: Any, row: int, column: int) -> Cell | str:
        stored, style = cell.value, styles.get(cell.xf_index, sheets.PLAIN)
        if isinstance(stored, str) and (fonts := sheet.rich_text_runlist_map.get((row, column))):
            starts = [
                (0, style.is_raised),
                *((start, font in raised) for start, font in fonts),
                (len(stored), False),
            ]
            parts = [(stored[start:end], is_raised) for (start, is_raised), (end, _) in pairwise(starts)]
            stored, style = sheets.marked(parts), style._replace(is_raised=False)
        elif cell.ctype == xlrd.XL_CELL_ERROR:
            stored = xlrd.error_text_from_code.get(stored, "#VALUE!")
        elif cell.ctype == xlrd.XL_CELL_BOOLEAN:
            stored = bool(stored)
        elif cell.ctype == xlrd.XL_CELL_DATE:
            try:
                moment = xlrd.xldate_as_datetime(stored, book.datemode)
                stored = moment if stored >= 1 else moment.time()
            except (OverflowError, ValueError):
                stored = "#VALUE!"
        return sheets.stored_cell(stored, style)

    for row, cells in enumerate(sheet.get_rows()):
        yield [convert(cell, row, column) for column, cell in enumerate(cells)]


def _style(book: Any, style: Any) -> sheets.Style:
    number_format = getattr(book.format_map.get(style.format_key), "format_str", None)
    indent = 0 if style.alignment.hor_align == _RIGHT_ALIGNED else style.alignment.indent_level
    for font in book.font_list[style.font_index : style.font_index + 1]:
        return sheets.Style(
            number_format, indent, font.weight > _NORMAL_WEIGHT, font.escapement == _SUPERSCRIPT
        )
    return sheets.Style(number_format, indent)
