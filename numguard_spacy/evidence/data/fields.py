"""One object's fields, sorted into those that hold figures and those that say what the figures are of."""

import re
from calendar import day_name, month_name
from dataclasses import dataclass, field
from datetime import UTC, datetime
from decimal import Decimal
from typing import Any

from numguard_spacy import lexicon
from numguard_spacy.evidence.data.keys import GRAINS, READER, YEAR_KEYS, Key, listed, read_key
from numguard_spacy.evidence.data.money import (
    MINOR,
    give_currencies,
    only_currency,
    payment_marks,
    scale_in,
    share_minor_units,
)
from numguard_spacy.evidence.data.relative import pair_with_earlier
from numguard_spacy.evidence.data.shapes import EPOCHS, Row, is_epoch, with_rows
from numguard_spacy.evidence.data.values import (
    CODE,
    NUMBER,
    YEARS,
    Amount,
    Moment,
    Text,
    currency_in,
    value_in,
)
from numguard_spacy.evidence.data.wrappers import shown, unwrapped
from numguard_spacy.quantities.dates import parse_period
from numguard_spacy.quantities.period import Grain, Period
from numguard_spacy.quantities.vocabulary import CARDINALS

MAX_NAME = 80  # characters; a longer text is prose
MAX_NAME_WORDS = 8
TIME = "time"  # the facet for the time of day

_QUARTER = re.compile(r"[QH][1-4]")
_OPENS_WITH_NUMBER = re.compile(r"\d+ [A-Z]")  # in "7 Seas Grill", a draft's reader sees a number
_DIGIT = re.compile(r"\d")
_SENSES = {
    key: (text.partition(":")[0], frozenset(lexicon.entries(text.partition(":")[2])))
    for key, text in lexicon.load("keys")["senses"].items()
}
_PAGING, _WHOLE_UNITS = listed("paging"), listed("units", "keys")
_ANNOTATION = re.compile(r"\[(Hg|H2O)\]")  # "mm[Hg]", in the notation of health records
_COMPACT_DAY = re.compile(r"((?:19|20)\d\d)(0[1-9]|1[0-2])(\d\d)?")
_LEAST_TIME = EPOCHS.start
_PHONE = 10**6  # a smaller number under `phone` counts calls
_PLACES, _SCORES = listed("search", "places"), listed("search", "scores")
_DEADLINES = listed("time", "deadlines")
_WEEKDAYS = frozenset(day_name)
_IN_FULL = {name[:3]: name for name in (*day_name, *month_name[1:])}
_ADDRESS = ("http://", "https://", "data:")
_TIME_WORDS = ("at", "time", "timestamp", "ts", "dt", "date", "created", "updated", "timestamps", "index")
_CALENDAR: dict[Grain, range] = {"year": YEARS, "quarter": range(1, 5), "month": range(1, 13)}
_NO_UNITS, _TOTALS, _SUCCESSES = listed("units", "none"), listed("totals"), listed("successes")


@dataclass(slots=True)
class Fields:
    """An object as read. Its `entries` hold numbers, Amounts, Moments, Texts, lists and other Fields."""

    entries: list[tuple[str, Key, Any]] = field(default_factory=list)
    names: dict[str, str] = field(default_factory=dict)
    units: dict[str, str] = field(default_factory=dict)  # by the words of the key; "" for any figure
    dates: dict[str, tuple[Key, Moment]] = field(default_factory=dict)  # by `Key.dating`
    currency: str | None = None
    currencies: dict[str, str] = field(default_factory=dict)  # by the first word of the key
    measure: Key | None = None
    grain: Grain | None = None
    figures: int = 0  # how many of its entries are figures, or may hold some
    is_total: bool = False
    scale: Decimal | None = None  # of its amounts, and of those below it
    marks: int = 0  # of a payment service


