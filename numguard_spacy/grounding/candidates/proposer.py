"""The candidates for one claim, in stages, so that a plain and correct figure costs only the first."""

from collections.abc import Iterator
from decimal import Decimal
from heapq import nlargest

from numguard_spacy.facts.index import mask_of
from numguard_spacy.facts.series import LABEL, Entry, Series
from numguard_spacy.grounding import figures
from numguard_spacy.grounding.candidates import changes
from numguard_spacy.grounding.candidates.appraiser import Appraiser
from numguard_spacy.grounding.candidates.appraiser import Stated as Stated
from numguard_spacy.grounding.candidates.candidate import Candidate, best_first
from numguard_spacy.grounding.candidates.formulas import Across, Stored, entries_at, entries_in
from numguard_spacy.grounding.candidates.guesses import guesses
from numguard_spacy.grounding.candidates.neighbours import arithmetic, counterparts
from numguard_spacy.grounding.candidates.operations import Operations, names_a_remainder
from numguard_spacy.grounding.candidates.quotients import Quotients
from numguard_spacy.grounding.candidates.ratios import named_ratios
from numguard_spacy.grounding.candidates.reading import Reading
from numguard_spacy.grounding.candidates.records import is_record, row_of
from numguard_spacy.grounding.candidates.search import best_series
from numguard_spacy.grounding.candidates.selection import Selection
from numguard_spacy.grounding.candidates.source import Source as Source
from numguard_spacy.grounding.candidates.workings import Workings
from numguard_spacy.grounding.candidates.years import against_plan, compound_growth
from numguard_spacy.grounding.evidence import feature
from numguard_spacy.grounding.figures import Figure
from numguard_spacy.grounding.matching import Interval
from numguard_spacy.grounding.measures import NOT_AMOUNTS, is_a_length
from numguard_spacy.grounding.scoring import Scorer
from numguard_spacy.grounding.syntax.claim import OWN, Claim
from numguard_spacy.grounding.timing import Calendar, Timing
from numguard_spacy.quantities.quantity import ZERO

_MOST_ANCHORS = 6  # series that formulas are tried on
_MOST_ALIKE = 2
_ANCHOR_REACH = 0.6  # how far behind the best such a series may score
_MOST_BY_VALUE = 60  # entries of one unit; a value that more share says nothing
_FEW_BY_VALUE = 24  # series with the value, which are all weighed; of more, the words choose
_LONGEST_SCAN = 2000  # entries of one series
_SLACK = Decimal("1e-12")  # so that "over 500" finds a passage's "over 500"
_MOST_CELLS = 12
_MOST_ROWS = 3  # that guesses are made from
# Guesses spread over about two powers of ten. With these bits to spare, one false figure in 25 meets one.
_SPARE_BITS = 3.4


