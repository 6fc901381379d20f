"""What a count or an amount is a part of, where the evidence has that as another measure."""

from decimal import Decimal
from itertools import islice

from numguard_spacy.facts.index import FactIndex
from numguard_spacy.facts.names import PEOPLE, term_weight
from numguard_spacy.facts.series import Series
from numguard_spacy.grounding.measures import is_additive, kind_of
from numguard_spacy.grounding.syntax.nouns import PERSONS
from numguard_spacy.text.words import stem_set

_MOST_COMPARED = 60  # series
_MOST_WHOLES = 2
_PERSONS = (PEOPLE | PERSONS) - stem_set("number total")


def wholes_of(index: FactIndex, series: Series) -> list[Series]:
    """The larger measures of the same things: "deliveries" for "late deliveries", "patients" for "deaths"."""
    label, size = series.measure, _latest(series)
    if not label or series.roles or not is_additive(series):
        return []
    mask = index.by_table[series.table] & index.by_unit[series.unit] & ~index.series_named[label]
    for name in series.names - {label}:  # a whole may lack some, as an arm's size lacks the visit
        mask = mask & index.series_named[name] or mask if mask.bit_count() > _MOST_COMPARED else mask
    telling = {term for term in label.terms if term_weight(term) == 1}
    kindred = telling | _PERSONS if kind_of(series) == "count" else telling
    found = {
        other: (
            not other.measure.terms <= label.terms,
            other.measure.terms.isdisjoint(telling),
            -_latest(other),
        )
        for other in islice(index.among(mask), _MOST_COMPARED)
        if other.measure and other.names - {other.measure} <= series.names and other.roles <= {"size"}
        if _latest(other) > size and not other.measure.terms.isdisjoint(kindred) and is_additive(other)
        if len(other.names) > 1 or len(series.names) == 1
    }
    return sorted(found, key=found.__getitem__)[:_MOST_WHOLES]


def _latest(series: Series) -> Decimal:
    entry = series.by_period[series.periods[-1]][0] if series.periods else series.entries[0]
    return entry.value if isinstance(entry.value, Decimal) else Decimal(0)
