"""The figures that a reading gives, at each period that the claim may mean, and those as candidates."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import partial
from itertools import islice, pairwise

from numguard_spacy.facts.series import Series
from numguard_spacy.grounding import figures
from numguard_spacy.grounding.candidates.appraiser import DAYS_IN, Appraiser
from numguard_spacy.grounding.candidates.candidate import Candidate
from numguard_spacy.grounding.candidates.changes import at_period, changes
from numguard_spacy.grounding.candidates.formulas import Mapped, Quotient, Stored
from numguard_spacy.grounding.candidates.naming import may_be_change, stretch
from numguard_spacy.grounding.candidates.reading import Reading, Result
from numguard_spacy.grounding.candidates.source import Source
from numguard_spacy.grounding.evidence import WEIGHTS, Evidence
from numguard_spacy.grounding.matching import Interval, states_unit
from numguard_spacy.grounding.measures import is_additive, per_of
from numguard_spacy.quantities.period import Period

_MOST_PERIODS = 4
_IN_A_YEAR: dict[str | None, int] = {"day": 365, "week": 52, "month": 12, "quarter": 4, "year": 1}
_ALL_PERIODS = Evidence("all its periods", WEIGHTS["period"]["same period"])
_NAME_OF_A_FORMULA = WEIGHTS["position"]["phrase"][0]
_STEPS = {step: Evidence(f"{step} formula", weight) for step, weight in WEIGHTS["operation"].items()}
_MOST_BITS = 8.5  # a number pays for about two guesses for each value that it might have had, up to so many
_SAME_SIZE = 3  # times. A figure of such a size meets a number by chance about once in 2 ** bits.
_MOST_CHANCE = 0.35  # of such a meeting, beyond which a guess says nothing
_AS_LIKELY = 0.05


class Workings:
    def __init__(self, appraiser: Appraiser, source: Source, stated: Interval) -> None:
        self._appraiser, self._kin, self._stated = appraiser, source.kin, stated
        self._counts = source.counts[appraiser.claim.kind]
        self._claim, self._timing = appraiser.claim, appraiser.timing
        self._may_be_change = may_be_change(self._claim)

    def __call__(self, reading: Reading) -> Iterator[Result]:
        """Its figures, as they are and as changes or rates."""
        for level in self.levels(reading):
            yield from [level] if reading.is_timeless else self.forms(level)

    def levels(self, reading: Reading) -> Iterator[Result]:
        for period, dated, is_all_time in self._periods(reading):
            if figure := reading.formula.at(period):
                yield Result(figure, dated, is_all_time)
            elif period and isinstance(reading.formula, Quotient):  # its whole may be in another table then
                formula = at_period(reading.formula, period, self._kin)
                if figure := formula.at(period):
                    yield Result(figure, dated._replace(formula=formula), is_all_time)

    def forms(self, level: Result) -> Iterator[Result]:
        figure, reading, is_all_time = level
        if figure.working or not isinstance(reading.formula, Stored):
            yield level if reading.steps else level._replace(reading=_over_time(reading))
        # A share moves in points.
        is_a_share = self._claim.kind == "percent" and any(s.startswith("share of") for s in reading.steps)
        if self._may_be_change and not is_a_share:
            yield from changes(self._claim, level, self._timing, self._kin)
        for times, over, is_sure in self._scales(level):
            scale = partial(figures.scaled, times=times, over=over)
            formula = Mapped(reading.formula, scale)
            scaled = reading.then(formula, "by time", "named" if is_sure else "implied", is_rival=is_sure)
            yield Result(scale(figure), scaled, is_all_time and over > 1)

    def _periods(self, reading: Reading) -> Iterator[tuple[Period | None, Reading, bool]]:
        series, claim, timing = reading.series, self._claim, self._timing
        if reading.is_timeless or not series.periods:
            yield None, reading, reading.is_timeless
            return
        span, wanted = self._kin.span(series), timing.wanted(series)[:_MOST_PERIODS]
        periods = [period for period, _ in wanted]
        if span and reading.waived and series.is_record and not (timing.calendar.period or claim.is_base):
            # One row's date is not the latest of all the rows.
            periods = [period for period, when in wanted if when or period.last >= span.last]
        yield from ((period, reading, False) for period in periods)
        longer = self._longer_period(series)
        if longer and longer not in periods:
            yield longer, reading._replace(is_rival=False), True
        if span and span not in (*periods, longer) and self._may_be_all_time(reading, span):
            yield span, reading._replace(is_rival=False), True

    def _longer_period(self, series: Series) -> Period | None:
        """ "Over July and August", where one number stands for both, and "over the four years"."""
        wanted = self._timing.wanted(series)
        if len(wanted) < 2 and not stretch(self._claim):
            return None
        if wanted and not self._may_be_change and (length := stretch(self._claim)):
            (count, grain), last = length, wanted[0].period.last
            return Period.between(Period(last + 1, last + 1, "day").within(grain).shift(-count).first, last)
        named = sorted(
            {period for period, when in wanted if when and period in series.by_period}
            or {p for p, when in wanted if when}
        )
        is_stretch = all(one.last + 1 == two.first for one, two in pairwise(named))
        if len(named) < 2 or not is_stretch or self._claim.items or not self._timing.is_named:
            return None
        return Period.between(named[0].first, named[-1].last)

    def _may_be_all_time(self, reading: Reading, span: Period) -> bool:
        """Whether a claim may be about all the periods that there are, as is usual for a query's rows."""
        claim, timing = self._claim, self._timing
        is_open = not timing.calendar.period
        if reading.series.outdated_by:
            return False
        if not reading.series.is_record:
            is_mean = "mean" in claim.cues and (is_open or bool(claim.quantity.per))
            return not timing.is_named and (is_mean or (is_open and "total" in claim.cues))
        is_whole, wanted = not claim.all_cues.isdisjoint(("total", "mean")), timing.wanted(reading.series)
        is_undated = all(m.when.offset is not None for _, _, m in claim.times if m.when)
        fits = is_undated and all(period.days >= span.days / 1.2 for period, _ in wanted[:1])
        is_stretch = any(period.last >= span.last for period, _ in wanted) and any(
            m.when for m in claim.bases
        )
        return (is_whole and (is_stretch or not timing.is_named)) or (
            is_open and (fits or not timing.is_named or bool(claim.base_roles))
        )

    def _scales(self, level: Result) -> Iterator[tuple[int, int, bool]]:
        """How a figure is multiplied and divided to be for the claim's length of time, and if surely so."""
        figure, per = level.figure, self._claim.quantity.per or ""
        if figure.period and is_additive(level.reading.series):
            days = figure.period.days
            if "annualized" in self._claim.all_cues and days < DAYS_IN["year"] / 2:
                yield round(DAYS_IN["year"] / days), 1, True
            elif per in DAYS_IN and days < DAYS_IN[per] / 2:
                yield round(DAYS_IN[per] / days), 1, False
            if per in DAYS_IN and days > 1.5 * DAYS_IN[per]:
                yield 1, round(days / DAYS_IN[per]), True
        if per in _IN_A_YEAR and (own := per_of(figure.entries[0])) in _IN_A_YEAR and own != per:
            yield *Fraction(_IN_A_YEAR[own], _IN_A_YEAR[per]).as_integer_ratio(), False

    def candidates(self, results: Iterable[Result]) -> Iterator[Candidate]:
        for figure, reading, is_all_time in results:
            is_count = reading.counts_rows or self._counts >> reading.series.id & 1
            if is_count and figure.unit is None and self._claim.kind != "bare":
                continue
            figure.source = reading.formula
            for plain in self._appraiser.derived(figure, reading, is_all_time):
                candidate = Candidate(figure, plain.series, _amended(plain, reading, is_all_time))
                candidate.is_rival = plain.is_rival and reading.is_rival
                yield candidate

    def agreeing(self, guesses: Iterable[Result], others: int = 0) -> list[Candidate]:
        """The guesses that the claim states, each doubted as far as it or a better one might fit by chance.

        `others` were tried too, and are taken to be as good.
        """
        stated, kind = self._stated, self._claim.kind
        most = int(2 ** min(stated.bits + 1, _MOST_BITS))
        tried = [g for g in islice(guesses, most) if states_unit(stated.unit, kind, g.figure.unit)]
        if not any(stated.states(guess.figure) for guess in tried):
            return []
        wide = widened(stated)
        near = list(self.candidates(guess for guess in tried if wide.states(guess.figure)))
        found, wrong = [], [each for each in near if not stated.states(each.figure)]
        for each in (each for each in near if each not in wrong):
            better = {abs(other.figure.value) for other in wrong if other.score > each.score - _AS_LIKELY}
            if (chance := (1 + len(better) + others) * 2**-stated.bits) <= _MOST_CHANCE:
                doubt = Evidence("met by chance", chance * WEIGHTS["operation"]["met by chance"])
                found.append(Candidate(each.figure, each.series, [*each.evidence, doubt]))
                found[-1].is_rival = False
        return found


