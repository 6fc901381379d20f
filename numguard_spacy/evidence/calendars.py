"""What the tables of a file show together: when its year ends, and which period it reports."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import MAXYEAR, date
from statistics import median

from numguard_spacy.evidence.context import TableContext
from numguard_spacy.evidence.figures import first_value
from numguard_spacy.evidence.headings import ColumnHeadings
from numguard_spacy.evidence.meaning import scenario_of
from numguard_spacy.evidence.steps import TO_DATE, heading_of
from numguard_spacy.evidence.stubs import spellings
from numguard_spacy.evidence.times import NO_TIME, Time, combined, times_in, title_time, whole_time
from numguard_spacy.quantities.date_forms import MONTHS
from numguard_spacy.quantities.period import Period
from numguard_spacy.tables import Table
from numguard_spacy.tables.cells import TIME
from numguard_spacy.tables.time_forms import DAY_OR_MONTH, MONTH, YYYY

_COLUMNS = 40  # whose headings are looked at
_LAST_ROWS = 3
_EARLY = 2  # February
_WEEK, _QUARTER_LONG, _YEAR_LONG = 7, 84, 360  # days
_REACHED = re.compile(rf"(?i)\b(?:to|through) ((?:{DAY_OR_MONTH}),? {YYYY})\b")
_NUMBERED_MONTH = re.compile(r"(?i)\b(?:period |month |p)(1[0-2]|[1-9])\b")
_BARE_QUARTER = re.compile(r"\bQ([1-4])\b(?! ?(?:FY|['’/]|\d\d))")
_FISCAL_QUARTER = re.compile(r"(?i)Q([1-4]) ?(?:FY|fiscal) ?['’]?(?:20)?(\d\d)(?: actuals?)?")
_SPLIT_YEAR = re.compile(r"(?<![\d/])20\d\d/\d\d(?![\d/])")
_TWO_YEARS = re.compile(r"(?<![\d/-])20\d\d[-–/](?:1[3-9]|[2-9]\d)(?![\d/-])")
_AT_END = re.compile(rf"(?i)\bat (?:the )?end(?: of)?[ -]({MONTH})(?! ?\d{{4}}(?![-–/]))")
_LEAST_MONTHS = 3
_LEAST_RATIO = 1.5  # of a figure to date and the month's: below it, a row is a rate or a balance
_JOINTS = re.compile(r"(?<=[^\W\d])-|-(?=[^\W\d])|(?<=[QqHh]\d)-")  # between the words of a file's name
_FISCAL_YEAR = re.compile(rf"(?i)(?:FY|fiscal(?: year)?)?\s*({YYYY})")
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
    texts, columns, implied = [], [], set()
    named = list(map(_month_of, contexts))
    shared = max(filter(None, named)) if len(set(named) - {None}) == 1 else None
    for context, month in zip(contexts, named, strict=True):
        table = context.table
        paths = (table.column_path(at) for at in table.value_columns[:_COLUMNS])
        headings = [" ".join(step.text for step in path) for path in paths]
        texts += [*context.titles, *(table.heading(at) for at in table.stub_columns[:1]), *headings]
        columns += headings
        implied |= _implied_year_ends(context, "|".join(headings), month or shared)
    months = set(filter(None, map(month_of_year_end, (" ".join(text.split()) for text in texts))))
    implied = implied or _by_nine_months(columns)
    if shared and not (months or implied) and any(map(TO_DATE.search, columns)):
        implied = {end for context in contexts for end in _by_size_to_date(context.table, shared)}
    months = set() if months == {12} and not implied else months or implied
    if len(months) != 1:
        return None if months else _by_fiscal_quarter(columns)
    return None if max(months) <= _EARLY and _names_years_by_start(columns) else months.pop()


def _dated(headings: Iterable[str]) -> list[Period]:
    """The periods of the headings that give theirs by a month."""
    times = (whole_time(" ".join(text.split())) for text in headings if re.search(rf"(?i)\b{MONTH}", text))
    return [period for time in times if time and (period := combined((time,), None)[0])]


def _by_nine_months(headings: Sequence[str]) -> set[int]:
    """The year ends that "Nine months ended 29 October" shows, unless it is December."""
    periods = _dated(text for text in headings if text.lower().startswith("nine months"))
    return {date.fromordinal(period.first - 2 * _WEEK).month for period in periods} - {12}


def _names_years_by_start(headings: Sequence[str]) -> bool:
    """Whether "Fiscal 2025" ends in January 2026, as retailers have it, and so is nearly 2025 itself."""
    named = Counter(int(match[1]) for text in headings if (match := _FISCAL_YEAR.fullmatch(text)))
    end = max((date.fromordinal(period.last) for period in _dated(headings if named else ())), default=None)
    # The year in which it ends may head a few columns too, such as those of payments due.
    return end is not None and end.month <= _EARLY and named[end.year - 1] > 2 * named[end.year]


def _by_fiscal_quarter(headings: Sequence[str]) -> int | None:
    """The year end that makes the latest "Q1 FY27" the latest quarter that other headings give by date."""
    named = [
        (int(match[2]), int(match[1])) for text in headings if (match := _FISCAL_QUARTER.fullmatch(text))
    ]
    dated = _dated(headings if named else ())
    ends = {date.fromordinal(period.last - _WEEK) for period in dated}  # 13 weeks may pass their month
    months = {12 * end.year + end.month - 1 for end in ends}
    are_quarters = any(period.grain != "month" for period in dated) or all(end.month % 3 == 0 for end in ends)
    if len({month % 3 for month in months}) != 1 or not are_quarters:
        return None
    year, quarter = max(named)
    last_year, last_month = divmod(max(months) + 3 * (4 - quarter), 12)
    return last_month + 1 if last_year % 100 == year and last_month < 11 else None


def _implied_year_ends(context: TableContext, headings: str, month: int | None) -> set[int]:
    """What "YTD (Jul-Oct)" shows, or the `month` beside "month 4", "YTD (4 months)" or a lone "Q2"."""
    to_date = list(TO_DATE.finditer(headings))
    starts = {MONTHS[match["first"].lower()] for match in to_date if match["first"]}
    lengths = {int(match["months"]) for match in to_date if match["months"]}
    if to_date or context.file.numbers_periods:
        lengths |= set(map(int, _NUMBERED_MONTH.findall(context.title)))
    if to_date and not lengths:
        lengths = {3 * int(quarter) for quarter in _BARE_QUARTER.findall(headings)}
    if not (starts or lengths) and _SPLIT_YEAR.search(context.title):  # "2026/27", from "Apr" on
        months = [MONTHS.get(text.lower()) for text in headings.split("|")[:_LEAST_MONTHS]]
        if (first := months[0]) and first % 3 == 1 and months == [first + at for at in range(_LEAST_MONTHS)]:
            starts = {first} - {1}
    if _TWO_YEARS.search(headings):  # "Staff at end of June", over "2025-26"
        starts = starts or {MONTHS[month.lower()] + 1 for month in _AT_END.findall(headings)}
    if month and len(lengths) == 1 and not starts:
        starts = {month - lengths.pop() + 1}
    return {(start - 2) % 12 + 1 for start in starts}


def _by_size_to_date(table: Table, month: int) -> set[int]:
    """The year end that figures to date imply, as a multiple of the `month`'s, if it ends a quarter."""
    columns = {}
    for at in table.value_columns[:_COLUMNS]:
        path = [heading_of(step.text, "column") for step in table.column_path(at)]
        names = (*(each.name for each in path if each.name), scenario_of(path) or "actual")
        if names[-1] in ("actual", "budget"):
            columns[names, any(each.is_to_date for each in path)] = at
    pairs = [
        (at, columns[names, True])
        for (names, is_to_date), at in columns.items()
        if not is_to_date and (names, True) in columns
    ]
    figures = (
        [first_value(table, row, at) for at in pair] for pair in pairs for row in table.body_rows[:_COLUMNS]
    )
    ratios = [so_far / own for own, so_far in figures if own and so_far and so_far / own > _LEAST_RATIO]
    length = round(median(ratios)) if len(ratios) >= _LEAST_MONTHS else 0
    return {(month - length - 1) % 12 + 1} if 0 < length <= 12 and (month - length) % 3 == 0 else set()


