"""CSV and TSV files, as one sheet whose rows have the numbers that a spreadsheet would show."""

import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from io import BytesIO, StringIO, TextIOWrapper
from itertools import groupby, islice

from numguard_spacy.document import Cell, Document, Grid
from numguard_spacy.errors import InputError
from numguard_spacy.files import decode
from numguard_spacy.readers.sheets import bounded, text_cell
from numguard_spacy.tables.cells import BATCH

_SEPARATORS = "\t;|,"  # a tie goes to the earlier
_DECLARED = re.compile(r'"?sep=([^\r\n"])"?[\t;|,]*(?=[\r\n])', re.IGNORECASE)
_COMMENTS = re.compile(r"(?:(?:#[^\r\n]*+)?(?:\r\n?|\n))*+")
_LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n)|[^\r\n]++")
_REMARK = re.compile(r'"(?!.*"[,;\t|]\d).*"[\r\n]*')  # one quoted line, with quotations of its own
_SAMPLE = 100_000  # characters that decide the separator
_REPEATED_CELLS = 131_072
_LONGEST_CODE = 5  # digits
_AS_TEXT = re.compile(r'="([^"]*)"|\'(?=[-+\d])(.*)')  # the two ways to stop a spreadsheet changing a cell


def read(data: bytes) -> Document:
    text, separator = decode(data), None
    if declared := _DECLARED.match(text):
        separator, text = declared[1], text[declared.end() :]
    preamble = next(_COMMENTS.finditer(text))[0]
    sample = text[len(preamble) : len(preamble) + _SAMPLE]
    separator = separator or max(_SEPARATORS, key=lambda separator: _longest_run(sample, separator))
    width = max(_widths(sample, separator)[:1], default=0)
    comments = _LINE.findall(preamble)
    if comments and _widths(comments[-1], separator) == [width]:  # "# of orders", or a header as a comment
        comments.pop()
    quoted = "".join(_as_cell(comment, separator) for comment in comments)
    rows = bounded(_Cells().of(_rows(quoted + text[sum(map(len, comments)) :], separator)))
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


def _as_cell(comment: str, separator: str) -> str:
    return '"{}"\n'.format(comment.strip(f"#{separator} \r\n").replace('"', '""'))


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    if separator != " " and ('" ' in text or ' "' in text):  # padding, which strict reading refuses
        edge = rf"{re.escape(separator)}\r\n"
        text = re.sub(rf'" ++(?![^{edge}])|(?<![^{edge}]) ++"', '"', text)
    stream = TextIOWrapper(BytesIO(text.encode()), "utf-8", newline="")  # StringIO takes four times the room
    lines: list[str] = []  # once there is a fault
    reader = csv.reader(stream, delimiter=separator, strict=True)
    number, done = 0, 0  # rows and lines
    cells: list[str] = []
    while True:
        try:
            for cells in reader:
                number, done = number + 1, reader.line_num
                yield cells
            return
        except csv.Error as error:
            lines = lines or _LINE.findall(text)
            last = lines[reader.line_num - 1]
            # A stray quotation mark does no harm if it swallows no line and moves no cell.
            is_stray = "expected after" in str(error) and reader.line_num == done + 1
            is_remark = is_stray and _REMARK.fullmatch(last) and f'"{separator}"' not in last
            if not (is_remark or (is_stray and _widths(last, separator) == [len(cells)])):
                cause = "a quotation mark is not closed or is out of place"
                if "limit" in str(error):
                    cause = f"a cell is over the limit of {csv.field_size_limit():,} characters, or {cause}"
                raise InputError(f"row {number + 1}: {cause}") from error
            number, done = number + 1, done + 1
            yield [last.strip()[1:-1]] if is_remark else next(csv.reader([last], delimiter=separator))


class _Cells(dict[str, Cell | str]):
    """Recent cells. Names, periods and units come back row after row, and then share one string."""

    def of(self, rows: Iterator[list[str]]) -> Iterator[Sequence[Cell | str]]:
        while batch := list(islice(rows, BATCH)):
            if batch[0] and len(set(map(len, batch))) == 1:
                yield from zip(*map(self._line, zip(*batch, strict=True)), strict=True)
            else:
                yield from map(self._line, batch)

    def _line(self, cells: Sequence[str]) -> Sequence[Cell | str]:
        are_ids = "".join(cells).isdecimal() and min(map(len, cells)) >= _LONGEST_CODE
        return tuple(cells if are_ids else map(self.__getitem__, cells))  # ids would crowd out the rest

    def __missing__(self, written: str) -> Cell | str:
        if len(self) > _REPEATED_CELLS:
            self.clear()
        cell = self[written] = _cell(written)
        return cell


def _cell(written: str) -> Cell | str:
    text = written.strip()
    if text.startswith(("=", "'", "```")):
        if quoted := _AS_TEXT.fullmatch(text):
            return (quoted[1] or quoted[2] or "").strip()
        return "" if text[0] == "`" else text  # a chat window puts a fence around a table
    return text if text is written else text_cell(written)
