"""The years of quarters and months that stand in one row with their year's total: "Q3 | Q4 | 2025 | Q1"."""

import re
from decimal import Decimal
from itertools import groupby

from numguard_spacy.evidence.figures import first_value
from numguard_spacy.tables import Table
from numguard_spacy.tables.cells import TIME, YEAR, lacks_year

_YEAR = re.compile(r"(?i)(?:total |full year )?((?:FY ?)?)((?:19|20)\d\d|(?<=FY)\d\d)[A-Z]?(?: total)?")
_ROWS = 12  # whose sums are tried
_SLACK = Decimal("0.002")  # of a total, whose parts may be rounded


def dated_parts(table: Table) -> dict[tuple[int, int], str]:
    """A spelling with its year for each such heading, by its row and column."""
    rows = [row for row in table.header_rows if TIME in table.kinds[row] or YEAR in table.kinds[row]]
    if len(rows) != 1:
        return {}
    texts = {at: table.text(rows[0], at) for at in table.value_columns}
    years = {at: year for at, text in texts.items() if (year := _YEAR.fullmatch(text))}
    timed = [at for at, text in texts.items() if at in years or lacks_year(text)]
    runs = [list(run) for is_year, run in groupby(timed, years.__contains__) if not is_year]
    if not years or not runs:
        return {}
    before, after = (
        [max((at for at in years if at < run[0]), default=None) for run in runs],
        [min((at for at in years if at > run[-1]), default=None) for run in runs],
    )
    lead = sum(map(_sums, [table] * len(runs), runs, after)) - sum(
        map(_sums, [table] * len(runs), runs, before)
    )
    if not lead and len(runs) > 1:  # a year mostly follows its parts, and surely if the row ends or opens so
        lead = before[0] is None or after[-1] is not None
    found: dict[tuple[int, int], str] = {}
    for run, own, other in (
        zip(runs, *((after, before) if lead > 0 else (before, after)), strict=True) if lead else ()
    ):
        prefix, number = years[own if own is not None else other or 0].groups()
        named = int(number) + (0 if own is not None else 1 if lead > 0 else -1)
        found |= {(rows[0], at): f"{texts[at]} {prefix}{named}" for at in run}
    return found


def _sums(table: Table, parts: list[int], total: int | None) -> int:
    """In how many rows some columns add up to another."""
    if total is None or len(parts) < 2:
        return 0
    lines = (
        [first_value(table, row, at) or Decimal(0) for at in (total, *parts)]
        for row in table.body_rows[:_ROWS]
    )
    return sum(abs(own - sum(others)) < _SLACK * abs(own) for own, *others in lines)
