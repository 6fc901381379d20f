"""One index, with what is worked out once for all the claims against it."""

from decimal import Decimal
from functools import cached_property
from itertools import chain, islice
from operator import attrgetter

from numguard_spacy import lexicon
from numguard_spacy.facts.index import FactIndex, Lazy, mask_of
from numguard_spacy.facts.series import LABEL, Series
from numguard_spacy.grounding import figures
from numguard_spacy.grounding.candidates.kin import Kin
from numguard_spacy.grounding.candidates.usual import Usual
from numguard_spacy.grounding.figures import PERCENT
from numguard_spacy.grounding.matching import states_unit
from numguard_spacy.grounding.measures import is_a_length, is_only_to_date, names_a_count
from numguard_spacy.grounding.mentions import Finder, Mention
from numguard_spacy.grounding.tokens import tokenize
from numguard_spacy.quantities.quantity import Unit

_MARGIN_BASE: str = lexicon.load("words")["margin_base"]
_SAMPLE = 50  # entries that show what kind of values a column has
_LARGEST_PERCENT = 100
_entries = attrgetter("entries")


class Source:
    def __init__(self, index: FactIndex) -> None:
        self.index, self.finder, self.kin = index, Finder(index), Kin(index)
        self.usual = Usual(index)
        self.units: Lazy[tuple[Unit | None, str], list[Unit | None]] = Lazy(
            lambda written: [unit for unit in index.by_unit if states_unit(*written, unit)]
        )
        self.measures: Lazy[str, Mention | None] = Lazy(self._measure)
        # The series that are counts, and so not of a kind of claim: as ids, and as a mask.
        by_share: Lazy[bool, frozenset[int]] = Lazy(self._counts)
        self.count_ids: Lazy[str, frozenset[int]] = Lazy(
            lambda kind: frozenset() if kind == "bare" else by_share[kind == "percent"]
        )
        self.counts: Lazy[str, int] = Lazy(lambda kind: mask_of([*self.count_ids[kind]]))

    @cached_property
    def margin_base(self) -> Mention | None:
        return next(iter(self.finder(tokenize(_MARGIN_BASE, 0, len(_MARGIN_BASE), ()))), None)

    @cached_property
    def lengths(self) -> int:
        """The lengths of lists with no name. They may support a count, and the words never select them."""
        return self.index.where(lambda series: series.measure is None and is_a_length(series))

    @cached_property
    def only_to_date(self) -> int:
        index = self.index
        return mask_of(
            [each.id for each in index.among(index.series_as["ytd"]) if is_only_to_date(each, index)]
        )

    @cached_property
    def records(self) -> int:
        return self.index.where(lambda series: series.is_record)

    def _measure(self, name: str) -> Mention | None:
        """What a measure's name means in the evidence, if that has all its words."""
        tokens = tokenize(name, 0, len(name), ())
        words = [token for token in tokens if token.stem]
        return next((m for m in self.finder(tokens) if m.words == words and m.meaning.coverage > 0.4), None)

    def _counts(self, is_percent: bool) -> frozenset[int]:
        """The columns with no unit that hold counts, so that a percentage or a measure is not theirs."""
        columns: dict[object, list[Series]] = {}
        for series in self.index.series:
            if series.table and not series.unit and (is_percent or series.is_record or is_a_length(series)):
                column = (
                    (series.table, series.facets.get(LABEL), series.roles) if series.is_record else series
                )
                columns.setdefault(column, []).append(series)
        found = [each for column in columns.values() if _are_counts(column, is_percent) for each in column]
        if is_percent:  # the 60 of a cell that has "60 (70%)"
            shares = {_cell(each) for each in self.index.series if each.unit == PERCENT}
            tables = {table for table, _, _ in shares}
            unitless = (each for column in columns.values() for each in column if each.table in tables)
            found += [each for each in unitless if _cell(each) in shares]
        return frozenset([each.id for each in found])


def _cell(series: Series) -> tuple[object, object, object]:
    return series.table, series.names, series.roles


def _are_counts(column: list[Series], is_percent: bool) -> bool:
    first = column[0]
    entries = islice(chain.from_iterable(map(_entries, column)), _SAMPLE)
    values = [entry.value for entry in entries if isinstance(entry.value, Decimal)]
    if is_percent and values and max(values) > _LARGEST_PERCENT:
        may_count = "change" not in first.roles and (first.is_record or names_a_count(first))
    else:
        may_count = is_a_length(first) or (first.is_record and names_a_count(first))
    return may_count and not any(map(figures.has_decimals, values))
