"""The headings of a table's columns, read side by side so that they settle one another's doubts."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from numguard_spacy.evidence.context import TableContext
from numguard_spacy.evidence.dates import with_months_named
from numguard_spacy.evidence.differences import are_near
from numguard_spacy.evidence.figures import first_value
from numguard_spacy.evidence.roles import scale_of, unit_in_cell
from numguard_spacy.evidence.steps import Heading, among, heading_of, with_part
from numguard_spacy.evidence.stubs import NO_NAME, spellings
from numguard_spacy.evidence.subtotal_years import dated_parts
from numguard_spacy.evidence.times import NO_TIME, NUMBERED_PERIOD, Time, combined
from numguard_spacy.quantities.headings import Measure, measure_of, split_measure, unit_named
from numguard_spacy.quantities.quantity import ONE
from numguard_spacy.quantities.scaling import Said, basis_of
from numguard_spacy.quantities.statistics import split_statistics
from numguard_spacy.quantities.vocabulary import SCALE_WORDS
from numguard_spacy.tables import Step, Table
from numguard_spacy.tables.cells import LISTS, TIME, YEAR, folded
from numguard_spacy.tables.names import cleaned, is_short_for, without
from numguard_spacy.tables.time_forms import LAST_PROJECTED, NUMBERED_PART, YYYY

_NO_UNIT = ("", "number", "units", "count", "ratio", "index", *NO_NAME)
_NUMERIC = re.compile(r"\d[./-]\d\d?[./-]")
_QUANTILES = re.compile(r"(?i)\b(?:quartile|quintile)")
_QUANTILE = re.compile(r"Q[1-5](?: \((?:low|high)est\))?$")
_WINDOW = re.compile(r"(?i)\b(?:last|past|(?P<prior>previous|prior)) \d+ (?:day|week|month)s\b")
_DATED_UNIT = re.compile(rf"({YYYY}) (?!.*(?:dollars|euros|prices))([^(].*)")
_SAMPLE = 20  # rows
_ENDS = {"from", "to"}
_MOST_DATES = 50  # headings that settle the order of day and month


class ColumnHeadings:
    """Takes the steps of a column's path apart."""

    def __init__(self, context: TableContext) -> None:
        self._table = table = context.table
        self._spellings = {row: _spelled(context, table.texts(row)) for row in table.header_rows}
        self._dated = dated_parts(table)
        corners = {row: folded(table.text(row, table.left)) for row in table.header_rows[1:]}
        self._unit_rows = {
            row
            for row, text in corners.items()
            if (text in LISTS["unit_headings"] and not _names_rows(table, row)) or _are_units(table, row)
        }
        self._has_parts = _compare_parts(table, bool(context.time.dated or context.file.current))
        spelled = (text for row in self._spellings.values() for text in row.values())
        self._has_parts |= any(re.search(NUMBERED_PART, text) for text in spelled)
        self._read: dict[tuple[Step, ...], list[Heading]] = {}
        self._all = {each for at in table.value_columns for each in self._parsed(table.column_path(at))}
        self._own_period = _own_period(context, self._all)
        quantiles = filter(None, (_QUANTILES.search(each.name) for each in self._all))
        self._quantile = min((each[0] for each in quantiles), default="")
        self._last_year = _last_year(context, self._all)
        self._has_scenarios = _compare_scenarios(list(map(self._in_company, self._all))) or any(
            self._is_plan_for(*pair) for pair in pairwise(table.value_columns)
        )

    def __call__(self, steps: Sequence[Step]) -> list[Heading]:
        if (key := tuple(steps)) not in self._read:
            headings = map(self._in_company, self._parsed(steps))
            self._read[key] = list(headings if self._has_scenarios else map(_as_name, headings))
        return self._read[key]

    def _in_company(self, heading: Heading) -> Heading:
        """A heading with the role that its name has only beside certain others."""
        if self._own_period and self._own_period in (heading.name, heading.time.part):
            return replace(heading, name=heading.name.replace(self._own_period, ""), time=NO_TIME)
        if self._quantile and _QUANTILE.match(heading.word):  # "Q2", which is no quarter
            return Heading(f"{self._quantile} {heading.word[1:]}", size=heading.size, word=heading.word)
        if heading.word == LAST_PROJECTED and any(each.time.dated.isdecimal() for each in self._all):
            return Heading(time=Time(dated=heading.word), word=heading.word)
        if heading.word == self._last_year:
            return replace(heading, time=NO_TIME, scenario="prior year")
        if folded(heading.word) in _ENDS and not {folded(each.word) for each in self._all} >= _ENDS:
            return Heading(heading.word, word=heading.word)  # "To", over the places that goods go to
        if folded(heading.word) == "variance" and any(each.statistics == ("SD",) for each in self._all):
            return Heading(heading.word, word=heading.word)
        if folded(heading.name) == "current" and any(each.scenario.startswith("prior") for each in self._all):
            return replace(heading, name="", scenario="actual")
        if folded(heading.name) in LISTS["cumulative"] and any(each.scenario for each in self._all):
            return replace(heading, name="", is_to_date=True)
        (before, _, last), (first, _, after) = heading.name.rpartition(" "), heading.name.partition(" ")
        for name, word, plans in ((before, last, LISTS["plans"]), (after, first, LISTS["aims"])):
            others = (each.name for each in self._all if each is not heading)
            if name and word.lower() in plans and any(is_short_for(name, each) for each in others):
                return replace(heading, name=name, scenario="budget")
        return among(heading, self._all)

    def _is_plan_for(self, actual: int, column: int) -> bool:
        """Whether a bare "Plan" has figures near those on its left."""
        own = self._parsed(self._table.column_path(column)[-1:])
        is_plan = any(each.scenario in ("budget", "forecast") and not each.name for each in own)
        return is_plan and are_near(self._table, actual, column)

    def _passes_one(self, column: int) -> bool:
        """Whether a column has figures over 1, and so holds no p-values."""
        return any(
            (first_value(self._table, row, column) or 0) > 1 for row in self._table.body_rows[:_SAMPLE]
        )

    def _parsed(self, steps: Sequence[Step]) -> list[Heading]:
        texts = [
            self._dated.get(step[:2])
            or self._spellings.get(step.row, {}).get(step.text)
            or self._table.unmarked(step.text)
            for step in steps
        ]
        for start in range(len(texts) - 1):  # "Thousand", "million" and "barrels", each on its own row
            if texts[start].lower() in SCALE_WORDS and measure_of(whole := " ".join(texts[start:])):
                steps, texts = steps[: start + 1], [*texts[:start], whole]
                break
        texts[1:] = [f"({text})" if _is_unit(text) else text for text in texts[1:]]
        headings = [
            unit_heading(text.strip("()"), "", False)
            if step.row in self._unit_rows
            else Heading(text, word=text)
            if text.lower() == "p" and self._passes_one(step.column)
            else heading_of(text, "column")
            for step, text in zip(steps, texts, strict=True)
        ]
        return list(map(with_part, headings)) if self._has_parts else headings


