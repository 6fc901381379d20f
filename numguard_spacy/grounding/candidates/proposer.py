"""The candidates for one claim, in stages, so that a plain and correct figure costs only the first."""

from collections.abc import Iterator
from decimal import Decimal
from functools import cached_property
from heapq import nlargest

from numguard_spacy.facts.index import mask_of
from numguard_spacy.facts.series import Entry, Series
from numguard_spacy.grounding import figures
from numguard_spacy.grounding.candidates import changes
from numguard_spacy.grounding.candidates.appraiser import Appraiser
from numguard_spacy.grounding.candidates.appraiser import Stated as Stated
from numguard_spacy.grounding.candidates.candidate import Candidate
from numguard_spacy.grounding.candidates.deriving import Deriver
from numguard_spacy.grounding.candidates.formulas import Stored, entries_at, entries_in
from numguard_spacy.grounding.candidates.reading import Reading
from numguard_spacy.grounding.candidates.search import Search
from numguard_spacy.grounding.candidates.source import Source as Source
from numguard_spacy.grounding.candidates.workings import widened
from numguard_spacy.grounding.evidence import feature
from numguard_spacy.grounding.figures import Figure
from numguard_spacy.grounding.matching import Interval
from numguard_spacy.grounding.periods import Calendar
from numguard_spacy.grounding.scoring import Scorer
from numguard_spacy.grounding.syntax.claim import Claim
from numguard_spacy.grounding.timing import Timing
from numguard_spacy.quantities.quantity import ZERO

_MOST_BY_VALUE = 60  # entries of one unit; a value that more share says nothing
_FEW_BY_VALUE = 24  # series with the value, which are all weighed; of more, the words choose
_LONGEST_SCAN = 2000  # entries of one series
_HARDLY = 0.05
_SLACK = Decimal("1e-12")  # so that "over 500" finds a passage's "over 500"


class Proposer:
    def __init__(
        self, source: Source, claim: Claim, stated: Interval, calendar: Calendar, nearby: Stated
    ) -> None:
        self._source, self._claim, self._stated = source, claim, stated
        self.scorer, self.timing = Scorer(claim, source.index), Timing(claim, calendar)
        self._units = source.units[stated.unit, claim.kind]
        self.appraiser = Appraiser(self.scorer, self.timing, nearby, any(self._units), source.kin.twins)
        self._within = sum(source.index.by_unit[unit] for unit in self._units) & ~source.counts[claim.kind]
        self._search = Search(source, self.scorer)

    def by_words(self, any_unit: bool = False) -> Iterator[Candidate]:
        """The facts that the words select."""
        for _, series in self._search(self._source.index.everything if any_unit else self._within):
            entries: list[Entry] = []
            for period, _ in self.timing.wanted(series) if series.periods else ():
                entries += entries_at(series, period)[:_MOST_BY_VALUE] or entries_in(series, period)[-1:]
            for entry in dict.fromkeys(entries or series.entries[-3:]):
                yield from self.appraiser.fact(entry)

    def by_value(self) -> Iterator[Candidate]:
        """The facts that have the value, whatever their names."""
        stated = self._stated
        found: dict[Series, list[Entry]] = {}
        counts = self._source.count_ids[self._claim.kind]
        for entry in self._entries_of(stated):
            if entry.series.id not in counts:
                found.setdefault(entry.series, []).append(entry)
        if sum(map(len, found.values())) >= _LONGEST_SCAN:  # too common a value to list its facts
            for _, series in self._search(self._within):
                figures_of = ((entry, Figure.of(entry)) for entry in series.entries[-_LONGEST_SCAN:])
                found[series] = [entry for entry, figure in figures_of if figure and stated.states(figure)]
        likely = list(found)
        if len(found) > _FEW_BY_VALUE:
            ranked = self._search(mask_of([series.id for series in found]))
            likely = [*(series for _, series in ranked), *(s for s in found if s.is_faceless or s.is_prose)]
        for series in dict.fromkeys(likely[:_MOST_BY_VALUE]):
            for entry in self._timely(series, found[series]):
                for candidate in self.appraiser.fact(entry):
                    candidate.is_rival &= not self._source.lengths >> series.id & 1
                    yield candidate

    def _timely(self, series: Series, entries: list[Entry]) -> list[Entry]:
        """Of many entries, those whose period fits best."""
        if len(entries) <= _FEW_BY_VALUE:
            return entries
        return nlargest(
            _FEW_BY_VALUE, entries, lambda entry: self.timing.evidence(entry.period, series).weight
        )

    def by_formula(self) -> Iterator[Candidate]:
        """The formulas that the words name."""
        yield from self._subject_counts()
        yield from self._deriver.named()

    def by_neighbours(self) -> Iterator[Candidate]:
        """The formulas that have the value, of those that the words only allow."""
        return self._deriver.allowed(self._is_surely_stored())

    def _is_surely_stored(self) -> bool:
        """Whether some fact has the value, and could hardly have it by chance."""
        near = sum(1 for _ in self._entries_of(widened(self._stated)))
        return near * 2**-self._stated.bits < _HARDLY and any(self._entries_of(self._stated))

    def _entries_of(self, stated: Interval) -> Iterator[Entry]:
        for unit in self._units:
            low, high = sorted(abs(stated.stored(end, unit)) for end in stated[:2])
            low = low * (1 - _SLACK) if stated.low * stated.high > 0 else ZERO
            yield from self._source.index.between(unit, low, high * (1 + _SLACK), _LONGEST_SCAN)

    @cached_property
    def _deriver(self) -> Deriver:
        return Deriver(self._source, self.appraiser, self._stated, self._search, self._within)

    def in_points(self) -> Iterator[Candidate]:
        """The change of a percentage in points, for a claim that gives it in percent."""
        claim = self._claim
        if claim.motion == "level" or claim.kind != "percent":
            return
        for _, series in self._search(self._within)[:2]:
            reading = Reading(Stored(series), series)
            period = next((period for period, _ in self.timing.wanted(series)), None)
            figure = reading.formula.at(period)
            for base, _ in changes.bases(claim, reading, period, self.timing, self._source.kin):
                if base and figure and (change := figures.difference(figure, base)):
                    yield self.appraiser.candidate(change, series, self.scorer.evidence(series))

    def _subject_counts(self) -> Iterator[Candidate]:
        """ "Three regions", "the other two sites", "62 different customers"."""
        claim, index = self._claim, self._source.index
        if claim.kind != "bare" or claim.quantity.step != 1:
            return
        for noun in [token for token in claim.after[:3] if token.text.endswith("s")][:1]:
            terms = index.key_terms & {noun.stem} or index.key_terms & noun.terms
            for key, names in (pair for term in sorted(terms) for pair in index.values_of(term).items()):
                entries = [index.series[name.members[0]].entries[0] for name in names[:_MOST_BY_VALUE]]
                count = figures.counted(
                    len(names) - ("rest" in claim.cues), f"values of {key}", entries, None
                )
                candidate = Candidate(
                    count, entries[0].series, [feature("count of subjects", noun.start, noun.end)]
                )
                candidate.is_rival = noun.stem in terms and not (self.timing.is_named and entries[0].period)
                yield candidate
