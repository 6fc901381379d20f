"""The columns that name a table's rows."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import filterfalse

from numguard_spacy.errors import brief
from numguard_spacy.evidence.context import TableContext, column_letters
from numguard_spacy.evidence.dates import are_packed, is_numeric_date, spelled_out
from numguard_spacy.evidence.numbered import numbered_times
from numguard_spacy.evidence.steps import Heading, Place, among, heading_of
from numguard_spacy.evidence.times import Time, combined
from numguard_spacy.facts.origin import LeftOut
from numguard_spacy.tables import Table
from numguard_spacy.tables.cells import LISTS, TIME, YEAR, names_time, words_of
from numguard_spacy.tables.names import cleaned, is_total
from numguard_spacy.tables.time_forms import YYYY

NO_NAME = ("n/a", "na", "-", "–", "—", "null", "nan", ".", "..", "value")

_NO_NAME_STARTS = ("[", "#", *NO_NAME, *LISTS["totals"])
_CODED = re.compile(r" \((?!USD|EUR|GBP)[A-Z]{3}\)$")
_YEAR_AND_WORD = re.compile(rf"{YYYY}(?:[-–/]\d\d)?,? \(?[^\W\d]+\.?\)?")  # "2027 estimate"
_ACCOUNT = re.compile(rf"(?!{YYYY} )\d{{4,6}} \W*[A-Z]")
_FEW_IN = 10  # names, of which one has brackets
_SEXES = ("(M)", "(F)", "(W)")
_MOST_PARSED = 1000  # different names in a sample: more are ids, and hold no unit or period
_REMEMBERED = 100_000  # names
_SAMPLE = 200  # rows


def spellings(context: TableContext, texts: Collection[str], heading: str = "") -> dict[str, str]:
    """Plain spellings for the dates among the texts of one column or header row."""
    plain = {text: text if text[-1:].isdigit() else cleaned(text) for text in texts}
    file = context.file
    year = file.current.year if file.current else None
    found = spelled_out(dict.fromkeys(plain.values()), heading, file.fiscal_year_end, file.day_first, year)
    found = numbered_times(context, set(plain.values()), heading) | found
    return {text: found[each] for text, each in plain.items() if each in found}


def are_codes(texts: Sequence[str]) -> bool:
    """Whether names are short codes, among which "SD" and "SE" are places and no statistics."""
    names = set(texts)
    return len(names) > 1 and 5 * sum(len(text) <= 3 and text.isupper() for text in names) > 4 * len(names)


def is_lone_code(text: str, texts: Sequence[str]) -> bool:
    """Whether capitals in brackets are no unit, since few names have any or each has its own: "(SAR)"."""
    if not _CODED.search(text):
        return False
    codes = [each[-5:] for each in texts if each.endswith(")")]
    return len(codes) * _FEW_IN < len(texts) or len(set(codes)) > _FEW_IN


def has_account_numbers(table: Table) -> bool:
    """Whether names open like "1220 Stock" and "2030 Loans", of which the second then has no year."""
    names = (name for at in table.leading_columns[-1:] for name in table.sample(at)[:_SAMPLE])
    return sum(map(bool, map(_ACCOUNT.match, names))) > 1


def period_columns(context: TableContext, stubs: Sequence[int], are_columns_dated: bool) -> set[int]:
    """The stub columns that date their rows. Of two full dates, such as a start and an end, the first."""
    table = context.table
    is_any_headed = any(names_time(table.heading(at)) for at in stubs)
    found: set[int] = set()
    has_dates = False
    for at in stubs:
        heading, is_first = table.heading(at), at == stubs[0]
        rows = table.body_rows[:_SAMPLE]
        kinds = [table.kind(row, at) for row in rows]
        is_leading = at in table.leading_columns or not table.value_columns
        has_times = TIME in kinds or (is_leading and YEAR in kinds)
        is_all_times = 2 * (kinds.count(TIME) + kinds.count(YEAR)) > len(kinds)
        is_only = is_all_times and not is_any_headed and not are_columns_dated
        is_period = names_time(heading) or (has_times and (is_first or not heading or is_only))
        if is_first and not heading and not is_period:
            is_period = are_packed(table.sample(at)) or bool(numbered_times(context, table.sample(at), ""))
        is_date = TIME in kinds and sum(map(str.isdigit, table.text(rows[kinds.index(TIME)], at))) > 4
        if is_date and any(_is_other_year(table, row, year, at) for year in found for row in rows):
            continue  # such as the day of an export, beside the year of its figures
        if (
            is_period
            and ((is_first and not are_columns_dated) or LISTS["years"].isdisjoint(words_of(heading)))
            and not (is_date and has_dates)
        ):
            found.add(at)
            has_dates |= is_date
    return found


def _is_other_year(table: Table, row: int, years: int, dates: int) -> bool:
    year, dated = (re.search(YYYY, table.text(row, at)) for at in (years, dates))
    return bool(year and dated and abs(int(year[0]) - int(dated[0])) > 1)


@lru_cache(maxsize=4096)
def day_heading(day: str, others: tuple[Heading, ...]) -> Heading:
    """The role of a day's number, beside a month's name."""
    month = next(each.time.part for each in others if each.time.part.isalpha())
    return Heading(time=Time(part=f"{day} {month}"))


class Stub(dict[str, Heading]):
    """The names of one column, each taken apart once. Without a `place`, they are taken as they stand."""

    def __init__(self, context: TableContext, column: int, place: Place | None, is_period: bool) -> None:
        table = context.table
        self._table, self._column, self._heading = table, column, table.heading(column)
        self._is_period, texts = is_period, table.sample(column)
        is_leading = column in table.leading_columns or not table.value_columns
        is_dated = any(table.kind(row, column) in (TIME, YEAR) for row in table.body_rows[:_SAMPLE])
        are_ids = are_codes(texts) or len(set(texts)) > _MOST_PARSED
        is_parsed = is_period or (is_leading and not are_ids and not (is_dated and place == "name"))
        self._place = (place or ("name" if is_period else None)) if is_parsed else None
        self._spellings = spellings(context, self._texts, self._heading) if is_period else {}
        dates = (text for text in (self._texts if is_period else ()) if is_numeric_date(text))
        if unread := min((text for text in dates if text not in self._spellings), default=None):
            reason = f"{brief(unread)} may have the day or the month first. Set day_first under include."
            context.left_out.append(LeftOut(f"the dates of column {column_letters(column)}", reason))

    @cached_property
    def _texts(self) -> Collection[str]:
        return dict.fromkeys(self._table.column_texts(self._column))

    @cached_property
    def _has_sexes(self) -> bool:
        """Whether "(M)" stands beside "(F)" or "(W)", and so is no scale."""
        return len({text[-3:] for text in self._texts if text.endswith(_SEXES)}) > 1

    def __missing__(self, text: str) -> Heading:
        heading = self._read(text)
        if len(self) < _REMEMBERED:
            self[text] = heading
        return heading

    def _read(self, text: str) -> Heading:
        if self._place in ("label", "dated label") and text.lower() in ("n/a", "na"):
            return Heading(text)  # a category beside "Mild" and "Severe"
        if text.lower() in NO_NAME or (text[0] in "[#" and text.lower() in LISTS["missing"]):
            return Heading()
        if not self._place:
            return Heading(is_total=True) if is_total(text, self._heading or "-") else Heading(text)
        if is_total(cleaned(text), self._heading or "-"):
            return Heading(is_total=True)
        if is_numeric_date(text) and text not in self._spellings:
            return Heading(text)
        if (text.endswith(_SEXES) and self._has_sexes) or is_lone_code(
            text, self._table.sample(self._column)
        ):
            return Heading(text)
        if self._place == "name" and text.lower().endswith(" total") and not text[0].isdigit():
            text = text[: -len(" total")].rstrip(" ,-–")  # a pivot table's subtotal
        place = "dated label" if self._is_period and _YEAR_AND_WORD.fullmatch(text) else self._place
        heading = heading_of(self._spellings.get(text) or self._table.unmarked(text), place)
        heading = among(heading, (heading_of(each, "label") for each in self._table.sample(self._column)))
        length = heading_of(self._heading, "column").time.length
        if length and (period := combined((heading.time,), None)[0]) and period.grain == "month":
            return replace(heading, time=heading.time._replace(length=length))  # under "Year ending"
        return heading

    def is_plain(self) -> bool:
        """Whether each text is a facet just as it stands, and plays no role."""
        texts = self._texts if self._place else ()
        if not self._place:
            words = set(filterfalse(str.isdecimal, self._table.column_texts(self._column)))
            texts = [text for text in words if not text.isascii() or text.lower().startswith(_NO_NAME_STARTS)]
        return all(self[text].name == text and not self[text].has_role for text in texts)
