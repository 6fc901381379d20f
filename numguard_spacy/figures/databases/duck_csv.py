"""A CSV file as a table. Left to guess, DuckDB skips rows, rounds decimals and swaps days with months."""

import csv
import glob
import re
from collections.abc import Iterator
from contextlib import suppress
from io import StringIO
from itertools import product
from pathlib import Path

from duckdb import DuckDBPyConnection, InvalidInputException

from numguard_spacy.errors import InputError, brief, naming
from numguard_spacy.figures.databases.duck_zones import (
    WITH_OFFSET,
    WITHOUT_OFFSET,
    OffsetColumn,
    read_offsets,
)
from numguard_spacy.figures.databases.interface import quoted
from numguard_spacy.files import read_text

_SEPARATORS = "\t;|,"  # a tie goes to the earlier
_LINE_END = re.compile(r"\r\n?")
_EMPTY_ROW = re.compile(rf"^[ {_SEPARATORS}]*+(?:\n|\Z)", re.MULTILINE)
_MAX_TITLE_LINES = 5
_DECIMAL_COMMA = re.compile(r"(?:^|[;\t|])-?\d+,\d+(?=$|[;\t|])", re.MULTILINE)
_THOUSANDS = re.compile(r"[1-9]\d{0,2},\d{3}")
_DATE_WITHOUT_YEAR_FIRST = re.compile(r"\d(?<![\d./-]\d)\d?([./-])\d\d?\1\d\d")
_TOTAL_ROW = re.compile(r"\W*(?:grand )?totals?\W", re.IGNORECASE)
_DIALECT = """
    $path, delim = $separator, decimal_separator = $mark, header = true, skip = 0,
    quote = '"', escape = '"', comment = '', hive_partitioning = false
"""
# Types come from every row: after a sample of whole numbers, a later 12.5 would be rounded.
_OPTIONS = f"""
    {_DIALECT}, sample_size = -1,
    auto_type_candidates = ['BIGINT', 'DOUBLE', 'TIME', 'DATE', 'TIMESTAMP', 'VARCHAR']
"""
# A column has the first type whose pattern all its cells fit, and otherwise the one that DuckDB guesses.
# Left to DuckDB, long ids lose digits, "12E3" is 12000, "F" is false, and offsets vary by version.
_OWN_TYPES = {
    "BIGINT": r" *-?(?:0|[1-9]\d{0,17}) *",
    "HUGEINT": r" *-?(?:0|[1-9]\d{0,37}) *",
    "BOOLEAN": r"(?i)true|false",
    "TIMESTAMPTZ": rf" *{WITH_OFFSET} *",
    "": WITHOUT_OFFSET,
    "VARCHAR": rf" *(?:-?\d+(?:E\d+)?|{WITH_OFFSET}|{WITHOUT_OFFSET}) *",
}
_FIRST_ROWS = 100  # enough to rule out most patterns, before the whole file is tried
_TEXT_COLUMNS = """
    SELECT table_name, column_name FROM duckdb_columns()
    WHERE data_type = 'VARCHAR' AND schema_name = 'main' AND NOT internal
"""
_ODD_CELL = r"""
    SELECT bool_or(regexp_matches({column}, '\pN')),
        min({column}) FILTER (try_cast({column} AS DOUBLE) IS NULL AND try_cast({column} AS DATE) IS NULL),
        bool_or(regexp_matches({column}, $offset))
    FROM {table}
"""


def load_csv(connection: DuckDBPyConnection, path: Path, scratch: Path) -> list[OffsetColumn]:
    """Create the table that is named after a file. `scratch` is for a tidied copy."""
    text = _EMPTY_ROW.sub("", _LINE_END.sub("\n", read_text(path)))
    table = quoted(path.stem)
    with naming(path):
        text, separator = _from_header(text)
        scratch.write_text(text, encoding="utf-8", newline="")
        options = {
            "path": glob.escape(str(scratch)),
            "separator": separator,
            "mark": _decimal_mark(text, separator),
        }
        try:
            types = _own_types(connection, options)
            reading = _OPTIONS + _types_option(types)
            connection.execute(f"CREATE TABLE {table} AS FROM read_csv({reading})", options)
        except InvalidInputException as error:
            raise InputError(_misshapen_row(text, separator)) from error
        _refuse_total_row(text, separator)
        if _DATE_WITHOUT_YEAR_FIRST.search(text):
            _refuse_unclear_dates(connection, table, options)
        return [read_offsets(connection, path.stem, name) for name in types if types[name] == "TIMESTAMPTZ"]