def _month_of(context: TableContext) -> int | None:
    """The month that a title names, or runs up to the end of. "Period 7" names none."""
    end = (
        _title_end(context)
        if re.search(rf"(?i)\b{MONTH}|\d[-/.]\d", " ".join(_title_lines(context)))
        else None
    )
    is_month = end and end.days < _QUARTER_LONG and end.last == end.within("month").last
    return date.fromordinal(end.last).month if end and is_month else None


def periods_among(names: Sequence[str], year_end: int | None) -> list[str]:
    """The period of each file, if some are named like "sales-2026-05" and "sales-2026-06".

    A day may only be that of the export, and so may a period in one file's name alone.
    """
    found: list[tuple[str, Period | None]] = []
    for name in (_JOINTS.sub(" ", name.replace("_", "-")) for name in names):
        [(time, start, end, _), *others] = times_in(name) or [(NO_TIME, 0, 0, False)]
        period = None if others else combined((time,), year_end)[0]
        found.append((name[:start] + name[end:], period if period and period.days > 1 else None))
    editions = Counter(rest for rest, period in set(found) if period)
    return [str(period) if period and editions[rest] > 1 else "" for rest, period in found]


def reported_period(contexts: Sequence[TableContext]) -> Period | None:
    """The month or the quarter with which the actual figures of most tables end."""
    latest = [
        max(periods, key=lambda each: (each.last, each.days > 1, each.first))
        for context in contexts
        if (periods := [period for period in _periods(context) if period and _may_be_reported(period)])
    ]
    for month, count in Counter(each.within("month") for each in latest).most_common(1):
        if 2 * count > len(latest):
            spans = Counter(each for each in latest if each.days > _WEEK and each.within("month") == month)
            return max(spans, key=spans.__getitem__, default=month)
    return None