@lru_cache(maxsize=4096)
def unit_heading(unit: str, scale: str, is_verbatim: bool) -> Heading:
    """The role of a row's cells in the columns of units and of scales."""
    stated = None if is_verbatim else unit_in_cell(unit)
    measure = stated or Measure(None if folded(unit) in _NO_UNIT else unit)
    measure = measure._replace(scale=measure.scale if measure.scale > 1 else ONE * (scale_of(scale) or 1))
    return Heading(said=Said(measure, "price" if basis_of(unit) == "price" else "", True))


def _are_units(table: Table, row: int) -> bool:
    """Whether a row has only units of several kinds, such as "Tonnes" and "%", however they are written."""
    units = [measure_of(table.text(row, at)) for at in table.value_columns[:_SAMPLE]]
    kinds = {unit_named(each.unit).kind for each in units if each and each.unit}
    is_spelled = any(
        table.text(row, at).istitle() and len(table.text(row, at)) > 4 for at in table.value_columns
    )
    return all(units) and len(kinds) > 1 and is_spelled and "time" not in kinds


def _names_rows(table: Table, row: int) -> bool:
    """Whether "Unit" in a corner heads the names below it, such as wards, and not the units beside it."""
    return row == table.header_rows[-1] and not any(
        measure_of(table.text(row, at)) for at in table.value_columns
    )


