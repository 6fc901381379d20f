"""The periods that rows take from the dated rows above and below them."""

from datetime import date
from itertools import pairwise

from numguard_spacy.evidence.steps import Heading, heading_of
from numguard_spacy.evidence.times import Time, combined
from numguard_spacy.quantities.period import Period
from numguard_spacy.tables import Table
from numguard_spacy.tables.cells import NUMBER, TIME, WORDS

_MOST_ROWS = 200
_MOST_IN_SERIES = 999  # rows: a longer table repeats its years


def movements(table: Table) -> dict[int, Heading]:
    """For each row between "Balance at 31 March 2025" and "Balance at 31 March 2026", its period."""
    if len(table.stub_columns) != 1 or len(table.body_rows) > _MOST_ROWS:
        return {}
    stub = table.stub_columns[0]
    found: dict[int, Heading] = {}
    rows = [row for row in table.body_rows if NUMBER in table.kinds[row]]
    times = (heading_of(table.text(row, stub), "dated label").time for row in rows)
    dated = [
        (at, period) for at, time in enumerate(times) if time.dated and (period := combined((time,), None)[0])
    ]
    for (opening, start), (closing, end) in pairwise(dated):
        first = start.first + (
            date.fromordinal(start.first).day != 1
        )  # "At 1 April" is before that day's moves
        if start.days == end.days == 1 and first < end.last:
            heading = Heading(time=Time(dated=str(Period.between(first, end.last))))
            found |= {row: heading for row in rows[opening + 1 : closing] if table.kind(row, stub) == WORDS}
    return found


def carried_years(table: Table) -> dict[int, Heading]:
    """The year of each "Feb" or "Q2" below a "2026 Jan" or a "2026 Q1" in the same column."""
    if not table.stub_columns or len(table.body_rows) > _MOST_IN_SERIES:
        return {}
    stub, last, found = table.stub_columns[0], None, {}
    for row in (row for row in table.body_rows if NUMBER in table.kinds[row]):
        time = heading_of(table.text(row, stub), "name").time if table.kind(row, stub) == TIME else Time()
        if time.dated or not (last and time.part):
            last = combined((time,), None)[0]
            continue
        year = Time(dated=str(last.shift(1).year))
        last = last.shift(1) if combined((time, year), None)[0] == last.shift(1) else None
        if last:
            found[row] = Heading(time=year)
    return found