def read_fields(data: dict[str, Any], is_row: bool = False) -> Fields:
    found = Fields()
    if type(data.get("nanos")) is int and NUMBER.fullmatch(
        units := str(data.get("units", 0))
    ):  # money, in two parts
        amount = Decimal(units.replace(",", "")) + Decimal(data["nanos"]).scaleb(-9).normalize()
        data = {key: value for key, value in data.items() if key not in ("units", "nanos")} | {
            "amount": amount
        }
    calendar: dict[str, str] = {}
    children, dates, buckets, has_earlier = [], [], [], False
    paging = _PAGING if len(_PAGING.intersection(data)) > 1 else ()
    for written, value in (data if type(data) is Row else with_rows(data)).items():
        key, kind = read_key(written), type(value)
        if key.is_plain and (kind is int or (kind is Decimal and value.is_finite())) and value < _LEAST_TIME:
            found.entries.append((written, key, value))  # as most are
            found.figures += 1
            continue
        if kind is dict or kind is list:
            kind = type(value := _plain(written, key, value))
        if (sense := _SENSES.get(written.lower())) and not sense[1].isdisjoint(map(str.lower, data)):
            key = read_key(sense[0])
        if value is None or written in paging or (key.kind and _is_plumbing(key, value, is_row)):
            continue
        if key.kind == "ending" and kind in (int, str):
            found.entries.append((written, key, Text(f"ending in {value}")))
            continue
        if key.kind in ("scale", "unit") and _note_scale(found, key, value, data):
            continue
        has_earlier = has_earlier or "scenario" in key.roles or "last " in key.text
        if kind is str:
            if (value := _read_string(found, key, value, is_row)) is None:
                continue
            kind = type(value)
        if kind is Decimal and not value.is_finite():  # NaN stands for a missing value
            continue
        if kind is int or kind is Decimal:
            if (key.kind or key.grain or key.text in YEAR_KEYS or value > EPOCHS.start) and (
                value := _read_number(found, key, value, calendar, is_row)
            ) is None:
                continue
            kind = type(value)
        if kind is bool:
            if value and is_row and key.text:
                found.names[key.text] = key.text.removeprefix("is ")
        elif kind is dict and key.kind == "unit":
            found.units |= {read_key(name).text: unit for name, unit in value.items() if type(unit) is str}
        elif kind is dict:
            children.append((written, key, child := read_fields(value, is_row and len(data) == 1)))
            found.entries.append((written, key, child))
            found.figures += child.figures > 0
        elif kind is Moment and value.name and key.dating == "other":
            buckets.append((key, value))
        elif kind is Moment and not _is_fact(found, key, value):
            dates.append((written, key, value))
        else:
            found.entries.append((written, key, value))
            found.figures += kind is not Moment and kind is not Text
    if is_row and found.figures and len(found.dates) < 2 and "own" not in found.dates and not calendar:
        _date_by_event(found, buckets)
    for key, moment in buckets:
        found.names[key.text or "name"] = moment.name
        found.entries.append((key.text, key, Text(moment.name)))
    if not found.figures:  # so its date is not the period of some figures, but what it has to say
        found.entries += dates
    elif "own" in found.dates:
        if not _WEEKDAYS.isdisjoint(found.names.values()):  # it repeats the date, and would split the series
            found.names = {name: text for name, text in found.names.items() if text not in _WEEKDAYS}
        if clock := found.dates["own"][1].clock:
            found.names[TIME] = clock
    if "status" in found.names and found.figures and not is_row and _has_key(data, found.names["status"]):
        del found.names["status"]  # a run that "failed" has tests that "passed"
    found.marks = payment_marks(data)
    found.currency = found.currency or only_currency(found.entries)
    if found.currencies and len(set(found.currencies.values())) > 1:
        found.currency = found.currencies.get("currency")  # an amount with no prefix may be in either
        give_currencies(found.entries, found.currencies)
    share_minor_units(found.entries)
    if is_row and found.figures and len(found.entries) > found.figures:
        _drop_ranking(found)
    if has_earlier:
        pair_with_earlier(found.entries, is_row)
    if calendar:
        _join_calendar(found, calendar)
    if children:
        _adopt_descriptions(found, children, is_row)
    return found


def _has_key(data: dict[str, Any], word: str) -> bool:
    """Whether a word is a key of an object, or of one just below it."""
    inner = (each[0] if type(each) is list and each else each for each in data.values())
    return word in data or any(type(each) is dict and word in each for each in inner)


def _plain(written: str, key: Key, value: Any) -> Any:
    """What an object or a list stands for, if that is one value."""
    is_coded = written == "code" or key.kind == "measure" or (key.kind == "unit" and type(value) is list)
    if is_coded and type(value) is dict and any(type(each) in (int, Decimal) for each in value.values()):
        return value
    if is_coded and (
        len(value) <= 3 and (text := shown(value)) and (type(value) is dict or key.kind == "unit")
    ):
        return text
    if type(value) is dict:
        return unwrapped(value)
    if len(value) == 2 and type(value[1]) is str and is_epoch(value[0]):  # a timed sample
        return value[1]
    return value[0] if len(value) == 1 and key.kind == "name" else value