def _own_types(connection: DuckDBPyConnection, options: dict[str, str]) -> dict[str, str]:
    cells = f"FROM read_csv({_DIALECT}, auto_type_candidates = ['VARCHAR'])"
    names = [column[0] for column in connection.execute(f"{cells} LIMIT 0", options).description]
    fitting = list(product(names, _OWN_TYPES))
    for rows in (f"{cells} LIMIT {_FIRST_ROWS}", cells):
        tests = (
            f"bool_and(regexp_full_match({quoted(name)}, '{_OWN_TYPES[kind]}'))" for name, kind in fitting
        )
        [(fits,)] = connection.execute(f"SELECT [{', '.join(tests)}] FROM ({rows})", options).fetchall()
        # A column that is empty so far fits every type, and one that is empty throughout is left to DuckDB.
        fitting = [
            pair for pair, fit in zip(fitting, fits, strict=True) if fit or (fit is None and rows != cells)
        ]
        if not fitting:
            break
    return {name: kind for name, kind in dict(reversed(fitting)).items() if kind}


def _types_option(types: dict[str, str]) -> str:
    """Timestamps with offsets are read as text first."""
    pairs = (f"{quoted(name)}: '{kind.replace('TIMESTAMPTZ', 'VARCHAR')}'" for name, kind in types.items())
    return f", types = {{{', '.join(pairs)}}}" if types else ""


def _from_header(text: str) -> tuple[str, str]:
    """The text without any title above its header, and the separator."""
    if not text:
        raise InputError("it is empty")
    lines = text.split("\n", _MAX_TITLE_LINES + 1)[: _MAX_TITLE_LINES + 1]
    for number, line in enumerate(lines):
        cells = {separator: _cells(line, separator) for separator in _SEPARATORS}
        separator = max(cells, key=lambda separator: len(cells[separator]))
        filled = sum(1 for cell in cells[separator] if cell.strip())
        below = _cells("".join(lines[number + 1 : number + 2]), separator)
        is_title = filled < 2 or (filled == 2 and ", " in line and len(below) not in (0, 2))
        if not is_title or line.startswith(separator):  # an index column has no name
            return text.split("\n", number)[-1], separator
    return text, ","  # one column


def _cells(line: str, separator: str) -> list[str]:
    with suppress(csv.Error):
        return next(csv.reader([line], delimiter=separator))
    return []


def _misshapen_row(text: str, separator: str) -> str:
    with suppress(csv.Error):
        header, *rows = csv.reader(StringIO(text), delimiter=separator)
        for row in (row for row in rows if len(row) != len(header)):
            return (
                f"the row {brief(separator.join(row))} has {len(row)} cell(s), and the header {len(header)}"
            )
    return "a quotation mark is not closed or is out of place, or a row is over 2 MB"


def _decimal_mark(text: str, separator: str) -> str:
    """A comma, where cells have one that cannot be for thousands. Unclear numbers stay text."""
    cells = () if separator == "," else (cell[0].lstrip(";\t|-") for cell in _DECIMAL_COMMA.finditer(text))
    return "." if all(map(_THOUSANDS.fullmatch, cells)) else ","


def _refuse_total_row(text: str, separator: str) -> None:
    last = text.rstrip("\n").rpartition("\n")[2]
    if _TOTAL_ROW.match(last) and "" in _cells(last, separator):
        raise InputError(
            f"its last row, {brief(last)}, is a total, which a query would count again. Remove it."
        )


def _refuse_unclear_dates(connection: DuckDBPyConnection, table: str, options: dict[str, str]) -> None:
    [formats] = connection.execute(
        f"SELECT DateFormat, TimestampFormat FROM sniff_csv({_OPTIONS})", options
    ).fetchall()
    if all(style.startswith("%Y") for style in formats if style):
        return
    relation = connection.sql(f"FROM {table}")
    dates = [
        name
        for name, kind in zip(relation.columns, relation.types, strict=True)
        if str(kind) in ("DATE", "TIMESTAMP")
    ]
    for name in dates:
        if relation.aggregate(f"max(day({quoted(name)})) <= 12").fetchall() == [(True,)]:
            raise InputError(
                f"the dates in {brief(name)} may be day first or month first. Write them as 2026-09-30."
            )


def column_notes(connection: DuckDBPyConnection, query: str) -> Iterator[str]:
    """Why a column that a failed query names is text, though it holds digits."""
    words = query.casefold()
    for table, name in connection.execute(_TEXT_COLUMNS).fetchall():
        if table.casefold() in words and name.casefold() in words:
            sample = _ODD_CELL.format(table=quoted(table), column=quoted(name))
            [(has_digits, odd, has_offsets)] = connection.execute(sample, {"offset": WITH_OFFSET}).fetchall()
            if has_offsets:
                yield f"{table}.{name} is text: only some of its cells are times with an offset."
            elif has_digits and odd:
                yield f"{table}.{name} is text: {brief(odd)} is no plain number or date."
