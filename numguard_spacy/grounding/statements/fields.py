"""What a figure may be ranked among: the rows beside it, the records of its column, or its own periods."""

from itertools import combinations
from typing import NamedTuple

from numguard_spacy.facts.names import Name
from numguard_spacy.facts.series import LABEL, Series
from numguard_spacy.grounding.candidates.formulas import Stored
from numguard_spacy.grounding.candidates.kin import Kin
from numguard_spacy.grounding.measures import is_additive
from numguard_spacy.grounding.signs import polarity
from numguard_spacy.grounding.statements.topics import Topic
from numguard_spacy.grounding.statements.words import WORDS
from numguard_spacy.quantities.period import Period
from numguard_spacy.text.words import stem

_AGGREGATES = frozenset(map(stem, WORDS["aggregates"]))
_FEW = 12  # rows, among which one that is the sum of two others is a subtotal and no coincidence


class Field(NamedTuple):
    rivals: list[Topic]
    is_whole: bool  # the text can mean no rival that it lacks
    is_narrow: bool = True  # and each of its rivals is one that the text means


def is_member(name: Name) -> bool:
    """Whether a row is one of its kind, and no total, remainder or heading of other rows."""
    return not name.is_total and len(name.keys) == 1 and name.terms.isdisjoint(_AGGREGATES)


def siblings(kin: Kin, series: Series, name: Name, period: Period | None, are_kinds: bool) -> Field | None:
    """The rows that differ from a series in one name. None if that is a total or the like."""
    group = [row for row in kin.group(series, [name]) if not row.names < series.names]
    if not is_member(name):
        return None
    rows = [s for s in group if all(map(is_member, s.names - series.names))]
    values = {row: figure.value for row in rows if (figure := Stored(row).at(period)) and figure.value}
    adds_up = is_additive(series)
    pairs = combinations(values.values() if adds_up and len(rows) <= _FEW and not are_kinds else (), 2)
    sums, half = set(map(sum, pairs)), sum(values.values()) / 2
    # With no total in the facts, a row as large as all the others together may be the whole.
    may_lead = len(values) < 4 or kin.without(series, name) or not adds_up
    wholes = {row for row, v in values.items() if v in sums or v == half or (v > half and not may_lead)}
    rivals = [(row, period) for row in rows if row is not series and row not in wholes]
    is_mixed = name is series.facets.get(LABEL) and not are_kinds and len(set(map(polarity, group))) > 1
    return Field(rivals, len(rivals) + 1 == len(group) and len(series.facets) <= 2, not is_mixed)


def column(kin: Kin, record: Series) -> Field:
    """Every other row of a table of records. The text may mean only some of them."""
    rows = kin.across(record, frozenset(kin.subject_keys(record)))
    return Field([(row, None) for row in rows if row is not record], False, False)