def _spelled(context: TableContext, texts: Sequence[str]) -> dict[str, str]:
    """Plain spellings for the headings of one row that are dates, or have one among their words."""
    dated = [text for text in texts if " " in text and _NUMERIC.search(text)]
    beside = " ".join(dated[:_MOST_DATES])
    named = {text: with_months_named(text, beside) for text in dated}
    return named | spellings(context, texts) | _windows(texts) | _dated_units(context.table, texts)


def _dated_units(table: Table, texts: Sequence[str]) -> dict[str, str]:
    """ "2025 $m" is of that year, unless the table is dated otherwise, and so is at that year's prices."""
    found = [each for text in texts if (each := _DATED_UNIT.fullmatch(cleaned(text))) and measure_of(each[2])]
    rows = (*table.header_rows, *table.body_rows[:_SAMPLE]) if len({each[1] for each in found}) == 1 else ()
    dating = (table.kinds[row] if row in table.header_rows else table.kind(row, table.left) for row in rows)
    if any(YEAR in kinds or TIME in kinds for kinds in dating):
        return {}
    spelled = {each[0]: f"{each[1]} ({each[2]})" for each in found}
    return {text: spelled[cleaned(text)] for text in texts if found and cleaned(text) in spelled}


def _windows(texts: Sequence[str]) -> dict[str, str]:
    """ "Last 28 days" beside "Previous 28 days" is the current period."""
    found = {text: match for text in texts if (match := _WINDOW.search(text))}
    if {bool(match["prior"]) for match in found.values()} != {True, False}:
        return {}
    return {
        text: f"{without(text, *match.span())} {'prior' if match['prior'] else 'current'} period".lstrip()
        for text, match in found.items()
    }


def _own_period(context: TableContext, headings: Collection[Heading]) -> str | None:
    """The one "Period 9" or "M9" among the headings, which the title dates."""
    texts = {each.time.part or each.name for each in headings if not each.time.dated}
    numbered = [text for text in texts if (match := NUMBERED_PERIOD.fullmatch(text)) and not match[1]]
    period = combined((context.time,), context.file.fiscal_year_end)[0]
    is_other = context.time.part.startswith("P") and context.time.part not in numbered
    return numbered[0] if period and period.grain == "month" and len(numbered) == 1 and not is_other else None


def _last_year(context: TableContext, headings: Collection[Heading]) -> str | None:
    """The "2025" that stands for the same months of that year, beside "Actual" in a table of June 2026."""
    period = combined((context.time,), context.file.fiscal_year_end)[0]
    if not period or period.grain == "year" or not any(each.scenario == "actual" for each in headings):
        return None
    year = str(period.year - 1)
    return year if {each.word for each in headings if each.time.dated} == {year} else None


def _compare_parts(table: Table, is_dated: bool) -> bool:
    """Whether headings end in a part of the year, or differ only in one: "Q3 margin" and "Q4 margin"."""
    headings = {heading_of(with_months_named(table.heading(at)), "column") for at in table.value_columns}
    if not (is_dated or any(each.time.dated for each in headings)):
        return False
    names = [split.name for each in headings if (split := with_part(each)) is not each]
    return len(set(names)) < len(names) or any(
        re.search(r" (?:Q[1-4]|H[12])$", each.name) for each in headings
    )


def _compare_scenarios(headings: Collection[Heading]) -> bool:
    """Whether "Budget" or "Plan" stands beside other figures of the same thing, and so is no measure."""
    planned = {each.name for each in headings if each.scenario and each.name}
    is_paired = any(
        is_short_for(name, each.name) for name in planned for each in headings if not each.scenario
    )
    is_dated = any(each.time != NO_TIME or each.is_to_date for each in headings)
    return is_paired or is_dated or len({each.scenario for each in headings} - {""}) > 1


@lru_cache(maxsize=1024)
def _as_name(heading: Heading) -> Heading:
    """With no period or scenario to compare, a "Difference" is between groups, and no change."""
    if heading.scenario not in ("budget", "forecast") and not (
        heading.scenario and "diff" in heading.word.lower()
    ):
        return heading
    return replace(heading, name=split_measure(split_statistics(heading.word, True)[0], True)[0], scenario="")


def _is_unit(text: str) -> bool:
    """Whether a heading under another is that one's unit: "kg", but not "Week"."""
    is_symbol = len(text) > 1 and text[0].isalpha() and not text.istitle() and not text.isupper()
    return is_symbol and measure_of(text) is not None
