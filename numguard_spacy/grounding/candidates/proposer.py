"""The candidates for one claim, in stages, so that a plain and correct figure costs only the first."""

from collections.abc import Iterator
from decimal import Decimal

from numguard_spacy.facts.index import FactIndex, Lazy
from numguard_spacy.facts.series import Entry, Series
from numguard_spacy.grounding import figures
from numguard_spacy.grounding.candidates import changes
from numguard_spacy.grounding.candidates.appraiser import DAYS_IN, Appraiser
from numguard_spacy.grounding.candidates.appraiser import Stated as Stated
from numguard_spacy.grounding.candidates.candidate import Candidate
from numguard_spacy.grounding.candidates.formulas import Stored, entries_at, entries_in, is_record
from numguard_spacy.grounding.candidates.kin import Kin
from numguard_spacy.grounding.candidates.neighbours import arithmetic, counterparts
from numguard_spacy.grounding.candidates.operations import MARGIN_BASE, Operations, Reading
from numguard_spacy.grounding.candidates.search import best_series
from numguard_spacy.grounding.evidence import feature
from numguard_spacy.grounding.figures import Figure
from numguard_spacy.grounding.matching import Interval, states_unit
from numguard_spacy.grounding.measures import NOT_AMOUNTS, is_additive
from numguard_spacy.grounding.mentions import Finder
from numguard_spacy.grounding.scoring import Scorer
from numguard_spacy.grounding.syntax.claim import Claim
from numguard_spacy.grounding.timing import Calendar, Timing
from numguard_spacy.grounding.tokens import tokenize
from numguard_spacy.quantities.period import Period
from numguard_spacy.quantities.quantity import ZERO, Unit

_MOST_ANCHORS = 6  # series that formulas are tried on
_ANCHOR_REACH = 0.6  # how far behind the best such a series may score
_MOST_BY_VALUE = 60  # entries of one unit; a value that more share says nothing
_LONGEST_SCAN = 2000  # entries of one series
_SLACK = Decimal("1e-12")  # so that "over 500" finds a passage's "over 500"
_MOST_PERIODS = 4


class Source:
    """One index, with what is worked out once for all the claims against it."""

    def __init__(self, index: FactIndex) -> None:
        self.index, self.finder, self.kin = index, Finder(index), Kin(index)
        self.margin_base = next(iter(self.finder(tokenize(MARGIN_BASE, 0, len(MARGIN_BASE), ()))), None)
        self.units: Lazy[tuple[Unit | None, str], list[Unit | None]] = Lazy(
            lambda written: [unit for unit in index.by_unit if states_unit(*written, unit)]
        )


