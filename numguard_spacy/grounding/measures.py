"""What a series' name and unit say about how its values behave."""

import re
from collections.abc import Collection
from decimal import Decimal
from itertools import islice

from numguard_spacy import lexicon
from numguard_spacy.facts.index import FactIndex
from numguard_spacy.facts.series import LABEL, Entry, Series
from numguard_spacy.text.words import stem_set, stems

_WORDS = lexicon.load("words")
_FALLS, _OUTGOINGS = stem_set(_WORDS["falls"]), stem_set(_WORDS["outgoings"])
_MEASURES = lexicon.load("measures")
_AVERAGES, RATES, IN_PERCENT, _NAMELESS = (
    stem_set(_MEASURES[name]) for name in ("averages", "rates", "in_percent", "nameless")
)
_GAINS, _ENDS = stem_set(_MEASURES["gain"]), stem_set(_MEASURES["ends"])
_RATIOS = [frozenset(stems(name)) for name in lexicon.entries(_MEASURES["ratios"])]
_DIVIDED = stem_set(_MEASURES["divided"])
_RATIO_TERMS = frozenset[str]().union(*_RATIOS)
_PER = {term: per for per, words in _MEASURES["per"].items() for term in sorted(stem_set(words))}
_MONEY = frozenset(lexicon.entries(lexicon.load("keys")["money"]["words"])) - {"total", "high", "low"}
_SALES = frozenset(lexicon.entries(lexicon.load("formulas")["sales"]))
_STOCKS, _MEANS = stem_set(_MEASURES["stocks"]), stem_set(_WORDS["roles"]["mean"])
_DIVISOR = re.compile(r"(?i)\bper (1(?:,?0){2,})\b(?! ?[km]\b)")
_PER_SPAN = re.compile(r"(?i)\bper (second|minute|hour|day|week|month|quarter|year)\b")
_VERSION = re.compile(r"(?i)\d ?\+ ?\d|forecast|\b(?:prior|previous|current|latest|case)\b")
_WORD = re.compile(r"[^\W_]+")
_UNCOUNTED = frozenset(lexicon.entries(_MEASURES["uncounted"]))
NOT_AMOUNTS = frozenset({"spread", "p", "lower", "upper"})  # roles on which no arithmetic is done
_REDUCTIONS = stem_set(_WORDS["reductions"])
_MOST_TWINS = 8
_ADDING_KINDS = frozenset({"money", "count", "mass", "volume", "area", "energy", "data", "time", "length"})
_ADDING_ROLES = frozenset({"budget", "forecast", "prior", "ytd", "size", "events", "change"})


def is_additive(series: Series) -> bool:
    """Whether its values may be summed: amounts and counts, but no rates, means or temperatures."""
    unit = series.unit
    return (
        (unit is None or unit.kind in _ADDING_KINDS)
        and series.roles <= _ADDING_ROLES
        and not (_is_average(series) or is_a_ratio(series))
    )


def _is_average(series: Series) -> bool:
    label = series.facets.get(LABEL)
    if label and label.terms and label.terms <= _ENDS and series.unit and series.unit.kind != "count":
        return True
    return bool(label and len(label.terms) <= 5 and not label.terms.isdisjoint(_AVERAGES))


def kind_of(series: Series) -> str:
    """The kind of its unit. With none, it is money or a count by its name."""
    if series.unit:
        return series.unit.kind
    return "count" if _MONEY.isdisjoint(_words_of(series)) or names_a_count(series) else "money"


def _words_of(series: Series) -> list[str]:
    label = series.facets.get(LABEL)
    return _WORD.findall(label.text.casefold()) if label else []


def is_nameless(series: Series) -> bool:
    """Whether its label, such as "count" or "amount", leaves open what is measured."""
    label = series.facets.get(LABEL)
    return bool(label and label.terms <= _NAMELESS)


def per_of(entry: Entry) -> str | None:
    """The length of time that a figure is for, by its sentence or its name: "month" for a monthly fee."""
    if entry.written:
        return entry.written.per
    if entry.series.unit and entry.series.unit.per:
        return entry.series.unit.per.removesuffix("s")
    if entry.series.measure and (named := _PER_SPAN.search(entry.series.measure.text)):
        return named[1].lower()
    return None if entry.period else next((_PER[term] for term in _PER if term in entry.series.terms), None)