def widened(stated: Interval) -> Interval:
    """The values of about a number's size."""
    low, high = sorted(map(abs, stated[:2]))
    return Interval(
        low / _SAME_SIZE if stated.low * stated.high > 0 else low * 0, high * _SAME_SIZE, stated.unit
    )


def _over_time(reading: Reading) -> Reading:
    return reading.then(reading.formula, "total over time")


def _is_moot(against: Evidence, reading: Reading) -> bool:
    """Rows are counted whatever their column's roles, and progress is always the year's to date."""
    is_free = reading.counts_rows or reading.is_timeless
    of_roles = {f"{role} unsaid" for role in reading.series.roles} if is_free else ()
    return against.feature in of_roles or (bool(reading.words) and against.feature == "nothing named")


def _amended(candidate: Candidate, reading: Reading, is_all_time: bool) -> list[Evidence]:
    """Each step has its weight, and the words that name a formula speak for it and not against it."""
    evidence = [*candidate.evidence, *(_STEPS[step] for step in dict.fromkeys(reading.steps))]
    if not (reading.words or is_all_time or reading.counts_rows):
        return evidence
    starts = {token.start for token in reading.words}
    evidence = [
        _ALL_PERIODS if is_all_time and each.feature == "no period" else each
        for each in evidence
        if each.start not in starts and not (each.weight < 0 and _is_moot(each, reading))
    ]
    return evidence + [
        Evidence("named (formula)", _NAME_OF_A_FORMULA / len(starts), t.start, t.end)
        for t in dict.fromkeys(reading.words)
    ]
