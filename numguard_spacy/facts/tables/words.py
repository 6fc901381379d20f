"""What a heading says: a name, a period and a unit."""

import re
from contextlib import suppress
from datetime import date, datetime, timedelta
from decimal import Decimal
from functools import cache, lru_cache
from typing import NamedTuple

from numguard_spacy import lexicon
from numguard_spacy.quantities.dates import parse_period
from numguard_spacy.quantities.period import Period
from numguard_spacy.quantities.quantity import ONE, Unit
from numguard_spacy.quantities.unit_table import UnitTable
from numguard_spacy.quantities.vocabulary import SCALE_LETTERS, SCALES, word_sets

WORDS = word_sets("tables")
ROLES, SYNONYMS = (
    {word: role for role, words in lexicon.load("tables")[table].items() for word in lexicon.entries(words)}
    for table in ("columns", "synonyms")
)

_LONGEST = 300  # characters: a longer text is no heading, and is not searched for units and periods
_LETTERS = re.compile(r"[^\W\d_]+")
_FILLER = re.compile(r"^(?:(?:amounts |figures |all )*in )|\bof\b|,? (?:except|unless) .*", re.IGNORECASE)
_THOUSANDS = re.compile(r"(?<![\d,.])['’]?000['’]?s?(?![\d,])")
_BRACKETS = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_GROUP_SIZE = re.compile(r"[(\[,]? ?\bn ?= ?(\d[\d,]{0,14})[)\]]?", re.IGNORECASE)
_SECOND_FIGURE = re.compile(
    r"(?:^|[,;] ?| )(?:n(?:/N)?|no\.|count|mean|median) ?(?:± ?(\w+)|[(\[]([^()\[\]]*)[)\]])$", re.IGNORECASE
)
_CONFIDENCE = r"\d\d(?:\.\d)? ?% ?CI"
_INTERVAL = re.compile(rf"[(\[]{_CONFIDENCE}[)\]]", re.IGNORECASE)
_P_VALUE = re.compile(r"p(?:[- ]?val(?:ue)?)?[*†‡]*", re.IGNORECASE)
_EXTREMES = re.compile(r"min(?:imum)?\W+max(?:imum)?", re.IGNORECASE)
_ENDING_STATISTIC = re.compile(r"(.*[^ ,]), (mean|median|sd|se|sem)", re.IGNORECASE)
_RANGE = rf"range|iqr|{_EXTREMES.pattern}|q1\W+q3|{_CONFIDENCE}"
_ENDS = re.compile(rf"(?:^|\W)(?:{_RANGE})$", re.IGNORECASE)
_STATISTIC = re.compile(rf"n|mean|median|sd|se|min(?:imum)?|max(?:imum)?|{_RANGE}", re.IGNORECASE)
_MAY_BE_PERIOD = re.compile(r"(?=.{0,60}\d)[\w\s.,:/'’–+()\u00a0-]{1,60}", re.ASCII)
_SHORT_MONTH = re.compile(r"[A-Za-z]{3}-\d\d")
_QUARTER_CODE = re.compile(r"(\d{4})[ _]?([QH]\d)", re.IGNORECASE)
_SERIAL = re.compile(r"[3-5]\d{4}")  # 1982 to 2064
_PUNCTUATION = " ,;:-–—/"


class Measure(NamedTuple):
    """A unit as it is spelled, and the scale that figures in it are written in."""

    unit: str | None = None
    scale: Decimal = ONE


NO_MEASURE = Measure()


class Heading(NamedTuple):
    """A column's heading or a row's name, taken apart."""

    name: str = ""
    period: str | None = None
    measure: Measure = NO_MEASURE
    second: str = ""  # what a cell's bracketed figure is: "%" for "n (%)", "SD" for "mean (SD)"
    size: int | None = None  # "(N=24)"


@cache
def _units() -> UnitTable:
    return UnitTable()


@lru_cache(maxsize=4096)
def unit_named(spelling: str) -> Unit:
    return _units().named(spelling[:_LONGEST])


def folded(text: str) -> str:
    return " ".join(text.replace("_", " ").lower().split())


@lru_cache(maxsize=16384)
def is_total(text: str, heading: str = "") -> bool:
    word = folded(text).rstrip(":")
    first, _, plural = word.partition(" ")  # "All ages", under "Age group"
    return word in WORDS["totals"] or (first == "all" and len(plural) > 3 and plural[:-1][:4] in heading)


def is_p_value(name: str) -> bool:
    return _P_VALUE.fullmatch(name) is not None


def statistic_of(name: str) -> str | None:
    """What prose calls a row that only says how its section's measure is summed up: "Mean", "Min, Max"."""
    if not _STATISTIC.fullmatch(name):
        return None
    return (
        "range" if _EXTREMES.fullmatch(name) else name.lower() if name.isalpha() and name.istitle() else name
    )


@lru_cache(maxsize=4096)
def names_range(label: str) -> bool:
    return _ENDS.search(label[-_LONGEST:]) is not None


@lru_cache(maxsize=4096)
def split_statistic(label: str) -> tuple[str, str | None]:
    """The measure and the statistic of "Age, mean" or "Age, SD"."""
    match = _ENDING_STATISTIC.fullmatch(label) if len(label) <= _LONGEST else None
    return (match[1], match[2]) if match else (label, None)


