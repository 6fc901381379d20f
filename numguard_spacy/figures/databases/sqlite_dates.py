"""SQLite has no date type, and holds that any number is less than any text: no Unix time is in any month.

So whatever a query uses as a date is passed through `as_date`, which reads each usual way of storing one.
"""

import math
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import lru_cache

from numguard_spacy.errors import InputError, brief
from numguard_spacy.figures.databases.tokens import tokens

FUNCTION = "as_date"
_OPEN, _CLOSE = f" /*(*/{FUNCTION}(", ")/*)*/"  # marked, so that a column's name can be put back
_SORTS_RIGHTLY = re.compile(r"\d{4}-\d\d|\d\d:\d\d|\D*$")  # or no date at all, such as "now"

_EPOCH = datetime(1970, 1, 1)
_JULIAN_EPOCH = 2440587.5
_JULIAN_DAYS = (1_721_425, 5_373_484)  # the years 1 to 9999
_UNCLEAR_BELOW = 1_000_000  # a year, 202609 or a spreadsheet's day is likelier than early January 1970
_SECONDS_BELOW = 1e11  # the year 5138; a larger Unix time counts thousandths or less
_DAYS_IN_DIGITS = (1900_01_01, 2099_12_31)
_MIDNIGHT = re.compile(r"[ T]00:00(?::00(?:\.0+)?)?$")

_DATE = re.compile(
    r"""[$:@](?:next_)?period_start|'\d{4}-(?:0\d|1[012])(?:-\d\d[\dTZ:. +-]*)?'|date(?:time)?\s*\(.*\)""",
    re.I | re.S,
)
_PERIOD_PREFIX = re.compile(r"[$:@]period\s*\|\|\s*'-?%'|'\d{4}-\d\d[\d-]*%'")
_START_OF = re.compile(r"substr(?:ing)?\s*\((?P<whole>[^,()]+),\s*1\s*,[\d\s]+\)")
_DATE_ARGUMENT = {"date": 0, "time": 0, "datetime": 0, "julianday": 0, "unixepoch": 0, "strftime": 1}
_OWN_READING = ("'unixepoch'", "'julianday'", "'auto'")
_COMPARISONS = {"<", "<=", ">", ">=", "=", "==", "!=", "<>", "between", "like"}
_SEPARATORS = _COMPARISONS | set(
    re.findall(
        r"\S+",
        """, ; select distinct all as from join left right full inner cross natural on where group by having
        window order asc desc limit union intersect except when then else and or is in glob collate""",
    )
)


@lru_cache(maxsize=16)  # a query asks about each row's date once for each end of its period
def as_date(stored: object) -> str | None:
    """A stored date as text that sorts rightly. Midnight is the bare day, so that it equals that day."""
    if isinstance(stored, str) and _SORTS_RIGHTLY.match(stored):
        return _MIDNIGHT.sub("", stored)
    if isinstance(stored, int | float | str):
        try:
            return _moment(float(stored)).isoformat(" ").removesuffix(" 00:00:00")
        except (ValueError, OverflowError):
            pass
    if stored is None:
        return None
    raise InputError(f"its query uses {brief(stored)} as a date. Convert it to the form 2026-09-30.")


def _moment(number: float) -> datetime:
    if _DAYS_IN_DIGITS[0] <= number <= _DAYS_IN_DIGITS[1]:
        return datetime.fromisoformat(str(int(number)))
    if _JULIAN_DAYS[0] <= number <= _JULIAN_DAYS[1]:
        return _EPOCH + timedelta(seconds=round((number - _JULIAN_EPOCH) * 86400, 3))
    if 1 <= number < _UNCLEAR_BELOW:
        raise ValueError(number)
    while _SECONDS_BELOW <= abs(number) < math.inf:
        number /= 1000
    return _EPOCH + timedelta(0, number)


@dataclass
class _Operand:
    """The text between two separators, and the separator before it."""

    after: str = ""
    start: int | None = None
    end: int = 0

    def text(self, query: str) -> str:
        return query[self.start or 0 : self.end].lower()


@dataclass
class _Group:
    """What stands in brackets or between CASE and END, and the word that opens it."""

    name: str
    operands: list[_Operand] = field(default_factory=lambda: [_Operand()])


def with_dates_read(query: str, holds_iso_dates: Callable[[str], bool]) -> str:
    """The query with `as_date` around its dates. A column of ISO dates needs none, and keeps its index."""

    def is_plain(operand: _Operand) -> bool:
        written = operand.text(query)
        return bool(_DATE.fullmatch(written)) or holds_iso_dates(re.sub(r'^\w+\.|["`\[\]]', "", written))

    used = (dates for group in _groups(query) for dates in _used_as_dates(group, query))
    wrapped = [operand for dates in used if not all(map(is_plain, dates)) for operand in dates]
    spans = {(each.start, each.end) for each in wrapped if each.start is not None}
    marks = sorted([(start, _OPEN) for start, _ in spans] + [(end, _CLOSE) for _, end in spans], reverse=True)
    for at, mark in marks:
        query = query[:at] + mark + query[at:]
    return query


def as_written(column: str) -> str:
    """The name that a column would have had in the query as it was written."""
    return column.replace(_OPEN, "").replace(_CLOSE, "")


def _groups(query: str) -> Iterator[_Group]:
    open_groups, before = [_Group("")], ""
    for token in tokens(query):
        word = token[0].lower() if before not in (".", "[") else "name"
        if len(open_groups) > 1 and word == ("end" if open_groups[-1].name == "case" else ")"):
            yield open_groups.pop()
        operands = open_groups[-1].operands
        if word in _SEPARATORS:
            operands.append(_Operand(word))
        elif word != "not":
            operands[-1].start = token.start() if operands[-1].start is None else operands[-1].start
            operands[-1].end = token.end()
        if word in ("(", "case"):
            open_groups.append(_Group(before if word == "(" else word))
        before = word
    yield open_groups[0]


def _used_as_dates(group: _Group, query: str) -> Iterator[list[_Operand]]:
    """The sides of each comparison with a date or a period, and the argument of a date function."""
    operands = group.operands
    for at, operand in enumerate(operands):
        if operand.after not in _COMPARISONS:
            continue
        sides = operands[at - 1 : at + (2 if operand.after == "between" else 1)]
        left, right = sides[0], operand.text(query)
        if any(_DATE.fullmatch(side.text(query)) for side in sides):
            yield sides
        elif _PERIOD_PREFIX.fullmatch(right):
            yield [left]
        elif right == "$period" and (part := _START_OF.fullmatch(left.text(query))):
            start = left.start or 0
            yield [_Operand(start=start + part.start("whole"), end=start + part.end("whole"))]
    if group.name in _DATE_ARGUMENT and not any(each.text(query) in _OWN_READING for each in operands):
        yield operands[_DATE_ARGUMENT[group.name] :][:1]