def _may_be_reported(period: Period) -> bool:
    """Whether a period is shorter than a year, and is not the 9999-12-31 that stands for no end."""
    return period.days < _YEAR_LONG and period.year < MAXYEAR


def _title_end(context: TableContext) -> Period | None:
    """The period of a title, or the day that it runs up to: "Income to 30 September 2026"."""
    reached = _REACHED.search(context.title)
    time = (reached and whole_time(reached[1])) or title_time(_title_lines(context))
    return combined((time,), None)[0]


def _title_lines(context: TableContext) -> list[str]:
    """A title, and the line under it that has only its period."""
    return [context.title, *filter(whole_time, context.titles[:2])]


def _periods(context: TableContext) -> Iterator[Period | None]:
    table, end = context.table, context.file.fiscal_year_end
    yield combined((context.time,), end)[0] or _title_end(context)
    paths = map(ColumnHeadings(context), map(table.column_path, table.value_columns[-_COLUMNS:]))
    actuals = (path for path in paths if all(each.scenario in ("", "actual") for each in path))
    times = [tuple(each.time for each in reversed(path)) for path in actuals]
    for at in table.stub_columns[:1]:
        texts = [table.text(row, at) for row in table.body_rows[-_LAST_ROWS:] if table.kind(row, at) == TIME]
        plain = spellings(context, texts)
        times += [(heading_of(plain.get(text, text), "name").time,) for text in texts]
    found = [combined((*each, Time(dated=context.time.dated)), end) for each in times]
    if not any(rest.part for _, rest in found):  # beside a bare "June", "June 2025" is not the latest
        yield from (period for period, _ in found)
