"""Facets that say when a figure is: a month or a quarter with no year, or a span such as "Nine months"."""

from collections.abc import Mapping

from numguard_spacy import lexicon
from numguard_spacy.quantities.period import Period

_ANY_YEAR = 2002  # it stands for the year that a table does not name
_SPANS = {
    case(f"{word} months"): count
    for word, count in (("three", 3), ("six", 6), ("nine", 9))
    for case in (str, str.capitalize, str.title)
}
_MONTHS = lexicon.entries(lexicon.load("times")["months"])
_PERIODS: dict[str, Period] = {
    **{f"Q{number}": Period.of("quarter", _ANY_YEAR, number) for number in range(1, 5)},
    **{
        case(spelling): Period.of("month", _ANY_YEAR, number)
        for number, month in enumerate(_MONTHS, 1)
        for spelling in (month, month[:3])
        for case in (str.title, str.upper)
    },
}
_NUMBERED = {f"P{number}": Period.of("month", _ANY_YEAR, number) for number in range(1, 13)}


def yearless(facets: Mapping[str, str]) -> tuple[str, Period] | None:
    """The key of such a facet, and its period. As a statistic, "Q1" is a quartile."""
    if period := _NUMBERED.get(facets.get("time", "")):
        return "time", period
    for key, text in facets.items():
        if text in _PERIODS and key != "statistic":
            return key, _PERIODS[text]
    return None


def beside(period: Period, other: Period) -> Period:
    """A month or quarter in the year that puts it nearest to the one before: January follows December."""
    return period.shift(round((other.last - period.last) / 365), "year")


def spanned(facets: Mapping[str, str], period: Period) -> tuple[str, Period] | None:
    """The key of a span, and its months: those up to the end of a quarter, or from the start of a year."""
    for key, text in facets.items():
        if (count := _SPANS.get(text)) and period.grain == "quarter":
            return key, Period.between(period.within("month").shift(1 - count).first, period.last)
        if count and period.grain == "year" and count > _SPANS["three months"]:
            return key, Period.between(period.first, Period.of("month", period.year, count).last)
    return None
