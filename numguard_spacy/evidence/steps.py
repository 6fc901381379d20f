"""One heading taken apart: its name, and the roles that it gives to its figures."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from numguard_spacy.evidence.dates import with_months_named
from numguard_spacy.evidence.scale_notes import plain_scale
from numguard_spacy.evidence.scenarios import change_of, split_scenario
from numguard_spacy.evidence.times import NO_TIME, Time, times_in, whole_time
from numguard_spacy.quantities.headings import NO_MEASURE, Measure, measure_of, split_measure
from numguard_spacy.quantities.scaling import Basis, Said, basis_of
from numguard_spacy.quantities.statistics import split_statistics
from numguard_spacy.tables.cells import LISTS, LONGEST, folded
from numguard_spacy.tables.names import cleaned, is_total, split_size, without
from numguard_spacy.tables.time_forms import DAY_OR_MONTH, MONTH, NUMBERED_PART, respelled

# A column's heading may hold anything. A label may hold a unit or a period, and a name is taken as it is.
Place = Literal["column", "label", "dated label", "name"]

_FLAGGED = re.compile(r"(.{1,10}\d\d) ?([ABEFPa-fpr])")  # "2026E", "1Q26A"
_FLAGS = {"A": "actual", "B": "budget", "E": "forecast", "F": "forecast", "P": "forecast"}
TO_DATE = re.compile(
    r"(?i)\(?\b(?:fiscal |financial )?(?:f?ytd|year[- ]to[- ]date)\b"
    rf"(?:,? \(?(?:(?P<months>\d\d?) months|(?P<first>{MONTH}) ?(?:[-–]|to) ?{MONTH}(?! ?\d)))?\)?"
)
_WHOLE_YEAR = re.compile(r"(?i)(?<=\d) (?:annual|total)$|^(?:annual|total|full year|year) (?=\d{4}$)")
_PART = rf"(?:q[1-4]|h[12]|{DAY_OR_MONTH}|{NUMBERED_PART})"
_LONE_PART = re.compile(rf"(?i)^{_PART}(?= [^\W\d])|(?<= ){_PART}$")
# Under an amount per share, "(p)" is no mark of a provisional figure.
_SMALL_CHANGE = re.compile(r"(?i)(\b(?:per \w+|eps|dps|dividends?|price)\b.*)\(([pc])\)$")
_SYMBOL_OF_RATE = re.compile(r"(?i:\b(?:rate|growth|return)) \([a-z]\)$")  # "(g)" is then no gram
_JOINED = re.compile(r"([A-Za-z]+[a-z]{2})([A-Z][a-z]+|[A-Z]{3})")  # "BonusPercent", "SalesUSD"
_AT = re.compile(r"@ ?(?=\d)")
_SILENT = Said()
_FULL_YEAR = re.compile(r"(?i)full[- ]year|fy|annual")
_YEAR_END = re.compile(r"(?i)(?:year[- ]end|full[- ]year) ")
_WEEKS = re.compile(r"(?i)^\(\d\d weeks\)$")  # after the day on which they end
_MULTIPLE = re.compile(r"(?i) ?[(,] ?(?:x|times)\)?$")
_EARLIER = ("prior", "previous", "prev", "last")  # beside "YTD"
# Which sign of a variance is the good one: "Var F/(A)", "(Over)/under".
_FAVOURABLE = re.compile(
    r"(?i) ?(?:\b(?:f|fav|b|better|under|over) ?/ ?(?:\(\w+\)|under\b|worse\b)"
    r"|\((?:over|adverse|adv)\) ?/ ?\w+)"
)


@dataclass(frozen=True, slots=True, eq=False)
class Heading:
    """A heading's plain name, and what was taken out of it."""

    name: str = ""
    time: Time = NO_TIME
    said: Said = _SILENT
    statistics: tuple[str, ...] = ()  # in the order of the figures: ("mean", "SD")
    size: int | None = None  # "(N=24)"
    scenario: str = ""  # "actual", "budget", or for a difference "change" and what it is a change on
    is_to_date: bool = False
    is_total: bool = False
    is_full_year: bool = False
    word: str = ""  # the name that it would have, were it no role

    @property
    def counts_events(self) -> bool:
        """Whether it is like "[AEs]", which heads counts of events beside counts of subjects."""
        return self.word.startswith("[") and bool(self.name)

    @property
    def is_balance(self) -> bool:
        """Whether it is like "Balance at 1 May", whose day is not that of the rows under it."""
        return bool(self.name and self.time.part and not self.time.length)

    @property
    def has_role(self) -> bool:
        stated = self.said.basis or self.said.measure != NO_MEASURE or self.time != NO_TIME
        return bool(
            stated or self.statistics or self.size or self.scenario or self.is_to_date or self.is_full_year
        )


