"""Headings that name a month or a quarter and no year, as periods of a year that stands for any."""

from collections.abc import Mapping

from numguard_spacy import lexicon
from numguard_spacy.quantities.period import Period

_ANY_YEAR = 2002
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


def yearless(facets: Mapping[str, str]) -> tuple[str, Period] | None:
    """The key of such a facet, and its period. As a statistic, "Q1" is a quartile."""
    for key, text in facets.items():
        if text in _PERIODS and key != "statistic":
            return key, _PERIODS[text]
    return None


def beside(period: Period, other: Period) -> Period:
    """A month or quarter in the year that puts it nearest to the one before: January follows December."""
    return period.shift(round((other.last - period.last) / 365), "year")