def _is_plumbing(key: Key, value: Any, is_row: bool) -> bool:
    if key.kind != "envelope":
        return key.kind == "plumbing"
    if type(value) is str:
        return not (is_row and key.text in ("kind", "system") and "#" not in value)
    if key.text == "status code":
        return not is_row
    return type(value) is bool or (value == 1 and key.text in _SUCCESSES and not is_row)


def _note_scale(found: Fields, key: Key, value: Any, data: dict[str, Any]) -> bool:
    """Take a field such as `"unit": "USD millions"` for the scale of its object's amounts, if it is one."""
    if key.kind == "unit" and (type(value) is not str or value[:1].isdigit() or " " in key.text):
        return False
    if not (scale := scale_in(key, value, data)):
        return False
    found.scale = scale
    if type(value) is str and len(codes := READER.unit(value).currencies) and (scale > 1 or len(codes) == 1):
        found.currency = found.currency or ("USD" if "USD" in codes else min(codes))
    return True


def _drop_ranking(found: Fields) -> None:
    """A search result's page and relevance say nothing of its subject, and would support stray numbers."""
    if any(type(value) is Text and len(value.text) > MAX_NAME for _, _, value in found.entries):
        kept = [
            (written, key, value)
            for written, key, value in found.entries
            if not (type(value) is int and key.text in _PLACES)
            and not (type(value) is Decimal and key.text in _SCORES and value < 1)
        ]
        found.figures, found.entries = found.figures - len(found.entries) + len(kept), kept


def _read_string(found: Fields, key: Key, text: str, is_row: bool) -> Any:
    """The entry that a string makes, or None if it only describes its object."""
    text = text.strip()
    if not text or text.startswith(_ADDRESS):
        return None
    if len(text) > MAX_NAME or text.count(" ") >= MAX_NAME_WORDS or "\n" in text or text[0] in "{[":
        return Text(text)
    if not _DIGIT.search(text) or _QUARTER.fullmatch(text):
        return _read_word(found, key, text, is_row)
    if text.isdigit() and key.dating == "own" and (day := _compact_day(key, text)):
        return day
    if key.kind != "id" and (value := value_in(text, is_row or key.dating != "other")) is not None:
        is_name = key.kind in ("name", "unit") and type(value) is Amount
        if not is_name:
            return value
    if key.kind in ("unit", "measure"):
        return _read_word(found, key, text, is_row)
    is_name = key.kind in ("id", "name") or bool(CODE.fullmatch(text))
    if is_name or is_row:
        found.names[key.text or "name"] = text if key.kind == "id" else text.replace("_", " ")
    return None if is_name and not _OPENS_WITH_NUMBER.match(text) else Text(text)


def _compact_day(key: Key, digits: str) -> Any:
    """20260304 under `date`, or 202603 under `month`."""
    if (
        (parts := _COMPACT_DAY.fullmatch(digits))
        and (key.grain or "date" in key.text.split())
        and not key.unit
    ):
        return value_in("-".join(filter(None, parts.groups())), True)
    return None


def _read_word(found: Fields, key: Key, text: str, is_row: bool) -> Text | None:
    lower = text.lower()
    if key.kind == "currency" and text in ("GBp", "GBX"):  # as share prices are quoted
        found.currency, found.scale = "GBP", MINOR
    elif key.kind == "currency" and (code := currency_in(text)):
        found.currency, found.currencies[key.text.partition(" ")[0]] = code, code
    elif key.kind == "grain" and lower in GRAINS:
        found.grain = GRAINS[lower]
    elif key.kind == "unit" and not (is_row and _is_a_name(text)):
        if lower not in _NO_UNITS:
            owner = "" if key.text in _WHOLE_UNITS else key.text.rpartition(" ")[0]
            found.units[owner] = currency_in(text) or _ANNOTATION.sub(r"\1", text)
    elif key.kind == "measure":
        found.measure = read_key(text)
    elif lower in _TOTALS:
        found.is_total = True
    elif lower not in _SUCCESSES:
        found.names[key.text or "name"] = (key.kind != "name" and _IN_FULL.get(text)) or text.replace(
            "_", " "
        )
        if not CARDINALS.keys().isdisjoint(lower.replace("-", " ").split()):
            return Text(text)
    return None


