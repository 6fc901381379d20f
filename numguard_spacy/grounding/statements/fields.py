"""What a figure may be ranked among: the rows beside it, the records of its column, or its own periods."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import combinations
from typing import NamedTuple

from numguard_spacy.facts.names import Name
from numguard_spacy.facts.series import LABEL, Series
from numguard_spacy.grounding.candidates.formulas import Stored
from numguard_spacy.grounding.candidates.kin import Kin
from numguard_spacy.grounding.figures import Figure
from numguard_spacy.grounding.measures import is_additive
from numguard_spacy.grounding.signs import polarity
from numguard_spacy.grounding.statements.topics import Topic, counterpart
from numguard_spacy.grounding.statements.words import WORDS
from numguard_spacy.quantities.period import Period
from numguard_spacy.text.words import stem

_AGGREGATES = frozenset(map(stem, WORDS["aggregates"]))
_FEW = 12  # rows, among which one that is the sum of two others is a subtotal and no coincidence


class Field(NamedTuple):
    rivals: list[Topic]
    is_whole: bool  # the text can mean no rival that it lacks
    is_narrow: bool = True  # and each of its rivals is one that the text means

    def figures(self, own: Figure, kin: Kin) -> dict[Figure, Decimal]:
        """What a figure is for each rival, with its value in that figure's unit."""
        found: list[Figure | None] = []
        for series, period in self.rivals:
            if period or own.working:
                found.append(counterpart(own, series, period, kin))
            else:
                found += map(Figure.of, series.entries)
        return {each: value for each in found if each and (value := each.in_unit(own.unit)) is not None}


def _is_member(kin: Kin, row: Series, name: Name) -> bool:
    """Whether a row is one of its kind, and no total, remainder or heading of other rows."""
    is_titled = any(name.terms <= title.terms for title in row.context)
    if name.is_total or is_titled or not name.terms.isdisjoint(_AGGREGATES):
        return False
    parts = kin.parts(row) if len(name.keys) > 1 and name is row.facets.get(LABEL) else ()
    return not any(part.table == row.table and part.facets.get(LABEL) is not name for part in parts)


def members_of(
    kin: Kin, series: Series, names: Sequence[Name], period: Period | None, may_overlap: bool = False
) -> list[Series]:
    """The rows that differ from a series in some names, and itself, but for totals and subtotals."""
    group = [row for row in kin.group(series, names) if not row.names < series.names]
    key = next((key for key, name in series.facets.items() if name in names[:1]), LABEL)
    rows = [row for row in group if key in row.facets and _is_member(kin, row, row.facets[key])]
    if not is_additive(series) or series.is_record:
        return rows
    values = {row: figure.value for row in rows if (figure := Stored(row).at(period)) and figure.value}
    total = kin.without(series, names[0])
    others = (Stored(row).at(period) for row in (total, *set(group).difference(rows)) if row)
    if any(other and other.value == sum(values.values()) for other in others):
        return rows  # they add up to their total, so none is a subtotal
    pairs = combinations(values.values() if len(rows) <= _FEW and not may_overlap else (), 2)
    sums, half = set(map(sum, pairs)), sum(values.values()) / 2
    # With no total in the facts, a row as large as all the others together may be the whole.
    may_lead = len(values) < 4 or total
    wholes = {row for row, v in values.items() if v in sums or v == half or (v > half and not may_lead)}
    return [row for row in rows if row not in wholes]


def siblings(
    kin: Kin, series: Series, names: Sequence[Name], period: Period | None, are_kinds: bool = False
) -> Field | None:
    """Those of the members that are its rivals. None if it is itself a total or the like."""
    name = names[0]
    if not _is_member(kin, series, name):
        return None
    group = [row for row in kin.group(series, names) if not row.names < series.names]
    rivals = [(row, period) for row in members_of(kin, series, names, period, are_kinds) if row is not series]
    is_mixed = name is series.facets.get(LABEL) and not are_kinds and len(set(map(polarity, group))) > 1
    return Field(rivals, len(rivals) + 1 == len(group) and len(series.facets) <= 2, not is_mixed)


def column(kin: Kin, record: Series) -> Field:
    """Every other row of a table of records. The text may mean only some of them."""
    rows = kin.across(record, frozenset(kin.subject_keys(record)))
    return Field([(row, None) for row in rows if row is not record], False, False)
