"""What a figure may be ranked among: the rows beside it, the records of its column, or its own periods."""

from collections.abc import Sequence
from decimal import Decimal
from functools import cached_property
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
from numguard_spacy.grounding.statements.words import ORDINALS, WORDS
from numguard_spacy.quantities.period import Period
from numguard_spacy.text.words import stem

_AGGREGATES = frozenset(map(stem, WORDS["aggregates"]))
_FEW = 12  # rows, among which one that is the sum of two others is a subtotal and no coincidence
_PLACES = len(ORDINALS) + 2  # at either end of a ranking, which are all that words can tell apart


class Members:
    """The rows of one group in one period, shared by all the sentences that rank or count them."""

    def __init__(self, group: Sequence[Series], rows: list[Series], period: Period | None) -> None:
        self.group, self.rows, self._period = group, rows, period
        self.topics: list[Topic] = [(row, period) for row in rows]
        self._row_set = frozenset(rows)

    def __contains__(self, row: Series) -> bool:
        return row in self._row_set

    @cached_property
    def figures(self) -> list[Figure | None]:
        return [Stored(row).at(self._period) for row in self.rows]

    @cached_property
    def is_mixed(self) -> bool:
        """Whether more is good in some rows and not in others."""
        return len(set(map(polarity, self.group))) > 1


class Field(NamedTuple):
    topics: list[Topic]
    is_whole: bool  # the text can mean no rival that it lacks
    is_narrow: bool = True  # and each of its rivals is one that the text means
    ranked: Series | None = None  # which is among the topics, and no rival of its own

    @property
    def rivals(self) -> list[Topic]:
        return [topic for topic in self.topics if topic[0] is not self.ranked]

    def figures(self, own: Figure, kin: Kin) -> dict[Figure, Decimal]:
        """What a figure is for each rival, with its value in that figure's unit."""
        found: list[Figure | None] = []
        for series, period in self.rivals:
            if period or own.working:
                found.append(counterpart(own, series, period, kin))
            else:
                found += map(Figure.of, series.entries)
        return {each: value for each in found if each and (value := each.in_unit(own.unit)) is not None}

    def contenders(self, own: Figure, kin: Kin) -> dict[Figure, Decimal]:
        """The same, but of a long field of levels only the highest and lowest, with and without zeros."""
        if own.working or not self.ranked or len(self.topics) <= 4 * _PLACES:
            return self.figures(own, kin)

        def ends() -> tuple[object, dict[Figure, Decimal]]:  # the topics are kept, so their id stays theirs
            values = self._replace(ranked=None).figures(own, kin)
            kept = set()
            for sign in (1, -1):
                in_order = sorted(values, key=lambda figure: sign * values[figure])
                kept.update(in_order[:_PLACES], [each for each in in_order if values[each]][:_PLACES])
            return self.topics, {figure: value for figure, value in values.items() if figure in kept}

        found = kin.once(("ends", id(self.topics), own.unit), ends)[1]
        return {each: value for each, value in found.items() if each.entries[0].series is not self.ranked}


def _is_member(kin: Kin, row: Series, name: Name) -> bool:
    """Whether a row is one of its kind, and no total, remainder or heading of other rows."""
    is_titled = any(name.terms <= title.terms for title in row.context)
    if name.is_total or is_titled or not name.terms.isdisjoint(_AGGREGATES):
        return False
    parts = kin.parts(row) if len(name.keys) > 1 and name is row.facets.get(LABEL) else ()
    return not any(part.table == row.table and part.facets.get(LABEL) is not name for part in parts)


def members_of(
    kin: Kin, series: Series, names: Sequence[Name], period: Period | None, may_overlap: bool = False
) -> Members:
    """The rows that differ from a series in some names, and itself, but for totals and subtotals."""
    whole = kin.group(series, names)
    key = next((key for key, name in series.facets.items() if name in names[:1]), LABEL)
    adds_up = is_additive(series) and not series.is_record
    total = kin.without(series, names[0]) if adds_up else None

    def gather() -> tuple[object, Members]:  # the group is kept, so that its id stays its own
        group = [row for row in whole if not row.names < series.names]
        rows = [row for row in group if key in row.facets and _is_member(kin, row, row.facets[key])]
        if adds_up:
            rows = _without_subtotals(rows, group, total, period, may_overlap)
        return whole, Members(group, rows, period)

    alike = (id(whole), key, len(series.names), *names[1:] * (not series.is_record))
    return kin.once(("members", alike, adds_up, total, period, may_overlap), gather)[1]


def _without_subtotals(
    rows: list[Series], group: list[Series], total: Series | None, period: Period | None, may_overlap: bool
) -> list[Series]:
    values = {row: figure.value for row in rows if (figure := Stored(row).at(period)) and figure.value}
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
    members = members_of(kin, series, names, period, are_kinds)
    is_whole = len(members.rows) + (series not in members) == len(members.group) and len(series.facets) <= 2
    is_mixed = name is series.facets.get(LABEL) and not are_kinds and members.is_mixed
    return Field(members.topics, is_whole, not is_mixed, series)


def column(kin: Kin, record: Series) -> Field:
    """Every other row of a table of records. The text may mean only some of them."""
    rows = kin.across(record, frozenset(kin.subject_keys(record)))
    members = kin.once(("column", id(rows)), lambda: Members(rows, list(rows), None))
    return Field(members.topics, False, False, record)
