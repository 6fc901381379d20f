"""One heading taken apart: its name, and the roles that it gives to its figures."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from numguard_spacy import lexicon
from numguard_spacy.evidence.times import NO_TIME, Time, combined, times_in, whole_time, with_months_named
from numguard_spacy.quantities.headings import NO_MEASURE, Measure, split_measure
from numguard_spacy.quantities.scaling import Said, basis_of
from numguard_spacy.quantities.statistics import split_statistics
from numguard_spacy.tables.cells import LISTS, LONGEST, folded
from numguard_spacy.tables.names import PUNCTUATION, cleaned, is_total, split_size, without
from numguard_spacy.tables.time_forms import MONTH

# A column's heading may hold anything. A label may hold a unit or a period, and a name is taken as it is.
Place = Literal["column", "label", "dated label", "name"]

_TABLES = lexicon.load("tables")
_SCENARIOS = {word: name for name, words in _TABLES["scenarios"].items() for word in lexicon.entries(words)}
_FLAGGED_YEAR = re.compile(r"((?:19|20)\d\d|FY ?\d\d) ?([ABEFPa-fpr])")
_FLAGS = {"A": "actual", "B": "budget", "E": "forecast", "F": "forecast", "P": "forecast"}
_TO_DATE = re.compile(r"(?i)\(?\b(?:f?ytd|year[- ]to[- ]date)\b\)?")
_WHOLE_YEAR = re.compile(r"(?i)(?<=\d) (?:annual|total)$|^(?:annual|total|full year|year) (?=\d{4}$)")
_LONE_PART = re.compile(rf"(?i)^(?:q[1-4]|h[12]|{MONTH})(?= [^\W\d])|(?<= )(?:q[1-4]|h[12]|{MONTH})$")
_AT = re.compile(r"@ ?(?=\d)")
_SILENT = Said()
_IN_PERCENT = (("%", "mean"), ("%", "median"))  # "HbA1c (%), mean (SD)"
# Which sign of a variance is the good one, as in "Var F/(A)".
_FAVOURABLE = re.compile(r"(?i) ?\b(?:f|fav|b|better) ?/ ?\((?:a|u|adv|unfav|w|worse)\)")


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
        return bool(stated or self.statistics or self.size or self.scenario or self.is_to_date)


@lru_cache(maxsize=16384)
def heading_of(text: str, place: Place) -> Heading:
    """Take "Revenue Q3 2026 ($m)" or "Age, mean (SD)" apart."""
    name = word = cleaned(_FAVOURABLE.sub(" variance", text.replace("_", " ")) if place == "column" else text)
    if len(name) > LONGEST:
        return Heading(name[:LONGEST])
    (name, size), scenario = split_size(name), ""
    if flagged := _FLAGGED_YEAR.fullmatch(name):
        name, scenario = flagged[1], _FLAGS.get(flagged[2], "")
    name, statistics = split_statistics(name, place == "column")
    basis = basis_of(name)
    name, measure = split_measure(name, place == "column")
    if statistics[:2] in _IN_PERCENT:
        statistics, measure = tuple(each for each in statistics if each != "%"), Measure("%")
    to_date = _TO_DATE.search(name)
    name = without(name, *to_date.span()) if to_date else name
    time = NO_TIME
    if change := _change(name, place):
        name, (scenario, time) = "", change
    else:
        name, time = _split_time(name, place)
        if not scenario:
            name, scenario = _split_scenario(name, place, time != NO_TIME or bool(to_date))
        if measure == NO_MEASURE and (scenario or time != NO_TIME):
            name, measure = split_measure(name, place == "column")
    if place == "column" and folded(name) in LISTS["own_period"]:
        name = ""
    if measure.unit == "%" and not statistics:
        statistics = ("%",)
    if name[:1] == "(" and name.find(")") == len(name) - 1:
        name = name[1:-1]
    total = is_total(name, "" if place == "name" else "-")
    name = "" if total or not any(map(str.isalnum, name)) else name
    said = Said(measure, basis if name else "", bool(name))
    return Heading(name, time, said, statistics, size, scenario, bool(to_date), total, word)


def with_part(heading: Heading) -> Heading:
    """A column's heading, with the "Q3" of "Margin Q3" as its time."""
    if heading.time != NO_TIME or not (found := _LONE_PART.search(heading.name)):
        return heading
    rest = heading_of(without(heading.name, *found.span()), "column")
    said = rest.said if heading.said.measure == NO_MEASURE else heading.said
    return replace(
        heading,
        name=rest.name,
        time=Time(part=found[0]),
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
    is_balance = is_balance and bool(time.part)
    if place in ("label", "name") and not is_balance:
        return text, NO_TIME
    return without(spelled, start, end), time


def _split_scenario(text: str, place: Place, is_dated: bool) -> tuple[str, str]:
    words = folded(text).strip("()").split()
    if scenario := _SCENARIOS.get(" ".join(words)):
        return ("", scenario) if place == "column" or is_dated or len(text) > 4 else (text, "")
    if place == "column" and len(words) > 1:
        parts = text.split()
        if words[-2] not in LISTS["prepositions"] and (scenario := _SCENARIOS.get(words[-1].strip("()"))):
            return " ".join(parts[:-1]).strip(PUNCTUATION), scenario if words[-1] != "plan" else ""
        if words[0] in ("actual", "budget", "budgeted", "forecast", "projected", "py"):
            return " ".join(parts[1:]).strip(PUNCTUATION), _SCENARIOS[words[0]]
    return text, ""


def _change(text: str, place: Place) -> tuple[str, Time] | None:
    """The scenario and the period of a heading over differences: "Var to budget", "2026 vs 2025"."""
    found = times_in(text)
    rest = text
    for _, start, end, _ in reversed(found):
        rest = rest[:start] + rest[end:]
    rest = re.sub(rf"(?<=vs )(?:{MONTH}|q\d)", "", rest.lower().replace("vs.", "vs"))
    rest = "change" if rest.strip() in ("+", "±", "+/-") else rest
    words = set(re.findall(r"[^\W\d_]+(?:/[ymq]\b)?", rest))
    is_pair = len(found) == 2 and words <= {"from", "over", "v", "compared", "with"} and bool(words)
    if not is_pair and (
        words.isdisjoint(LISTS["changes"]) or words - LISTS["changes"] - LISTS["change_fillers"]
    ):
        return None
    if place != "column" and not (is_pair or "%" in text or words & {"percent", "percentage", "yoy"}):
        return None
    dated = sorted(
        (period, time, is_base) for time, _, _, is_base in found if (period := combined((time,), None)[0])
    )
    own = dated[-1][1] if dated and (len(dated) > 1 or not dated[0][2]) else NO_TIME
    if len(dated) == 1 and dated[0][0].days > 371:
        own = NO_TIME
    if words & {"budget", "plan", "target"}:
        return "variance to budget", own
    if "forecast" in words:
        return "variance to forecast", own
    is_yearly = len(dated) == 2 and dated[0][0].shift(1, "year") == dated[1][0]
    if is_yearly or words & {"yoy", "y/y", "py", "ly", "year", "yr"}:
        return "change on prior year", own
    if len(dated) == 2 and dated[1][0].previous() != dated[0][0]:
        return f"change since {dated[0][0]}", own
    return "variance" if words & {"var", "variance", "fav"} else "change", own
