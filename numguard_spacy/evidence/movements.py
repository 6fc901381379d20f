"""The periods of the movements in a roll-forward, which run from one dated balance to the next."""

from datetime import date
from itertools import pairwise

from numguard_spacy.evidence.steps import Heading, heading_of
from numguard_spacy.evidence.times import Time, combined
from numguard_spacy.quantities.period import Period
from numguard_spacy.tables import Table
from numguard_spacy.tables.cells import NUMBER, WORDS

_MOST_ROWS = 200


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