@lru_cache(maxsize=16384)
def heading_of(text: str, place: Place) -> Heading:
    """Take "Revenue Q3 2026 ($m)" or "Age, mean (SD)" apart."""
    text = _SMALL_CHANGE.sub(
        lambda each: f"{each[1]}({'pence' if each[2] == 'p' else 'cents'})", text[: 4 * LONGEST]
    )
    name = word = cleaned(_FAVOURABLE.sub(" variance", text.replace("_", " ")) if place == "column" else text)
    if len(name) > LONGEST:
        return Heading(name[:LONGEST])
    (name, size), scenario = split_size(respelled(name)), ""
    if (flagged := _FLAGGED.fullmatch(name)) and whole_time(flagged[1]):
        name, scenario = flagged[1], _FLAGS.get(flagged[2], "")
    name, statistics = split_statistics(name, place == "column")
    name, measure, statistics, basis = _split_unit(name, statistics, place == "column")
    to_date = TO_DATE.search(name)
    name = without(name, *to_date.span()) if to_date else name
    if to_date and len(name) == len("25") and name.isdecimal():
        name = f"20{name}"
    if to_date and folded(name) in _EARLIER:
        name, scenario = "", "prior year"
    if change := change_of(name, place == "column"):
        name, (scenario, time) = "", change
    elif place == "column" and ", " in name and (change := change_of(name.rpartition(", ")[2], True)):
        name, (scenario, time) = name.rpartition(", ")[0], change  # "Exports, % change on 2025"
    else:
        name, time = _split_time(name, place)
        if not scenario:
            name, scenario = split_scenario(name, place == "column", time != NO_TIME or bool(to_date))
        if scenario and time == NO_TIME:  # "Q4 budget"
            name, time = _split_time(name, place)
        if scenario or time != NO_TIME:
            name, other = split_measure(name, place == "column")
            name, measure = _WEEKS.sub("", name), other if measure == NO_MEASURE else measure
    is_full_year = place == "column" and bool(
        _FULL_YEAR.fullmatch(name) or (scenario and _YEAR_END.match(word))
    )
    if place == "column" and folded(name) in LISTS["own_period"]:
        name = ""
    if measure.unit == "%" and not statistics:
        statistics = ("%",)
    if name[:1] == "(" and name.find(")") == len(name) - 1:
        name = name[1:-1]
    total = is_total(name, "" if place == "name" else "-")
    name = "" if total or not any(map(str.isalnum, name)) else name
    said = Said(measure, basis if name or (basis == "price" and measure.unit) else "", bool(name))
    return Heading(name, time, said, statistics, size, scenario, bool(to_date), total, is_full_year, word)


def _split_unit(
    text: str, statistics: tuple[str, ...], is_column: bool
) -> tuple[str, Measure, tuple[str, ...], Basis]:
    """The name, measure, statistics and basis of a heading whose statistics were taken out."""
    basis = "count" if statistics == ("count",) and text else basis_of(text)  # "New homes (no.)"
    if multiple := _MULTIPLE.search(text):
        text, basis = text[: multiple.start()], "rate"
    name, measure = split_measure(plain_scale(text), is_column)
    if is_column and (joined := _JOINED.fullmatch(name)) and measure == NO_MEASURE:
        apart = split_measure(" ".join(joined.groups()), True)
        name, measure = apart if apart[0] == joined[1] and apart[1].unit else (name, measure)
    measure = NO_MEASURE if _SYMBOL_OF_RATE.search(text) else measure
    if (
        not name
        and (per := re.search(r"(?i)\bper (?!cent).*", text.partition("except")[0]))
        and per[0].strip(")") not in (measure.unit or "")
    ):
        name = per[0].strip(")")  # "Euros per head"
    if statistics and measure == NO_MEASURE and name.islower() and (alone := measure_of(name)):
        name, measure = "", alone  # "Median, mo"
    if "%" in statistics and "count" not in statistics and {*statistics} != {"%"}:  # "HbA1c (%), mean (SD)"
        statistics, measure = tuple(each for each in statistics if each != "%"), Measure("%")
        statistics = statistics if statistics[0] in ("mean", "median") else ("", *statistics)
    return name, measure, statistics, basis


def among(heading: Heading, others: Iterable[Heading]) -> Heading:
    """A heading such as "Frequency", which is a measure where the others are, and not beside "Percent"."""
    if heading.word.lower() not in LISTS["doubtful_statistics"]:
        return heading
    rest = [each for each in others if each.word != heading.word]
    is_measure = any(each.name for each in rest) and not any(
        each.statistics and not each.name for each in rest
    )
    return Heading(heading.word, word=heading.word) if is_measure else heading


def with_part(heading: Heading) -> Heading:
    """A column's heading, with the "Q3" of "Margin Q3" as its time."""
    if heading.time != NO_TIME or not (found := _LONE_PART.search(heading.name)):
        return heading
    rest = heading_of(without(heading.name, *found.span()), "column")
    said = rest.said if heading.said.measure == NO_MEASURE else heading.said
    return replace(
        heading,
        name=rest.name,
        time=whole_time(found[0]) or Time(part=found[0]),
        said=said,
        scenario=heading.scenario or rest.scenario,
    )


def _split_time(text: str, place: Place) -> tuple[str, Time]:
    if time := whole_time(_WHOLE_YEAR.sub("", text)):
        return "", time
    found = times_in(spelled := with_months_named(_AT.sub("at ", text)))
    if len(found) != 1 or found[0][3]:
        return text, NO_TIME
    time, start, end, _ = found[0]
    is_day = time.part[-1:].isdigit() != time.part[:1].isdigit() and len(time.part) > 4
    is_balance = spelled[start:].lower().startswith(("at ", "as ")) or (
        is_day and spelled[:start].rstrip()[-1:] in ",-–—"
    )
    is_balance = (is_balance and bool(time.part)) or spelled[:start].lower().endswith("total, ")
    if place in ("label", "name") and not is_balance:
        return text, NO_TIME
    return without(spelled, start, end), time
