"""Builds the index of a fact set."""

from collections.abc import Sequence
from decimal import Decimal

from numguard_spacy import lexicon
from numguard_spacy.facts import Fact
from numguard_spacy.facts.index import FactIndex
from numguard_spacy.facts.series import LABEL, Series
from numguard_spacy.facts.topics import STEP
from numguard_spacy.grounding.editions import mark_outdated, table_subjects
from numguard_spacy.grounding.figures import PERCENT, POINTS
from numguard_spacy.grounding.measures import IN_PERCENT, RATES, is_nameless, kind_of
from numguard_spacy.quantities.period import parse_canonical
from numguard_spacy.quantities.quantity import Unit
from numguard_spacy.quantities.reader import Reader

_USUAL_UNITS = {
    label: lexicon.entries(units)
    for units, labels in lexicon.load("keys")["units"]["usual"].items()
    for label in lexicon.entries(labels)
}
_LENGTHS_OF_TIME = frozenset(lexicon.entries(lexicon.load("keys")["units"]["calendar"]))
_EVENTS = frozenset(lexicon.entries(lexicon.load("vetoes")["events"]))
_FRACTION = Unit("", "percent", Decimal(100))
_LONGEST_RATE = 4  # terms; a longer name may only mention a rate


def add_facts(index: FactIndex, facts: Sequence[Fact], reader: Reader) -> None:
    index.table_subjects.update(table_subjects(facts).items())
    for fact in facts:
        unit = reader.unit(fact.unit) if fact.unit else None
        period = parse_canonical(fact.period) if fact.period else None
        if fact.value is not None or (fact.origin and fact.origin.row is not None):
            index.add(fact, unit, period)
        if unit is None and fact.label in _USUAL_UNITS and _is_from_json(fact):
            for usual in _USUAL_UNITS[fact.label]:
                index.add(fact, reader.unit(usual), period)
    _add_points(index)
    measures: dict[object, list[Series]] = {}
    for series in index.series:
        if is_nameless(series):
            series.measure = None
        if series.unit is None and (label := series.facets.get(LABEL)):
            measures.setdefault((label.text, series.table), []).append(series)
        if _counts_events(series):
            series.roles |= {"events"}
            index.roles.add("events")
    _count_lone_events(index)
    for group in measures.values():
        unit = _implied_unit(group, reader)
        if unit is None and _are_fractions(group) and _is_from_json(group[0].entries[0].fact):
            for entry in (entry for each in group if _may_be_share(each) for entry in each.entries):
                index.add(entry.fact, _FRACTION, entry.period)  # a terse key may not say that it is a rate
        for series in group if unit else ():
            series.unit = unit
            if series.facets[LABEL].text.rpartition("_")[0] in ("amount", "value", "total"):
                series.measure = None
    mark_outdated(index)


def _counts_events(series: Series) -> bool:
    if series.unit:
        return series.unit.name == "events"
    headings = (series.facets[key] for key in (LABEL, STEP) if key in series.facets)
    return bool(series.table) and any(name.text.lower() in _EVENTS for name in headings)


def _count_lone_events(index: FactIndex) -> None:
    """In a table with no count of subjects, as of deaths, each event is one subject's."""
    if "events" not in index.roles:
        return
    tables = {each.table for each in index.series if not each.roles and _is_a_count(each)}
    tables |= _with_repeated_events(index)
    for series in index.series:
        if series.table and series.table not in tables and not series.unit:
            series.roles -= {"events"}


def _with_repeated_events(index: FactIndex) -> set[tuple[str, ...]]:
    """The tables in which a row has more events than subjects."""
    counts: dict[str, dict[tuple[tuple[str, ...], object], Decimal]] = {"events": {}, "size": {}}
    for series in index.series:
        for role in series.roles.intersection(counts):
            row = frozenset(name for key, name in series.facets.items() if key not in (LABEL, STEP))
            if isinstance(value := series.entries[0].value, Decimal):
                counts[role][series.table, row] = value
    return {row[0] for row, events in counts["events"].items() if events > counts["size"].get(row, events)}


def _is_a_count(series: Series) -> bool:
    value = series.entries[0].value
    return kind_of(series) == "count" and isinstance(value, Decimal) and value.as_tuple().exponent == 0


def _may_be_share(series: Series) -> bool:
    return kind_of(series) != "money" and " per " not in series.facets[LABEL].text


def _is_from_json(fact: Fact) -> bool:
    return fact.origin is not None and fact.origin.is_path


def _add_points(index: FactIndex) -> None:
    """A change "in %" of a measure that is itself in percent may be written in points too."""
    percents = (
        [series for series in index.series if series.unit == PERCENT] if "change" in index.roles else []
    )
    levels = {series.facets.get(LABEL) for series in percents if "change" not in series.roles} - {None}
    for series in percents:
        if "change" in series.roles and series.facets.get(LABEL) in levels:
            for entry in series.entries:
                index.add(entry.fact, POINTS, entry.period)


def _implied_unit(group: list[Series], reader: Reader) -> Unit | None:
    """The unit of `amount_cents` or "Days to fill". A rate that is never above 1 is a fraction."""
    label = group[0].facets[LABEL]
    if "_" in label.text and (unit := reader.unit(label.text.rpartition("_")[2])).kind != "count":
        return unit
    if (first := label.text.partition(" ")[0].lower()) in _LENGTHS_OF_TIME and len(label.terms) > 1:
        return reader.unit(first)
    terms = label.terms
    if terms.isdisjoint(RATES) or not terms.isdisjoint(IN_PERCENT) or len(terms) > _LONGEST_RATE:
        return None
    return _FRACTION if _are_fractions(group) else None


def _are_fractions(group: list[Series]) -> bool:
    values = [entry.value for series in group for entry in series.entries if "p" not in series.roles]
    is_small = all(isinstance(value, Decimal) and abs(value) <= 1 for value in values)
    return is_small and not {0, 1, -1}.issuperset(values)