@lru_cache(maxsize=4096)
def measure_of(text: str) -> Measure | None:
    """What a text says if it is wholly a unit or a scale: "$m", "in thousands of euros", "mg/dL"."""
    text = _FILLER.sub("", text[:_LONGEST]).strip(_PUNCTUATION)
    if text.lower() in WORDS["percent"]:
        return Measure("%")
    if _is_unit(text) and text != "K":
        return Measure(text)
    if glued := _units().scaled_currency(text):
        return Measure(glued[0].name, glued[1])
    for match in (*_THOUSANDS.finditer(text), *_LETTERS.finditer(text)):
        word = match[0].lower()
        if (scale := Decimal(1000) if "000" in word else SCALES.get(word)) is None:
            continue
        rest = (text[: match.start()] + text[match.end() :]).strip(_PUNCTUATION)
        if not rest and (word not in SCALE_LETTERS or match[0].isupper()):
            return Measure(None, scale)
        if _is_unit(rest) and (word not in SCALE_LETTERS or unit_named(rest).kind == "money"):
            return Measure(rest, scale)
    return None


def _is_unit(text: str) -> bool:
    found = _units().at(text, 0)
    return found is not None and found[1] == len(text)


@lru_cache(maxsize=16384)
def period_of(text: str) -> Period | None:
    """A period as people type it, or as spreadsheets and data frames print it."""
    if not _MAY_BE_PERIOD.fullmatch(text):
        return None
    with suppress(ValueError):
        if _SHORT_MONTH.fullmatch(text):
            return Period.on(datetime.strptime(text, "%b-%y").date()).within("month")
        if text[4:5] == text[7:8] == "-":
            return Period.on(datetime.fromisoformat(text).date())
    code = _QUARTER_CODE.fullmatch(text)
    return parse_period(f"{code[1]}-{code[2].upper()}" if code else text)


def serial_day(text: str) -> date | None:
    """The day that a spreadsheet shows as a number, where its cell has lost its format."""
    return date(1899, 12, 30) + timedelta(int(text)) if _SERIAL.fullmatch(text) else None


def day_of(text: str) -> date | None:
    period = period_of(text)
    return date.fromordinal(period.first) if period and period.grain == "day" else None


@lru_cache(maxsize=16384)
def heading_of(text: str, *, is_column: bool = True) -> Heading:
    """Take "Revenue Q3 2026 ($m)" apart. A row's name loses only a unit that is clearly marked."""
    text = " ".join((text if " " in text else text.replace("_", " ")).split())
    if len(text) > _LONGEST:
        return Heading(text)
    size, second, measure = None, "", NO_MEASURE
    if stated := _GROUP_SIZE.search(text):
        size, text = int(stated[1].replace(",", "")), _without(text, stated)
    if pair := _SECOND_FIGURE.search(text):
        second = pair[1] or pair[2]
        text = (
            _without(text, pair) if second == "%" else text[: pair.start(pair.lastindex or 0)].rstrip("([± ")
        )
    if (interval := _INTERVAL.search(text)) and interval.start():
        text = _without(text, interval)
    for brackets in _BRACKETS.finditer(text):
        if (found := measure_of(brackets[1])) or brackets[1].lower() in WORDS["counts"]:
            measure, text = found or NO_MEASURE, _without(text, brackets)
            break
        if brackets[1].startswith("% "):  # "(% of sales)" is part of the name too
            measure = Measure("%")
            break
    else:
        text, measure = _split_measure(text)
    if measure.unit == "m" and WORDS["lengths"].isdisjoint(text.lower().split()):
        measure = Measure(None, SCALES["m"])
    text, period = _split_period(text) if is_column else (text, None)
    if period and measure == NO_MEASURE:
        text, measure = _split_measure(text)
    return Heading(text, period, measure, second, size)


def _without(text: str, match: re.Match[str]) -> str:
    rest = " ".join(f"{text[: match.start()]} {text[match.end() :]}".split())
    return rest.replace(" ,", ",").strip(_PUNCTUATION)


def _split_measure(text: str) -> tuple[str, Measure]:
    """A unit after a comma or "in", or else a last word that can only be one: "Margin %", "sales usd"."""
    words = text.split()
    for count in range(min(4, len(words)), 0, -1):
        name, tail = " ".join(words[:-count]), " ".join(words[-count:])
        if not (found := measure_of(tail)):
            continue
        is_marked = name.endswith(",") or tail.startswith("in ")
        is_sign = not tail.isalpha() or tail.upper() in unit_named(tail).currencies or found.unit == "%"
        kind = unit_named(found.unit).kind if found.unit else None
        if is_marked or (kind in ("money", "percent") and (is_sign or found.scale > 1)):
            return name.rstrip(_PUNCTUATION), found
    if words and words[0] == "%":
        return " ".join(words[1:]), Measure("%")
    if text.endswith("%") and text[-2:-1].isalpha():
        return text[:-1], Measure("%")
    return text, NO_MEASURE


def _split_period(text: str) -> tuple[str, str | None]:
    words = text.replace("(", " ").replace(")", " ").split()
    if period := period_of(text):
        return "", str(period)
    for count in range(min(3, len(words) - 1), 0, -1):
        for part, rest in ((words[-count:], words[:-count]), (words[:count], words[count:])):
            period = period_of(" ".join(part).strip(_PUNCTUATION))
            # "Change vs 2025" is not a figure of 2025, and "Fortune 1000" names no year.
            if period and period.year >= 1900 and rest[-1].lower() not in WORDS["compared"]:
                return " ".join(rest).strip(_PUNCTUATION), str(period)
    return text, None
