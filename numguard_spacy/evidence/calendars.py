"""What the tables of a file show together: when its year ends, and which month it reports."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date

from numguard_spacy.evidence.context import TableContext
from numguard_spacy.evidence.headings import ColumnHeadings
from numguard_spacy.evidence.steps import heading_of
from numguard_spacy.evidence.stubs import spellings
from numguard_spacy.evidence.times import combined
from numguard_spacy.quantities.date_forms import MONTHS
from numguard_spacy.quantities.period import Period
from numguard_spacy.tables.cells import TIME
from numguard_spacy.tables.time_forms import MONTH

_COLUMNS = 40  # whose headings are looked at
_LAST_ROWS = 3
_YEAR_LONG = 360  # days
_YEAR_END = re.compile(
    rf"(?i)\b(?:(?<!half )(?<!half-)years?[ -]end(?:ed|ing|s)?|fye)\b[ :]*"
    rf"(?:on )?(?:(\d\d?)\w* )?({MONTH})\.? ?(\d\d?\b)?"
)
_NUMBERED_PART = re.compile(
    rf"(?i)\b(?:(q)|m|p|month |period )0?(\d\d?)(?: FY ?\d+)?(?: ?[:(-] ?| )({MONTH})(?(1) ?[-–])"
)


def month_of_year_end(text: str) -> int | None:
    """The month of "Year ended 30 June", or the one that "M1 Jul" and "Q1 (Jul-Sep)" imply."""
    if match := _YEAR_END.search(text):
        month, day = MONTHS[match[2].lower()], int(match[1] or match[3] or 28)
        return (month - 2) % 12 + 1 if day <= 7 else month  # a year of 52 weeks may end just after its month
    if match := _NUMBERED_PART.search(text):
        before = (int(match[2]) - 1) * (3 if match[1] else 1)
        return (MONTHS[match[3].lower()] - before - 2) % 12 + 1
    return None


def year_end(contexts: Sequence[TableContext]) -> int | None:
    """The month in which the tables' own years end, if they agree."""
    texts = []
    for context in contexts:
        table = context.table
        texts += [*context.titles, *(table.heading(at) for at in table.stub_columns[:1])]
        texts += [
            " ".join(step.text for step in table.column_path(at)) for at in table.value_columns[:_COLUMNS]
        ]
    months = set(filter(None, map(month_of_year_end, (" ".join(text.split()) for text in texts))))
    return months.pop() if len(months) == 1 and months != {12} else None


def reported_month(contexts: Sequence[TableContext]) -> Period | None:
    """The month in which the actual figures of most tables end."""
    ends = Counter(
        Period.on(date.fromordinal(max(lasts))).within("month")
        for context in contexts
        if (lasts := [period.last for period in _periods(context) if period and period.days < _YEAR_LONG])
    )
    return next((month for month, count in ends.most_common(1) if 2 * count > ends.total()), None)


def _periods(context: TableContext) -> Iterator[Period | None]:
    table, end = context.table, context.file.fiscal_year_end
    yield combined((context.time,), end)[0]
    read = ColumnHeadings(context)
    for at in table.value_columns[-_COLUMNS:]:
        headings = read(table.column_path(at))
        if all(each.scenario in ("", "actual") for each in headings):
            yield combined(tuple(each.time for each in reversed(headings)), end)[0]
    for at in table.stub_columns[:1]:
        texts = [table.text(row, at) for row in table.body_rows[-_LAST_ROWS:] if table.kind(row, at) == TIME]
        plain = spellings(context, texts)
        yield from (combined((heading_of(plain.get(text, text), "name").time,), end)[0] for text in texts)