def names_a_span(series: Series, span: str) -> bool:
    """Whether its name has some length of time, as "Visits a week" and "Weekly hours" have a week."""
    titled = (term for name in series.context for term in name.terms & _PER.keys())
    is_titled = series.periods and series.periods[-1].grain != span and _is_titled_a_mean(series)
    terms = _PER.keys() & series.terms | set(titled if is_titled else ())
    return span in series.terms or any(_PER[term] == span for term in terms)


def _is_titled_a_mean(series: Series) -> bool:
    return any(not name.terms.isdisjoint(_MEANS) for name in series.context)


def divisor_of(series: Series) -> str | None:
    """The "1000" of "Births per 1,000 women"."""
    found = (match for name in series.facets.values() if (match := _DIVISOR.search(name.text)))
    return next((match[1].replace(",", "") for match in found), None)


def is_a_version(series: Series, keys: Collection[str]) -> bool:
    """Whether some facets tell one forecast from another, as "6+6" and "9+3" do."""
    names = (series.facets[key].text for key in keys if key in series.facets)
    return "forecast" in series.roles and any(map(_VERSION.search, names))


def is_a_stock(series: Series) -> bool:
    return bool(series.measure) and len(series.terms & _STOCKS) > 0 and not is_change(series)


def is_dated_by_span(series: Series) -> bool:
    """Whether its period tells a year to date from the month."""
    return bool(series.periods) and series.periods[-1].days > 31


def is_only_to_date(series: Series, index: FactIndex) -> bool:
    """Whether its measure has no actual for another span, so that a text need not say "year to date"."""
    others = index.everything
    for role in ("ytd", "budget", "forecast", "prior", "change"):
        others &= ~index.series_as[role]
    for name in series.names:
        others &= index.series_named[name]
    return is_dated_by_span(series) and not any(
        other.names == series.names for other in islice(index.among(others), _MOST_TWINS)
    )


def is_a_length(series: Series) -> bool:
    return series.entries[0].fact.name.startswith("len(")


def names_a_count(series: Series) -> bool:
    """Whether its label has the plural of some thing, as "deals won" does, or ends in "count"."""
    label = series.facets.get(LABEL)
    if not label or not label.terms.isdisjoint(RATES | _AVERAGES):
        return False
    words = _words_of(series)
    if words[-1:] == ["count"]:
        return True
    plurals = [word for word in words if word.endswith("s") and word not in _UNCOUNTED]
    return bool(plurals) and (plurals[-1] == words[-1] or _MONEY.isdisjoint(words))


def is_a_rate(series: Series) -> bool:
    """Whether it has been divided already."""
    return not series.terms.isdisjoint(_DIVIDED)


def is_a_ratio(series: Series) -> bool:
    """Whether it sets one group against another, as a hazard ratio does."""
    if series.terms.isdisjoint(_RATIO_TERMS) or (series.unit and series.unit.name):
        return False
    return any(name <= series.terms for name in _RATIOS)


def is_change(series: Series) -> bool:
    """Whether its values are themselves changes."""
    return (
        "change" in series.roles
        or not series.terms.isdisjoint(_REDUCTIONS)
        or bool(series.unit and series.unit.kind == "points")
        or bool(series.unit and series.unit.kind == "percent" and series.terms & (_GAINS | RATES) == _GAINS)
    )


def is_growth(series: Series) -> bool:
    """Whether a percentage is likely a change, since it is of sales or may be below zero."""
    if not (series.unit and series.unit.kind == "percent" and series.terms.isdisjoint(RATES | _DIVIDED)):
        return False
    words = _words_of(series)
    is_of_sales = not _SALES.isdisjoint(words[-1:]) and "of" not in words
    return is_of_sales or any(isinstance(e.value, Decimal) and e.value < 0 for e in series.entries[-8:])


def counts_down(series: Series) -> bool:
    """Whether a positive value is a fall or a loss."""
    return not series.terms.isdisjoint(_FALLS)


def is_outgoing(series: Series) -> bool:
    """Whether it is stored with either sign, and written with none."""
    return not series.terms.isdisjoint(_OUTGOINGS)
