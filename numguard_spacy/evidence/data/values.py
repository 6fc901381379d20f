"""The amount, date or text that a string of JSON holds."""

import re
from contextlib import suppress
from datetime import date
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from numguard_spacy.evidence.data.keys import READER
from numguard_spacy.quantities.dates import parse_period
from numguard_spacy.quantities.period import Period
from numguard_spacy.text.layout import Layout

NUMBER = re.compile(r"[-+]?(?:0|[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d\d?)?", re.ASCII)
CODE = re.compile(r"[A-Za-z#][\w./:#-]*|\w+@\S+|0\d+|(?=.*[a-f])[0-9a-f-]{8,}")
YEARS = range(1500, 2200)
_AMOUNT = re.compile(r"[-+(]?(?:[A-Z]{3} ?|[A-Z]{0,2}[^\w\s] ?)?-?\d[\d.,]*\)? ?\D{0,16}")
_TIMESTAMP = re.compile(r"(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d)[\d:.]* ?(?:Z|UTC|[-+][\d:]+)?)?")
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
_DURATION = re.compile(r"P(?:(\d{1,5})D)?(?:T(?:(\d{1,5})H)?(?:(\d{1,7})M)?(?:(\d{1,9})S)?)?")  # ISO 8601
_SECONDS = re.compile(r"(?!(?:19|20)?\d0s)\d{1,9}(?:\.\d{1,9})?s")  # and no decade
_SECONDS_IN = {"days": 86_400, "hours": 3600, "minutes": 60, "seconds": 1}


class Amount(NamedTuple):
    """A figure that came as text with its unit, such as "$12.50"."""

    value: Decimal
    unit: str | None


class Moment(NamedTuple):
    """A date or a longer period, with the time of day if it is not midnight."""

    period: Period
    clock: str = ""
    has_time: bool = False
    name: str = ""  # of a longer period, as written, since a fiscal calendar may move it


class Text(NamedTuple):
    """A string that is no single figure, date or name, or is a name with figures in it."""

    text: str


@lru_cache(maxsize=256)
def currency_in(text: str) -> str | None:
    unit = READER.unit(text.upper() if len(text) == len("USD") else text)
    return unit.name if unit.kind == "money" and unit.factor == 1 else None


@lru_cache(maxsize=4096)
def value_in(text: str, may_be_period: bool) -> Decimal | Amount | Moment | None:
    """The number, amount or date that is the whole of a short string."""
    if NUMBER.fullmatch(text):
        return Decimal(text.replace(",", ""))
    if (stamp := _TIMESTAMP.fullmatch(text)) and int(text[:4]) in YEARS:  # 9999-12-31 stands for "never"
        with suppress(ValueError):
            clock = "" if stamp[2] in (None, "00:00") else stamp[2]
            return Moment(Period.on(date.fromisoformat(stamp[1])), clock, bool(stamp[2]))
    if (duration := _DURATION.fullmatch(text)) and any(duration.groups()):
        parts = {unit: int(part) for unit, part in zip(_SECONDS_IN, duration.groups(), strict=True) if part}
        seconds, least = sum(part * _SECONDS_IN[unit] for unit, part in parts.items()), list(parts)[-1]
        return Amount(Decimal(seconds // _SECONDS_IN[least]), least)
    if _SECONDS.fullmatch(text):
        return Amount(Decimal(text[:-1]), "seconds")
    if _YEAR.search(text) and (period := parse_period(text)) and (may_be_period or period.grain == "day"):
        return Moment(period, name="" if period.grain == "day" else text)
    if _AMOUNT.fullmatch(text) and len(claims := READER.read(Layout(text)).quantities) == 1:
        claim, unit = claims[0], claims[0].unit
        is_whole = claim.start == 0 and claim.end + claim.tail == len(text) and claim.bound == "exact"
        if is_whole and claim.form == "digits" and not CODE.fullmatch(text):
            return None if unit and unit.per else Amount(claim.value, unit and unit.name)
    return None
