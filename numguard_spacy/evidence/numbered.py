"""Headings such as "P7" and "Wk 32", which are times only in a file that numbers the parts of its year."""

import re
from collections.abc import Collection, Sequence

from numguard_spacy.evidence.context import TableContext
from numguard_spacy.evidence.steps import TO_DATE
from numguard_spacy.quantities.numbering import MOST_PERIODS, NUMBERED, numbers_periods
from numguard_spacy.tables.cells import names_time

_MOST_NAMES = 60  # a year's weeks, and some totals
_MONTH = re.compile(r"(?i)(?:m|month )(\d\d?)")


def titles_number_periods(contexts: Sequence[TableContext]) -> bool:
    """Whether the titles of a file name a period by its number."""
    titles = "\n".join(line for context in contexts for line in context.titles[:_MOST_NAMES])
    return numbers_periods(titles)


def in_full(text: str, weeks: bool = False) -> str:
    """A text with "fiscal period 7" for "P7", or with "fiscal week 32" for "Wk 32"."""

    def spelled(match: re.Match[str]) -> str:
        is_bare = bool(match["week"]) == weeks and not match["year"]
        return f"fiscal {'week' if weeks else 'period'} {int(match['number'])}" if is_bare else match[0]

    return NUMBERED.sub(spelled, text)


def numbered_times(context: TableContext, texts: Collection[str], heading: str) -> dict[str, str]:
    """Spellings in full for those of one column or header row that are times."""
    if len(texts) > _MOST_NAMES:
        return {}
    time, current = context.time, context.file.current
    is_of_year = time.dated.upper().startswith("FY") and not time.part
    find = NUMBERED.search if (time.dated or current) and not heading else NUMBERED.match  # "Sales P7"
    found = {text: match for text in texts if (match := find(text))}
    weeks = [text for text, match in found.items() if match["week"]]
    if weeks and (is_of_year or (current and current.grain == "week") or "week" in time.dated.lower()):
        return {text: in_full(text, weeks=True) for text in weeks}
    periods = {text: match for text, match in found.items() if not match["week"]}
    if periods and _are_periods(context, periods, heading, is_of_year):
        return {text: in_full(text) for text in periods}
    months = filter(None, map(_MONTH.fullmatch, texts if is_of_year else ()))
    return {match[0]: in_full(f"P{match[1]}") for match in months}


def _are_periods(
    context: TableContext, found: dict[str, re.Match[str]], heading: str, is_of_year: bool
) -> bool:
    """Products and plots are numbered too, but from 1 on, and they have no year to date."""
    table, numbers = context.table, {int(match["number"]) for match in found.values()}
    headings = " | ".join(map(table.heading, (*table.stub_columns[:1], *table.value_columns[:_MOST_NAMES])))
    names = [name for at in table.stub_columns[:1] for name in table.sample(at)[:_MOST_NAMES]]
    if not 0 < min(numbers) <= max(numbers) < MOST_PERIODS or (heading and not names_time(heading)):
        return False  # thirteen are no months
    is_spelled = heading or any(match["spelled"] for match in found.values())
    is_latest = min(numbers) > 1 and 1 < len(numbers) == max(numbers) - min(numbers) + 1
    is_likely = (
        is_of_year or context.file.numbers_periods or is_spelled or is_latest or TO_DATE.search(headings)
    )
    return bool(is_likely) and numbers_periods("\n".join((*context.titles, headings, *found, *names)))