class Proposer:
    def __init__(
        self, source: Source, claim: Claim, stated: Interval, calendar: Calendar, nearby: Stated
    ) -> None:
        self._source, self._claim, self._stated = source, claim, stated
        self.scorer, self.timing = Scorer(claim, source.index), Timing(claim, calendar)
        self._units = source.units[stated.unit, claim.kind]
        self._appraiser = Appraiser(self.scorer, self.timing, nearby, any(self._units))
        self._within = sum(source.index.by_unit[unit] for unit in self._units)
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
        entries: list[Entry] = []
        is_crowded = False
        for unit in self._units:
            low, high = sorted(abs(stated.stored(end, unit)) for end in stated[:2])
            found = index.between(
                unit,
                low * (1 - _SLACK) if stated.low * stated.high > 0 else ZERO,
                high * (1 + _SLACK),
                _MOST_BY_VALUE,
            )
            entries += found
            is_crowded = is_crowded or len(found) == _MOST_BY_VALUE
        for _, series in self._search(self._within) if is_crowded else ():
            recent = series.entries[-_LONGEST_SCAN:]
            entries += (entry for entry in recent if (figure := Figure.of(entry)) and stated.states(figure))
        for entry in dict.fromkeys(entries):
            yield from self._appraiser.fact(entry)

    def by_formula(self) -> Iterator[Candidate]:
        """The formulas that the words name."""
        source, claim = self._source, self._claim
        yield from self._subject_counts()
        if not claim.roles.isdisjoint(NOT_AMOUNTS):
            return
        operations = Operations(source.index, source.kin, self.scorer, source.margin_base)
        for series in self._anchors():
            for amount in operations.amounts(series):
                for reading in (amount, *operations.quotients(amount)):
                    yield from self._worked_out(reading)

    def by_neighbours(self) -> Iterator[Candidate]:
        """Arithmetic on the supported figures beside it, and the other side of "5 vs 7"."""
        kin = self._source.kin
        yield from arithmetic(self._appraiser, kin)
        yield from counterparts(
            self._appraiser, kin, [s for _, s in self._search(self._within)[:_MOST_ANCHORS]]
        )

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
        if within not in self._best:
            self._best[within] = best_series(self._source.index, self._source.finder, self.scorer, within)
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
        anchors: list[Series] = []
        for mask in (apart, within) if not claim.has_base or claim.whole or not apart else (apart,):
            ranked = self._search(mask)
            near = [series for score, series in ranked if score >= ranked[0][0] - _ANCHOR_REACH]
            anchors += [series for series in near if series.roles.isdisjoint(NOT_AMOUNTS)][:_MOST_ANCHORS]
        return list(dict.fromkeys(anchors)) or [series for _, series in self._search(self._within)[:2]]

    def _subject_counts(self) -> Iterator[Candidate]:
        """ "Three regions", "the other two sites", "62 different customers"."""
        claim, index = self._claim, self._source.index
        noun = next((token for token in claim.after[:3] if token.stem in index.key_terms), None)
        if noun and claim.kind == "bare" and claim.quantity.step == 1:
            for key, names in index.values_of(noun.stem).items():
                entries = [index.series[name.members[0]].entries[0] for name in names[:_MOST_BY_VALUE]]
                figure = figures.counted(
                    len(names) - ("rest" in claim.cues), f"values of {key}", entries, None
                )
                yield Candidate(
                    figure, entries[0].series, [feature("count of subjects", noun.start, noun.end)]
                )

    def _worked_out(self, reading: Reading) -> Iterator[Candidate]:
        series = reading.series
        periods: list[Period | None] = [period for period, _ in self.timing.wanted(series)[:_MOST_PERIODS]]
        for period in periods if series.periods else [None]:
            yield from self._at(reading, period, is_timeless=False)
        if series.periods and not self.timing.is_named:  # a total or a count over all that there is
            if is_record(series) and not isinstance(reading.formula, Stored):
                yield from self._at(reading, None, is_timeless=True)
            elif not self.timing.calendar.period and not self._claim.cues.isdisjoint(("total", "mean")):
                whole = Period.between(series.periods[0].first, series.periods[-1].last)
                yield from self._at(reading, whole, is_timeless=True)

    def _at(self, reading: Reading, period: Period | None, is_timeless: bool) -> Iterator[Candidate]:
        claim, derived = self._claim, self._appraiser.derived
        if not (figure := reading.formula.at(period)):
            return
        if figure.working or not isinstance(reading.formula, Stored):
            yield from derived(figure, reading, is_timeless)
        if claim.motion != "level":
            for change, worked in changes.changes(
                claim, reading, figure, period, self.timing, self._source.kin
            ):
                yield from derived(change, worked)
        if figure.period and is_additive(reading.series):
            days = figure.period.days
            if "annualized" in claim.all_cues and days < DAYS_IN["year"] / 2:
                yield from derived(figures.scaled(figure, round(DAYS_IN["year"] / days)), reading)
            if (length := DAYS_IN.get(claim.quantity.per or "")) and days > 1.5 * length:
                yield from derived(figures.scaled(figure, 1, round(days / length)), reading)
        if claim.kind == "percent" and "lacking" in claim.cues:
            yield from derived(figures.complement(figure), reading.then(reading.formula, "guessed"))
