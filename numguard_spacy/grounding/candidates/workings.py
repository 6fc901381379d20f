"""The candidates that a reading gives: at each period that the claim may mean, and as a change or a rate."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise, permutations

from numguard_spacy.facts.series import Series
from numguard_spacy.grounding import figures
from numguard_spacy.grounding.candidates import changes
from numguard_spacy.grounding.candidates.appraiser import DAYS_IN, Appraiser
from numguard_spacy.grounding.candidates.candidate import Candidate
from numguard_spacy.grounding.candidates.formulas import Stored
from numguard_spacy.grounding.candidates.reading import Reading
from numguard_spacy.grounding.candidates.records import is_record
from numguard_spacy.grounding.candidates.source import Source
from numguard_spacy.grounding.evidence import WEIGHTS, Evidence
from numguard_spacy.grounding.figures import Figure
from numguard_spacy.grounding.measures import is_additive, per_of
from numguard_spacy.quantities.period import Period

_MOST_PERIODS = 4
_IN_A_YEAR = {"day": 365, "week": 52, "month": 12, "quarter": 4, "year": 1}
# How a rate by one length of time is multiplied and divided, to be by another.
_TIMES_IN: dict[tuple[str | None, str | None], tuple[int, int]] = {
    (one, two): Fraction(_IN_A_YEAR[one], _IN_A_YEAR[two]).as_integer_ratio()
    for one, two in permutations(_IN_A_YEAR, 2)
}
_ALL_PERIODS = Evidence("all its periods", WEIGHTS["period"]["same period"])
_NAME_OF_A_FORMULA = WEIGHTS["position"]["phrase"][0]


class Workings:
    def __init__(self, appraiser: Appraiser, source: Source) -> None:
        self._appraiser, self._kin = appraiser, source.kin
        self._counts = source.counts[appraiser.claim.kind]
        self._claim, self._timing = appraiser.claim, appraiser.timing

    def __call__(self, reading: Reading) -> Iterator[Candidate]:
        series = reading.series
        if reading.is_timeless:
            yield from self.derived(reading.formula.at(None), reading, is_all_time=True)
            return
        if not series.periods:
            yield from self._at(reading, None)
            return
        span, wanted = self._kin.span(series), self._timing.wanted(series)[:_MOST_PERIODS]
        periods = [period for period, _ in wanted]
        if (
            span
            and reading.waived
            and is_record(series)
            and not (self._timing.calendar.period or self._claim.is_base)
        ):
            # One row's date is not the latest of all the rows.
            periods = [period for period, when in wanted if when or period.last >= span.last]
        for period in periods:
            yield from self._at(reading, period)
        if (listed := self._listed_periods(series)) and listed not in periods:
            yield from self._at(
                reading.then(reading.formula, "implied", is_rival=False), listed, is_all_time=True
            )
        if span and span not in periods and self._may_be_all_time(reading, span):
            yield from self._at(reading._replace(is_rival=False), span, is_all_time=True)

    def _listed_periods(self, series: Series) -> Period | None:
        """ "Over July and August", where one number stands for both."""
        named = sorted({period for period, when in self._timing.wanted(series) if when})
        is_stretch = all(one.last + 1 == two.first for one, two in pairwise(named))
        if len(named) < 2 or not is_stretch or self._claim.items or not self._timing.is_named:
            return None
        return Period.between(named[0].first, named[-1].last)

    def _may_be_all_time(self, reading: Reading, span: Period) -> bool:
        """Whether a claim may be about all the periods that there are, as is usual for a query's rows."""
        claim, timing = self._claim, self._timing
        is_whole = not claim.all_cues.isdisjoint(("total", "mean"))
        if not is_record(reading.series):
            return (
                is_whole
                and not timing.is_named
                and not timing.calendar.period
                and not claim.cues.isdisjoint(("total", "mean"))
            )
        named = [mention.when for _, _, mention in claim.times if mention.when]
        is_undated = all(when.offset is not None for when in named) and not timing.calendar.period
        fits = is_undated and all(
            period.days >= span.days / 1.2 for period, _ in timing.wanted(reading.series)[:1]
        )
        is_to_the_end = any(period.last >= span.last for period, _ in timing.wanted(reading.series))
        is_stretch = is_whole and is_to_the_end and any(mention.when for mention in claim.bases)
        is_open = not timing.is_named and (is_whole or not timing.calendar.period)
        return is_open or fits or is_stretch or bool(claim.base_roles and not timing.calendar.period)

    def _at(self, reading: Reading, period: Period | None, is_all_time: bool = False) -> Iterator[Candidate]:
        claim = self._claim
        if not (figure := reading.formula.at(period)):
            return
        if figure.working or not isinstance(reading.formula, Stored):
            yield from self.derived(figure, reading, is_all_time)
        if claim.motion != "level" and not (reading.doubt == "guessed" and reading.others):
            for change, worked in changes.changes(claim, reading, figure, period, self._timing, self._kin):
                yield from self.derived(change, worked, is_all_time)
        if figure.period and is_additive(reading.series):
            days = figure.period.days
            if "annualized" in claim.all_cues and days < DAYS_IN["year"] / 2:
                yield from self.derived(figures.scaled(figure, round(DAYS_IN["year"] / days)), reading)
            if (length := DAYS_IN.get(claim.quantity.per or "")) and days > 1.5 * length:
                yield from self.derived(figures.scaled(figure, 1, round(days / length)), reading, is_all_time)
        if times := _TIMES_IN.get((per_of(figure.entries[0]), claim.quantity.per)):
            yield from self.derived(
                figures.scaled(figure, *times), reading.then(reading.formula, "implied", is_rival=False)
            )
        if claim.kind == "percent" and "lacking" in claim.cues:
            yield from self.derived(figures.complement(figure), reading.then(reading.formula, "guessed"))

    def derived(
        self, figure: Figure | None, reading: Reading, is_all_time: bool = False
    ) -> Iterator[Candidate]:
        is_count = reading.counts_rows or self._counts >> reading.series.id & 1
        if is_count and figure and figure.unit is None and self._claim.kind != "bare":
            return
        for candidate in self._appraiser.derived(figure, reading, is_all_time):
            is_rival = candidate.is_rival and reading.is_rival
            if reading.words or is_all_time or reading.counts_rows:
                candidate = Candidate(
                    candidate.figure, candidate.series, _amended(candidate, reading, is_all_time)
                )
            candidate.is_rival = is_rival
            yield candidate


def _is_moot(against: Evidence, reading: Reading) -> bool:
    """Rows are counted whatever their column's roles, and progress is always the year's to date."""
    is_free = reading.counts_rows or reading.is_timeless
    of_roles = {f"{role} unsaid" for role in reading.series.roles} if is_free else ()
    return against.feature in of_roles or (bool(reading.words) and against.feature == "nothing named")


def _amended(candidate: Candidate, reading: Reading, is_all_time: bool) -> list[Evidence]:
    """The words that name a formula speak for it, and not against it."""
    starts = {token.start for token in reading.words}
    evidence = [
        _ALL_PERIODS if is_all_time and each.feature == "no period" else each
        for each in candidate.evidence
        if each.start not in starts and not (each.weight < 0 and _is_moot(each, reading))
    ]
    return evidence + [
        Evidence("named (formula)", _NAME_OF_A_FORMULA / len(starts), t.start, t.end)
        for t in dict.fromkeys(reading.words)
    ]
