"""CSV and TSV files."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from io import StringIO
from itertools import groupby, islice

from numguard_spacy.errors import InputError
from numguard_spacy.facts.fact import Fact
from numguard_spacy.facts.factset import MAX_FACTS, TOO_MANY
from numguard_spacy.facts.tables.cells import typed
from numguard_spacy.facts.tables.grid import MAX_COLUMNS, TOO_WIDE, Row, find_tables, row_of
from numguard_spacy.facts.tables.naming import table_facts

_SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas"}  # a tie goes to the earlier
_DECLARED = re.compile(r'"?sep=([\t;|,])"?[\t;|,]*(?=[\r\n])', re.IGNORECASE)
_SAMPLE = 100_000  # characters that decide the separator
_REPEATED_CELLS = 4096  # names, periods and units come back row after row
_AS_TEXT = re.compile(r'="([^"]*)"|\'(?=[-+\d])(.*)')  # the two ways to stop a spreadsheet changing a cell


def delimited_facts(text: str, notes: list[str]) -> list[Fact]:
    if declared := _DECLARED.match(text):
        separator, text = declared[1], text[declared.end() :]
    else:
        separator = max(_SEPARATORS, key=lambda separator: _longest_run(text[:_SAMPLE], separator))
    notes.append(f"Separated by {_SEPARATORS[separator]}")
    rows = list(islice(_rows(text, separator), MAX_FACTS + 1))
    if len(rows) > MAX_FACTS:
        raise InputError(TOO_MANY)
    # Spreadsheets separate by commas only where the decimal mark is a point.
    return table_facts(find_tables(rows), "." if separator == "," else None, notes)


def _longest_run(sample: str, separator: str) -> int:
    """The most rows in a row that a separator splits. csv.Sniffer is misled by titles and decimal commas."""
    widths = []
    with suppress(csv.Error):
        for cells in csv.reader(StringIO(sample, newline=""), delimiter=separator, skipinitialspace=True):
            widths += [len(cells)] if "".join(cells).strip() else []
    return max((len(list(run)) for splits, run in groupby(widths, key=lambda n: n > 1) if splits), default=0)


def _rows(text: str, separator: str) -> Iterator[Row]:
    text = re.sub(rf'" ++(?=[{separator}\r\n]|\Z)', '"', text)  # padding, which strict reading refuses
    reader = csv.reader(StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True)
    number, cell = 0, lru_cache(_REPEATED_CELLS)(_cell)
    try:
        for number, cells in enumerate(reader, 1):
            if row := row_of(number, list(map(cell, cells))):
                if len(row.cells) > MAX_COLUMNS:
                    raise InputError(f"row {number}: {TOO_WIDE}")
                yield row
    except csv.Error as error:
        cause = "a quotation mark is not closed or is out of place"
        if "limit" in str(error):
            cause = f"a cell is over the limit of {csv.field_size_limit():,} characters, or {cause}"
        raise InputError(f"row {number + 1}: {cause}") from error


def _cell(text: str) -> str | None:
    text = text.strip()
    if text.startswith(("=", "'")) and (quoted := _AS_TEXT.fullmatch(text)):
        text = (quoted[1] or quoted[2] or "").strip()
    return None if text.startswith("```") else typed(text)  # a chat window puts a fence around a table