def _is_a_name(unit: str) -> bool:
    """A row's `unit` may be a ward, a flat or a part of a firm."""
    is_unknown = READER.unit(unit).kind == "count" and not currency_in(unit) and unit.lower() not in _NO_UNITS
    return is_unknown and not unit[0].islower() and "/" not in unit


def _read_number(found: Fields, key: Key, number: Any, calendar: dict[str, str], is_row: bool) -> Any:
    """The entry that a number makes, or None if it only describes its object."""
    if not -(10**30) < number < 10**30 or number != (whole := int(number)):
        return number
    if key.text.rpartition(" ")[2] in _TIME_WORDS and (whole in EPOCHS or whole // 1000 in EPOCHS):
        at = datetime.fromtimestamp(whole if whole in EPOCHS else whole // 1000, UTC)
        return Moment(Period.on(at.date()), f"{at:%H:%M}".replace("00:00", ""), True)
    if key.dating == "own" and (day := _compact_day(key, str(whole))):
        return day
    if (
        key.dating == "own"
        and key.grain
        and (not key.unit or key.text == "yr")
        and whole in _CALENDAR.get(key.grain, ())
    ):
        calendar[key.grain] = _spelled(key, whole)
        return None
    if (key.kind == "year" or key.text in YEAR_KEYS) and whole in YEARS and not key.roles:
        return Moment(Period.of("year", whole))
    is_id = key.kind == "id" and (whole >= _PHONE or not key.text.endswith("phone"))
    if is_id or key.text in ("name", "key", "label") or (key.kind == "position" and is_row):
        found.names[key.text] = str(whole)
        return None
    return number


def _is_fact(found: Fields, key: Key, moment: Moment) -> bool:
    """Note a date that gives its object's period. It is a fact too if it is the date of something."""
    if key.dating == "other" or key.dating in found.dates:
        return True
    found.dates[key.dating] = key, moment
    return moment.period.grain == "day" and not key.grain and (key.dating != "own" or bool(key.event))


def _date_by_event(found: Fields, buckets: list[tuple[Key, Moment]]) -> None:
    """A row with no name but an id goes by its only date: a payout's arrival, or a cohort's month."""
    events = buckets or [(key, value) for _, key, value in found.entries if type(value) is Moment]
    if len(events) != 1 or not _DEADLINES.isdisjoint((key := events[0][0]).text.split()):
        return
    is_a_heading = buckets and (key.grain or key.kind == "name")  # "signup_month", but not "opened"
    if is_a_heading or all(read_key(name).kind == "id" for name in found.names):
        found.dates["own"] = events.pop()


def _spelled(key: Key, number: int) -> str:
    if key.grain == "year":
        return f"FY{number}" if {"fiscal", "fy"} & set(key.text.split()) else str(number)
    return month_name[number] if key.grain == "month" else f"Q{number}"


def _join_calendar(found: Fields, calendar: dict[str, str]) -> None:
    """Make one period of a `year` and a `month` or `quarter`. Without a year, they are names."""
    name = calendar.pop("year", "")
    found.names |= calendar
    part = next((part for part in ("month", "quarter") if part in found.names), None)
    if name and part and parse_period(whole := f"{found.names[part]} {name}"):
        name = whole
        found.names = {key: text for key, text in found.names.items() if key not in ("month", "quarter")}
    if period := parse_period(name):
        found.dates.setdefault("own", (read_key(""), Moment(period, name=name)))


def _adopt_descriptions(found: Fields, children: list[tuple[str, Key, Fields]], is_row: bool) -> None:
    """An object inside another describes it if it has no figures, or is the only one there with a name."""
    named = [child for _, _, child in children if "name" in child.names]
    for _, key, child in children:
        if child.figures and (len(named) != 1 or named[0] is not child):
            continue
        if is_row or any(read_key(name).kind in ("name", "id") for name in child.names):
            for name, text in child.names.items():
                found.names.setdefault(key.text if name == "name" else f"{key.text} {name}", text)
            child.names = {}
        found.currency = found.currency or child.currency
        found.grain = found.grain or child.grain
        if not child.figures:
            found.measure, found.scale = found.measure or child.measure, found.scale or child.scale
        if not child.figures and (key.dating == "own" or not key.name):
            found.dates = child.dates | found.dates
            child.entries = [entry for entry in child.entries if entry[1].dating == "other"]
