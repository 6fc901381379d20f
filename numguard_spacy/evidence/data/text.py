"""The JSON and the tables inside a text."""

import ast
import csv
import json
import re
import warnings
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple
from xml.etree import ElementTree

from numguard_spacy.document import Document, Grid, Paragraph
from numguard_spacy.errors import InputError
from numguard_spacy.evidence.data.keys import MAX_KEY
from numguard_spacy.evidence.data.lines import from_lines
from numguard_spacy.evidence.data.shapes import TOO_DEEP, named_rows

_JSON = json.JSONDecoder(parse_float=Decimal, strict=False)
_OPENS_JSON = re.compile(r'(?:\[\s*)?\{\s*"|\[\s*\[\s*"')
_IS_DATA = re.compile(r"""[\[{][\s\[{(]*(?:['"\]}]|-?\d[^\]]*,|-?\d[\d.]*\]\]|Decimal\(|datetime\.)""")
# An element that holds only a number makes it data, and not marked-up prose. No DOCTYPE, so no entities.
_IS_XML_DATA = re.compile(
    r"\s*+(?:<\?xml[^>]*+>\s*+)?<(?!html|body|div|table|[ou]l\b|p\b)\w(?=(?s:.)*?>-?\d[\d.]*+</)"
)
_NUMBER = re.compile(r"\s*-?\d{1,30}(?:\.\d{1,30})?\s*", re.ASCII)
_CONSTRUCTED = re.compile(
    r"Decimal\('([-+.\dE]{1,40})'\)|datetime\.date(?:time)?\((\d{4}), (\d\d?), (\d\d?)(?:, \d+){0,4}\)"
)
_MAX_FAILURES = 20  # each may cost a pass over the text
_MAX_REPR = 1_000_000  # characters: Python's parser takes a hundred times a text's size in memory
_RULE = re.compile(r"[ \t|:+]*-[- \t|:+]*")
_LONG_RULE = re.compile(r" *[-=─]{4}[-=─ ]{8,}")
_FENCE = re.compile(r"^ *```\w* *$", re.MULTILINE)
_KEY = re.compile(r"[a-z][A-Za-z0-9_.]*|\w+_\w+|")
_SHOUTED = re.compile(r"(?=.*_)[A-Z][A-Z\d_ ]*")  # keys as a shell command or a database prints them
_FIGURE = re.compile(r"\W{0,3}\d[\d.,:T -]*\w?\W{0,2}")
_WORD = re.compile(r"[^\W\d]{3}")
_TITLE_LINES = 3  # a number, a title and a scale
_GAP = "  "  # between columns that are aligned with spaces
_DELIMITERS = ("|", "\t", ",", ";", _GAP)
_MIN_ALIGNED_ROWS = 3  # two lines of prose may each have a double space
_MAX_HEADING_WORDS = 6


class Parts(NamedTuple):
    """A text taken apart."""

    data: list[Any]  # its JSON values, and its tables whose headings are keys
    tables: list[tuple[Document, str]]  # each other table under the lines above it, and as it was written
    prose: str


def take_apart(text: str) -> Parts:
    data: list[Any] = []
    if _NUMBER.fullmatch(text):
        return Parts([Decimal(text)], [], "")
    if _IS_XML_DATA.match(text) and (tree := _from_xml(text)) is not None:
        return Parts([tree], [], "")
    if (fields := from_lines(text)) is not None:
        return Parts([fields], [], "")
    if "{" in text or "[" in text:
        text = "\n\n".join(_without_json(text, data))
    tables: list[tuple[Document, str]] = []
    if "\n" in text:
        text = "\n".join(_without_tables(text.splitlines(), data, tables))
    return Parts(data, tables, _FENCE.sub("", text).strip() if data or tables else text)


def _from_xml(text: str) -> Any:
    try:
        return _element(ElementTree.fromstring(text.strip()))
    except ElementTree.ParseError:
        return None


def _element(element: ElementTree.Element) -> Any:
    """An element as JSON would have it. A tag that repeats is a list."""
    parts: dict[str, list[Any]] = {name: [value] for name, value in element.attrib.items()}
    for child in element:
        parts.setdefault(child.tag.rpartition("}")[2], []).append(_element(child))
    text = " ".join([element.text or "", *(child.tail or "" for child in element)]).strip()
    fields = {name: each if len(each) > 1 else each[0] for name, each in parts.items()}
    return fields | {"value": text} if fields and text else fields or text


def _without_json(text: str, data: list[Any]) -> Iterator[str]:
    if _IS_DATA.match(whole := text.strip()) and (value := _whole_value(whole)) is not None:
        data.append(value)
        return
    done = position = failures = 0
    while failures < _MAX_FAILURES and (opening := _OPENS_JSON.search(text, position)):
        try:
            value, position = _JSON.raw_decode(text, opening.start())
        except (ValueError, ArithmeticError):  # perhaps cut short, with whole objects inside
            position, failures = opening.start() + 1, failures + 1
            continue
        except RecursionError:
            raise InputError(TOO_DEEP) from None
        if between := text[done : opening.start()].strip(", \r\n\t"):
            yield between
        data.append(value)
        done = position
    if len(data) > 1 and all(type(value) is dict and value.keys() == data[0].keys() for value in data):
        data[:] = [data.copy()]  # a row on each line
    yield text[done:]


