"""CSV and TSV files, as one sheet whose rows have the numbers that a spreadsheet would show."""

import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from io import StringIO
from itertools import groupby

from numguard_spacy.document import Cell, Document, Grid
from numguard_spacy.errors import InputError
from numguard_spacy.files import decode
from numguard_spacy.readers.sheets import bounded, text_cell

_SEPARATORS = "\t;|,"  # a tie goes to the earlier
_DECLARED = re.compile(r'"?sep=([^\r\n"])"?[\t;|,]*(?=[\r\n])', re.IGNORECASE)
_COMMENTS = re.compile(r"(?:(?:#[^\r\n]*+)?(?:\r\n?|\n))*+")
_SAMPLE = 100_000  # characters that decide the separator
_REPEATED_CELLS = 65_536  # names, periods and units come back row after row, and then share one string
_AS_TEXT = re.compile(r'="([^"]*)"|\'(?=[-+\d])(.*)')  # the two ways to stop a spreadsheet changing a cell


def read(data: bytes) -> Document:
    text, separator = decode(data), None
    if declared := _DECLARED.match(text):
        separator, text = declared[1], text[declared.end() :]
    preamble = next(_COMMENTS.finditer(text))[0]
    sample = text[len(preamble) : len(preamble) + _SAMPLE]
    separator = separator or max(_SEPARATORS, key=lambda separator: _longest_run(sample, separator))
    width = max(_widths(sample, separator)[:1], default=0)
    quoted = "".join(_comment_as_cell(line, separator, width) for line in StringIO(preamble, newline=""))
    rows = bounded(_rows(quoted + text[len(preamble) :], separator))
    # Spreadsheets separate by commas only where the decimal mark is a point.
    return Document([Grid(rows, is_sheet=True, decimal_mark="." if separator == "," else None)])


def _widths(sample: str, separator: str) -> list[int]:
    widths = []
    with suppress(csv.Error):
        for cells in csv.reader(StringIO(sample, newline=""), delimiter=separator, skipinitialspace=True):
            widths += [len(cells)] if "".join(cells).strip() else []
    return widths


def _longest_run(sample: str, separator: str) -> int:
    """The most rows in a row that a separator splits. csv.Sniffer is misled by titles and decimal commas."""
    runs = groupby(_widths(sample, separator), key=lambda width: width > 1)
    return max((len(list(run)) for splits, run in runs if splits), default=0)


def _comment_as_cell(line: str, separator: str, width: int) -> str:
    """A line that opens with "#" as one quoted cell, unless it has the table's columns and so heads them."""
    if not line.strip() or _widths(line, separator) == [width]:
        return line
    return '"{}"\n'.format(line.strip(f"#{separator} \r\n").replace('"', '""'))


def _rows(text: str, separator: str) -> Iterator[Sequence[Cell | str]]:
    if separator != " " and ('" ' in text or ' "' in text):  # padding, which strict reading refuses
        edge = rf"{re.escape(separator)}\r\n"
        text = re.sub(rf'" ++(?![^{edge}])|(?<![^{edge}]) ++"', '"', text)
    lines = (line[0] for line in re.finditer(r"[^\r\n]*+(?:\r\n?|\n)|[^\r\n]++", text))
    number, cell = 0, lru_cache(_REPEATED_CELLS)(_cell)
    try:
        for cells in csv.reader(lines, delimiter=separator, strict=True):
            number += 1
            yield tuple(map(cell, cells))
    except csv.Error as error:
        cause = "a quotation mark is not closed or is out of place"
        if "limit" in str(error):
            cause = f"a cell is over the limit of {csv.field_size_limit():,} characters, or {cause}"
        raise InputError(f"row {number + 1}: {cause}") from error


def _cell(written: str) -> Cell | str:
    text = written.strip()
    if text.startswith(("=", "'", "```")):
        if quoted := _AS_TEXT.fullmatch(text):
            return (quoted[1] or quoted[2] or "").strip()
        return "" if text[0] == "`" else text  # a chat window puts a fence around a table
    return text if text is written else text_cell(written)