class Proposer:
    def __init__(
        self, source: Source, claim: Claim, stated: Interval, calendar: Calendar, nearby: Stated
    ) -> None:
        self._source, self._claim, self._stated = source, claim, stated
        self.scorer, self.timing = Scorer(claim, source.index), Timing(claim, calendar)
        self._units = source.units[stated.unit, claim.kind]
        self._appraiser = Appraiser(self.scorer, self.timing, nearby, any(self._units))
        self._within = sum(source.index.by_unit[unit] for unit in self._units) & ~source.counts[claim.kind]
        self._selection = Selection(source.kin, self.scorer)
        self._operations = Operations(source.kin, self.scorer, self._selection)
        self._workings = Workings(self._appraiser, source)
        self._best: dict[int, list[tuple[float, Series]]] = {}

    def by_words(self, any_unit: bool = False) -> Iterator[Candidate]:
        """The facts that the words select."""
        for _, series in self._search(self._source.index.everything if any_unit else self._within):
            entries: list[Entry] = []
            for period, _ in self.timing.wanted(series) if series.periods else ():
                entries += entries_at(series, period)[:_MOST_BY_VALUE] or entries_in(series, period)[-1:]
            for entry in dict.fromkeys(entries or series.entries[-3:]):
                yield from self._appraiser.fact(entry)

    def by_value(self) -> Iterator[Candidate]:
        """The facts that have the value, whatever their names."""
        index, stated = self._source.index, self._stated
        found: dict[Series, list[Entry]] = {}
        within = self._within.to_bytes(len(index.series) // 8 + 1, "little")  # each shift would copy the mask
        for unit in self._units:
            low, high = sorted(abs(stated.stored(end, unit)) for end in stated[:2])
            low = low * (1 - _SLACK) if stated.low * stated.high > 0 else ZERO
            for entry in index.between(unit, low, high * (1 + _SLACK), _LONGEST_SCAN):
                if within[entry.series.id >> 3] >> (entry.series.id & 7) & 1:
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
                for candidate in self._appraiser.fact(entry):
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
        source, claim = self._source, self._claim
        yield from self._subject_counts()
        if not claim.roles.isdisjoint(NOT_AMOUNTS):
            return
        kin, operations = source.kin, self._operations
        quotients = Quotients(
            claim, kin, operations, self._selection, source.margin_base if "margin" in claim.cues else None
        )
        seen = set()
        for series in self._anchors():
            for amount in operations.amounts(series):
                if (key := _identity(amount)) not in seen:
                    seen.add(key)
                    for reading in (amount, *quotients(amount)):
                        yield from self._workings(reading)
            for reading in (
                *against_plan(claim, self.timing, kin, series),
                *compound_growth(claim, self.timing, series),
            ):
                yield from self._workings(reading)
        for reading in named_ratios(claim, kin, self._selection, source.measures.__getitem__, self._nearest):
            yield from self._workings(reading)

    def by_neighbours(self) -> Iterator[Candidate]:
        """Arithmetic on the figures beside it, the other side of "5 vs 7", and guesses from its row."""
        kin = self._source.kin
        yield from arithmetic(self._appraiser, kin, self._workings)
        yield from counterparts(
            self._appraiser, kin, [s for _, s in self._search(self._within)[:_MOST_ANCHORS]]
        )
        yield from self._other_columns()
        yield from self._guesses()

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
                    yield self._appraiser.candidate(change, series, self.scorer.evidence(series))

    def _search(self, within: int) -> list[tuple[float, Series]]:
        source = self._source
        if within not in self._best:
            self._best[within] = best_series(
                source.index, source.finder, self.scorer, within & ~source.lengths
            )
        return self._best[within]

    def _anchors(self) -> list[Series]:
        """The series to work from. A change is worked out from levels, where there are any."""
        claim, index = self._claim, self._source.index
        is_open = claim.kind in ("percent", "multiple", "bare", "points") or "per" in claim.cues
        within = index.everything if is_open else self._within
        if claim.motion != "level":
            within = within & ~index.series_as["change"] or within
        # What a figure is compared with, or is a share of, is not what it is about.
        others = [
            m for m in (*claim.bases, *claim.whole) if m.is_whole and (m in claim.bases or not m.is_subject)
        ]
        apart = within & ~sum({mention.meaning.series for mention in others[:1]})
        masks = (apart, within) if not claim.has_base or claim.whole or not apart else (apart,)
        anchors = [series for mask in masks for series in self._nearest(mask)]
        for mention in others[:1] if claim.is_share else ():  # "4% of balances" may be one part's balance
            named = sum({index.series_named[name] for name in mention.meaning.names[:1]})
            anchors += self._nearest(named)[:2] if not mention.is_subject else ()
        for series in anchors[:1] if not claim.cues.isdisjoint(("mean", "max", "min")) else ():
            anchors += self._source.kin.parts(series)[:2]
        for series in filter(is_record, anchors[:1]):
            anchors += filter(None, [self._selection.with_all_said(series)])
        if "ytd" in index.roles and not claim.cues.isdisjoint(("rest", "budget", "forecast")):
            anchors += [
                ytd for series in anchors[:2] for ytd in self._source.kin.like(series, frozenset({"ytd"}))
            ]
        return list(dict.fromkeys(anchors)) or [series for _, series in self._search(self._within)[:2]]

    def _nearest(self, within: int) -> list[Series]:
        ranked = self._search(within)
        near = [series for score, series in ranked if score >= ranked[0][0] - _ANCHOR_REACH]
        if len(near) > _MOST_ANCHORS:  # a formula may run over the subjects whose silence costs a series
            near.sort(key=lambda series: -sum(e.weight for e in self.scorer.evidence(series) if e.is_name))
        alike: dict[object, list[Series]] = {}  # rows that the words do not tell apart
        for series in near:
            said = series.names - {series.facets[key] for key in self._selection.unsaid(series)}
            if series.roles.isdisjoint(NOT_AMOUNTS):
                alike.setdefault(
                    (said, series.roles, series.table) if is_record(series) else series, []
                ).append(series)
        return [series for rows in alike.values() for series in rows[:_MOST_ALIKE]][:_MOST_ANCHORS]

    def _other_columns(self) -> Iterator[Candidate]:
        """The totals and means of the rest of a row, where the words point only weakly to any column."""
        anchors = self._anchors()
        for series in self._nearest(self._source.records)[:1]:
            for cell in (series, *self._source.kin.row(series)[:_MOST_CELLS]):
                is_new = cell not in anchors and self._within >> cell.id & 1
                for amount in self._operations.amounts(cell) if is_new else ():
                    yield from self._workings(amount)

    def _guesses(self) -> list[Candidate]:
        """The likeliest guesses, and only as many as the figure's precision pays for."""
        claim, kin = self._claim, self._source.kin
        allowed = int(2 ** min(self._stated.bits - _SPARE_BITS, 8))
        if not allowed or not claim.roles.isdisjoint(NOT_AMOUNTS) or self._names_a_stored_measure():
            return []
        rows = {
            (series.table, row_of(series)): series
            for within in (self._source.index.everything, self._source.records)
            for series in self._nearest(within)[:_MOST_ROWS]
        }
        found: dict[Decimal, Candidate] = {}
        for series in rows.values():
            cells = sorted(
                (series, *kin.row(series)),
                key=lambda cell: -sum(e.weight for e in self.scorer.evidence(cell)),
            )
            readings = (
                guesses(claim, kin, self._selection, cells)
                if series.table and not is_a_length(series)
                else ()
            )
            candidates = (each for reading in readings for each in self._workings(reading))
            for each in sorted(filter(self._is_plausible, candidates), key=best_first):
                size = abs(each.figure.value)
                if size not in found or found[size].score < each.score:
                    found[size] = each
        return sorted(found.values(), key=best_first)[:allowed]

    def _is_plausible(self, guess: Candidate) -> bool:
        figure = guess.figure
        is_of_plan = "budget" in figure.entries[-1].series.roles
        is_share = figure.unit == figures.PERCENT and not (figure.is_change or is_of_plan)
        return figure.is_change or (
            figure.value > 0 and not (is_share and figure.value > 100 and not self._claim.is_share)
        )

    def _names_a_stored_measure(self) -> bool:
        """Whether its own phrase has the whole name of a measure that the evidence holds in its unit."""
        claim = self._claim
        if (
            claim.motion == "change"
            or names_a_remainder(claim)
            or not claim.cues.isdisjoint(("per", "mean", "total", "rest"))
            or claim.quantity.per
        ):
            return False
        return any(
            position in OWN
            and mention.is_firm
            and LABEL in mention.meaning.keys
            and mention.meaning.series & self._within
            and mention not in claim.whole
            for _, position, mention in claim.attached
        )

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
                candidate.is_rival = noun.stem in terms
                yield candidate


def _identity(amount: Reading) -> object:
    """Any row of a column stands for its total, if the words fit the rows alike."""
    formula = amount.formula
    if isinstance(formula, Across):
        return formula.parts[0], len(formula.parts), formula.how, amount.series.names - amount.waived
    return object()