def _whole_value(text: str) -> Any:
    """JSON, or what Python's `str` makes of the same data."""
    try:
        return _JSON.decode(text)
    except RecursionError:
        raise InputError(TOO_DEEP) from None
    except (ValueError, ArithmeticError):
        if len(text) > _MAX_REPR or ("'" not in text and "(" not in text):
            return None
    with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        with warnings.catch_warnings(action="ignore"):
            value = ast.literal_eval(_CONSTRUCTED.sub(_as_literal, text))
        return json.loads(json.dumps(value), parse_float=Decimal)
    return None


def _as_literal(call: re.Match[str]) -> str:
    """A database row's `Decimal("1.5")` or `datetime.date(2026, 3, 1)`."""
    return repr(call[1] or "{:04}-{:02}-{:02}".format(*map(int, call.groups()[1:])))


def _without_tables(lines: list[str], data: list[Any], tables: list[tuple[Document, str]]) -> list[str]:
    for delimiter in _DELIMITERS:
        if delimiter == _GAP:  # a rule would part the headings from the rows
            lines = [line for line in lines if not _LONG_RULE.fullmatch(line)]
        kept: list[str] = []
        above: deque[str] = deque(maxlen=_TITLE_LINES)
        for _, run in groupby(lines, partial(_width, delimiter=delimiter)):
            block = list(run)
            if (rows := _table(block, delimiter)) is None:
                kept += block
                above += filter(None, (line.strip("#* ") for line in block))
                continue
            if all(map(_KEY.fullmatch, rows[0])) or _SHOUTED.fullmatch(" ".join(rows[0])):
                data.append([dict(row) for row in named_rows(rows[0], list(rows[1:]))])
            else:
                grid = Grid(list(rows), f"table {len(tables) + 1}")
                tables.append((Document([*map(Paragraph, above), grid]), "\n".join(block)))
                kept += _worded_cells(rows)
            kept.append("")
            above.clear()
        lines = kept
    return lines


def _worded_cells(rows: list[list[str]]) -> Iterator[str]:
    """A paragraph for each cell such as "3 to 5 days", which makes no fact."""
    for name, *cells in rows[1:]:
        for heading, cell in zip(rows[0][1:], cells, strict=True):
            if _WORD.search(cell) and any(map(str.isdigit, cell)):
                yield f"\n{name} {heading}: {cell}"


def _cells(line: str, delimiter: str) -> list[str]:
    if delimiter == "|":
        line = line.replace("-+-", "-|-").strip().removeprefix("|").removesuffix("|")
        return [cell.strip().strip("*`") for cell in line.split("|")]
    if delimiter == _GAP:
        return re.split(" {2,}", line.rstrip())
    with suppress(csv.Error):
        return [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter))]
    return []


def _width(line: str, delimiter: str) -> int:
    is_rule = delimiter == "|" and "-+-" in line
    return len(_cells(line, delimiter)) if delimiter in line or is_rule else 0


def _are_aligned(lines: list[str]) -> bool:
    """Whether their last cells end in one place, or start in one."""
    return len(set(map(len, lines))) <= 2 or len({line.rstrip().rfind(_GAP) for line in lines}) == 1


def _table(block: list[str], delimiter: str) -> list[list[str]] | None:
    """The cells of lines that are a table: short headings, over a column that is mostly of figures."""
    block = [line for line in block if not _RULE.fullmatch(line)] if len(block) > 1 else []
    if len(block) < 2 or delimiter not in block[0] or (delimiter in ",;" and f"{delimiter} " in block[0]):
        return None
    if len((rows := [_cells(line, delimiter) for line in block])[0]) < 2:
        return None
    if any(len(cell) > MAX_KEY or len(cell.split()) > _MAX_HEADING_WORDS for cell in rows[0]):
        return None
    if delimiter == "," and re.search(r"\d,\d{3}(?!\d)", block[0]):  # "Sales: 1,204" over "Costs: 1,100"
        return None
    if not rows[0][0] and all(row[0] == str(number) for number, row in enumerate(rows[1:])):
        rows = [row[1:] for row in rows]  # a DataFrame's row numbers
    if delimiter == _GAP and (len(rows) < _MIN_ALIGNED_ROWS or not _are_aligned(block)):
        return None
    columns = ([cell for cell in column if cell] for column in zip(*rows[1:], strict=True))
    has_figures = any(2 * sum(map(bool, map(_FIGURE.fullmatch, column))) > len(column) for column in columns)
    return rows if has_figures else None
