"""What the path to a value says of it, and the fact that a figure makes there."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from operator import attrgetter

from numguard_spacy.evidence.data.fields import Fields
from numguard_spacy.evidence.data.keys import CALENDAR, COUNTED_WRAPPERS, READER, Key, listed, read_key
from numguard_spacy.evidence.data.money import IN_CENTS, MINOR, minor_unit
from numguard_spacy.evidence.data.periods import period_of
from numguard_spacy.evidence.data.relative import EARLIER
from numguard_spacy.evidence.data.values import currency_in
from numguard_spacy.quantities.dates import parse_period
from numguard_spacy.quantities.period import Grain, Period

MAX_FACETS = 24  # more tell no two facts apart, and each fact holds them all

_MEASURED, _UNMEASURED, _MEASURABLE = (
    listed("units", name) for name in ("measured", "unmeasured", "measurable")
)
_OWNERS, _USUALLY_PERCENT = listed("units", "owners"), listed("units", "usually_percent")
_PER_UNIT = listed("money", "each")
_DIGIT = re.compile(r"\d")
_NO_KEY = read_key("")


@dataclass(slots=True)
class Scope:
    """All that holds for the values below one point of the data."""

    file: str = ""
    title: str = ""
    question: str = ""  # the things that the user asked about
    table: str = ""
    row: int | None = None
    about: dict[str, str] = field(default_factory=dict)
    steps: tuple[str, ...] = ()  # the keys of `about` that stand for the keys on the path
    step: Key = _NO_KEY  # the last key that had something to say
    is_listed: bool = False  # whether a list lies between that key and here
    lead: str = ""  # the words that go before a text, to say what it is of
    unit: str | None = None
    scale: Decimal | None = None
    units: Mapping[str, str] = field(default_factory=dict)
    currency: str | None = None
    money_scale: Decimal | None = None
    marks: int = 0  # of a payment service
    shares_unit: bool = False  # no one figure of the object is the one that a stated unit is for
    period: Period | None = None
    grain: Grain | None = None
    fiscal_year_end: int | None = None

    def copy(self) -> "Scope":
        return Scope(*_ALL(self))

    def under(self, key: Key) -> "Scope":
        """The scope of what a key holds."""
        if not (key.name or key.roles or key.unit or key.period or key.grain):
            return self
        scope = self.copy()
        scope.period, roles = self.dated(key)
        scope.about = self.about | roles
        scope.lead = f"{self.lead} {key.text if key.roles or not key.name else key.name}".lstrip()
        if key.name and key.name != self.step.name:
            facet = f"path {len(self.steps) + 1}" if self.steps else "path"
            scope.about[facet] = key.name
            scope.steps += (facet,)
        if key.name or key.unit:
            scope.step, scope.is_listed = key, False
        if key.unit or key.scale:
            scope.unit, scope.scale = key.unit, key.scale
        scope.grain = None if key.period else key.grain or self.grain
        return scope

    def within(self, fields: Fields) -> "Scope":
        """The scope of an object's figures, with what its other fields say."""
        scope = (self.under(fields.measure) if fields.measure else self).copy()
        if fields.names:
            scope.about = about = scope.about.copy()
            # A name's digits must not become figures.
            subjects = (text for text in fields.names.values() if not _DIGIT.search(text))
            if scope.row or "name" in fields.names:
                scope.lead = f"{scope.lead} {next(subjects, '')}".strip()
            for name, text in fields.names.items():
                if len(about) >= MAX_FACETS:
                    break
                if text not in about.values() or text.isdigit():  # a result often repeats its call's names
                    about[f"{name} {len(about)}" if about.get(name, text) != text else name] = text
        if fields.units and len(scope.units) < _MAX_UNITS:
            scope.units = {**scope.units, **fields.units}
        if fields.currency and scope.currency not in (None, fields.currency):
            scope.money_scale = None
        scope.currency, scope.marks = fields.currency or scope.currency, fields.marks | scope.marks
        scope.money_scale = fields.scale or scope.money_scale
        if "" in scope.units or scope.money_scale:
            figures = [key for _, key, value in fields.entries if type(value) in (int, Decimal)]
            is_money = "" in scope.units and READER.unit(scope.units[""]).kind == "money"
            scope.shares_unit = not any(_has(key, _OWNERS) or (is_money and key.is_money) for key in figures)
        if fields.dates and (period := period_of(fields, scope.grain, self.fiscal_year_end)):
            scope.period = period
            if scope.about.get("scenario") in EARLIER:
                scope.about = {name: text for name, text in scope.about.items() if name != "scenario"}
        scope.grain = fields.grain or scope.grain
        if fields.is_total:
            scope.row = None
        return scope

    def dated(self, key: Key) -> tuple[Period | None, dict[str, str]]:
        """A key's period and roles. An earlier figure whose period is known is an actual of that period."""
        period = parse_period(key.period, self.fiscal_year_end) if key.period else self.period
        roles = dict(key.roles)
        if period and not key.period and (scenario := roles.get("scenario")) in EARLIER:
            grain = EARLIER[scenario] or period.grain
            if grain != "day" and period.year > 1 and period == period.within(period.grain):
                del roles["scenario"]
                period = period.shift(-1, grain)
        return period, roles

    def facets(self, key: Key) -> tuple[str | None, dict[str, str], Period | None]:
        """The label, other facets and period of a figure. With no words of its own, it has its group's."""
        period, about = self.period, self.about
        if key.roles or key.period:
            period, roles = self.dated(key)
            about = about | roles
        if key.name and not (key.text == "amount" and self.step.is_money and not self.is_listed):
            return key.name, about, period
        if key.text in COUNTED_WRAPPERS:
            return key.text, about, period
        is_plural = key.text.endswith("s") and key.text != "values"
        if self.is_listed and (key.text == "total" or is_plural) and not key.roles:
            # Each of some "orders" has a total and some items, and neither counts orders.
            return key.text, about, period
        if _is_scenario(key) and self.is_listed and self.currency and not self.step.is_money:
            return "amount", about, period  # "lines" or "departments" is what the rows are
        if self.steps:
            about = about | {"total": "total"} if key.text == "total" else about.copy()
            return about.pop(self.steps[-1]), about, period
        if key.is_count or (key.roles and key.text != "value"):
            return "count" if key.is_count else key.text, about, period
        return None if about else self.title or key.text or None, about, period

    def measured(self, key: Key, value: Decimal, is_alone: bool) -> tuple[Decimal, str | None]:
        """A figure in full, with its unit. `is_alone` says that its object holds no other."""
        unit, scale = key.unit, key.scale
        if unit and not (scale or self.money_scale):
            return value, unit
        if self.currency and not scale and key.name.endswith(" minor") and not key.name.endswith("s minor"):
            scale = MINOR  # `break_even_minor`, but not `injuries_minor`
        if key.is_count:
            unit = key.name or None
        elif unit is None and value > 1 and key.text.rpartition(" ")[2] in _USUALLY_PERCENT:
            unit = "%"
        elif unit is None and (self.units or self.unit or self.scale):
            unit = self._stated_unit(key, is_alone)
            if unit is None and not key.is_rate and not (key.name and self.unit in CALENDAR):
                unit, scale = self.unit, scale or self.scale
        if unit is None and not key.is_count and self._is_money(key, scale):
            unit, scale = self.currency, scale or self._money_scale(key, value)
            if unit is None and scale == MINOR and "minor" not in key.text:
                return value, "cents"
        elif self.money_scale and not scale and (not unit or currency_in(unit)) and self._is_scaled(key):
            unit, scale = unit or (None if key.name else self.currency), self._money_scale(key, value)
        scale = minor_unit(unit) if scale == MINOR else scale
        return value * scale if scale else value, unit

    def _is_scaled(self, key: Key) -> bool:
        """Whether a stated scale is also that of a figure whose key does not name money."""
        if key.is_money or not (key.name or key.is_count or key.unit):
            return True
        return self.shares_unit and not self.currency and _may_share(key) and self.money_scale != MINOR

    def _money_scale(self, key: Key, value: Decimal) -> Decimal | None:
        is_each = "statistic" in key.roles or not _PER_UNIT.isdisjoint(key.text.split())
        if (scale := self.money_scale) and (scale < 1 or not is_each):
            return scale
        return MINOR if self.marks == IN_CENTS and self.currency and value.as_tuple().exponent == 0 else None

    def _stated_unit(self, key: Key, is_alone: bool) -> str | None:
        units, first = self.units, key.text.partition(" ")[0]
        for owner in (key.text, key.name.lower(), first, self.step.text):
            if owner and owner in units:
                return units[owner]
        if (unit := units.get("")) is None or key.roles.get("statistic") == "N":
            return None
        if is_alone or not key.name or _has(key, _MEASURED):
            return unit
        kind = READER.unit(unit).kind
        if kind == "money" and key.is_money:
            return None if key.is_rate else unit
        is_its_kind = not key.is_money or not _MEASURABLE.isdisjoint(key.text.split())
        is_shared = self.shares_unit and kind not in ("count", "temperature")
        return unit if is_shared and is_its_kind and _may_share(key) else None

    def _is_money(self, key: Key, scale: Decimal | None) -> bool:
        if key.is_rate or (not key.name and self.step.is_rate):
            return False
        if (
            key.text == "total"
            and self.step.name.endswith("s")
            and not (self.is_listed or self.step.is_money)
        ):
            return False  # it counts them
        if _is_scenario(key) and self.is_listed:
            return True
        is_plural = key.name.endswith("s")  # "balances" holds "available", but "sales" may hold "orders"
        return key.is_money or (scale is not None and scale < 1) or (self.step.is_money and not is_plural)


def _has(key: Key, words: frozenset[str]) -> bool:
    """Whether it has one of some words, or is a bare value."""
    return not (key.name or key.is_count or key.text == "total") or not words.isdisjoint(key.text.split())


def _may_share(key: Key) -> bool:
    """Whether a figure may be in the unit that is stated for all. A plural counts its own things."""
    words = key.text.split() or [""]
    is_counted = key.is_count or (words[-1].endswith("s") and words[-1] not in _MEASURABLE)
    return not (is_counted or key.is_rate or "per" in words) and _UNMEASURED.isdisjoint(words)


def _is_scenario(key: Key) -> bool:
    """Whether a key is only "actual", "budget" or the like."""
    return not key.name and (key.text in _ACTUALS or key.roles.get("scenario") in ("budget", "forecast"))


_ACTUALS = listed("scenarios", "actual")
_ALL = attrgetter(*Scope.__slots__)
_MAX_UNITS = 200  # stated by the objects around one figure
