"""All the candidates for one claim, in stages, so that a plain and correct figure costs only the first."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import permutations

from numguard_spacy import lexicon
from numguard_spacy.facts.index import FactIndex, Lazy
from numguard_spacy.facts.series import LABEL, Entry, Series
from numguard_spacy.grounding import figures
from numguard_spacy.grounding.candidates import changes
from numguard_spacy.grounding.candidates.candidate import Candidate
from numguard_spacy.grounding.candidates.formulas import Stored, entries_at, entries_in, is_record
from numguard_spacy.grounding.candidates.kin import Kin
from numguard_spacy.grounding.candidates.operations import MARGIN_BASE, Doubt, Operations, Reading
from numguard_spacy.grounding.candidates.search import best_series
from numguard_spacy.grounding.evidence import WEIGHTS, Evidence, feature
from numguard_spacy.grounding.figures import PERCENT, Figure
from numguard_spacy.grounding.matching import Interval, states_unit
from numguard_spacy.grounding.measures import is_additive
from numguard_spacy.grounding.mentions import Finder
from numguard_spacy.grounding.scoring import Scorer
from numguard_spacy.grounding.syntax.claim import ONE_RESULT, Claim
from numguard_spacy.grounding.timing import Calendar, Timing
from numguard_spacy.grounding.tokens import tokenize
from numguard_spacy.quantities.period import Period
from numguard_spacy.quantities.quantity import Unit
from numguard_spacy.text.words import stem_set

Stated = dict[Claim, list[Candidate]]  # the candidates that support the other numbers nearby

_MOST_ANCHORS = 6  # series that formulas are tried on
_ANCHOR_REACH = 0.6
_MOST_BY_VALUE = 60  # entries of one unit; a value that more share says nothing
_MOST_NEIGHBOURS = 8
_CHANGES = stem_set(lexicon.load("words")["roles"]["change"])
_NOT_AMOUNTS = frozenset({"spread", "p", "lower", "upper"})
_DAYS_IN = {"day": 1, "week": 7, "month": 30.4, "quarter": 91.3, "year": 365.25}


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
        self._source, self._claim, self._stated, self._nearby = source, claim, stated, nearby
        self.scorer, self.timing = Scorer(claim, source.index.key_terms), Timing(claim, calendar)
        self._units = source.units[stated.unit, claim.kind]
        self._within = sum(source.index.by_unit[unit] for unit in self._units)
        self._best: dict[int, list[tuple[float, Series]]] = {}

    def by_words(self, any_unit: bool = False) -> Iterator[Candidate]:
        """The facts that the words select."""
        for _, series in self._search(self._source.index.everything if any_unit else self._within):
            entries: list[Entry] = []
            for period, _ in self.timing.wanted(series) if series.periods else ():
                entries += entries_at(series, period) or entries_in(series, period)[-1:]
            yield from self._facts(dict.fromkeys(entries or series.entries[-3:]))

    def by_value(self) -> Iterator[Candidate]:
        """The facts that have the value, whatever their names."""
        index, stated = self._source.index, self._stated
        for unit in self._units:
            low, high = sorted(abs(stated.stored(end, unit)) for end in stated[:2])
            yield from self._facts(
                index.between(unit, low if stated.low * stated.high > 0 else 0 * low, high, _MOST_BY_VALUE)
            )
        for _, series in self._search(self._within):
            fitting = (
                e
                for e in series.entries[-2000:]
                if (f := Figure.of(e)) and stated.holds_size(f.value, f.unit)
            )
            yield from self._facts(fitting)

    def by_formula(self) -> Iterator[Candidate]:
        """The formulas that the words name."""
        source, claim = self._source, self._claim
        operations = Operations(source.index, source.kin, self.scorer, source.margin_base)
        is_open = claim.kind in ("percent", "multiple", "bare", "points") or "per" in claim.cues
        ranked = self._search(source.index.everything if is_open else self._within)
        ranked = [
            (score, series)
            for score, series in ranked
            if "change" not in series.roles or claim.motion == "level"
        ] or ranked
        anchors = [
            series
            for score, series in ranked[:_MOST_ANCHORS]
            if score >= ranked[0][0] - _ANCHOR_REACH and series.roles.isdisjoint(_NOT_AMOUNTS)
        ]
        yield from self._subject_counts()
        for series in anchors:
            for amount in operations.amounts(series):
                for reading in (amount, *operations.quotients(amount)):
                    yield from self._worked_out(reading)

    def by_neighbours(self) -> Iterator[Candidate]:
        """Arithmetic on the supported figures beside it, and the other side of "5 vs 7"."""
        claim = self._claim
        nearest = sorted(self._nearby.items(), key=lambda item: abs(item[0].token.start - claim.token.start))
        near = [found[0] for other, found in nearest[:_MOST_NEIGHBOURS] if other is not claim]
        levels = [
            each for each in near if not each.figure.is_change and each.series.roles.isdisjoint(_NOT_AMOUNTS)
        ]
        for one, two in permutations(levels, 2):
            is_kin = len(one.series.names ^ two.series.names) <= 2 and (
                one.figure.period == two.figure.period or one.series.names == two.series.names
            )
            if claim.motion != "level" and is_kin and _is_later(one.figure, two.figure):
                if change := changes.compare(claim, one.figure, two.figure):
                    change.is_unordered = (
                        one.figure.period == two.figure.period and one.series.roles == two.series.roles
                    )
                yield from self._beside(change, one, two)
            if claim.kind == "percent" and claim.motion != "change" and _may_be_part(one.figure, two.figure):
                yield from self._beside(figures.quotient(one.figure, two.figure, PERCENT), one, two)
        for each in near:
            if not claim.cues.isdisjoint(("rest", "lacking")):
                yield from self._beside(figures.complement(each.figure), each, each)
            if claim.motion != "level" and each in levels:
                reading = Reading(Stored(each.series), each.series, "guessed")
                yield from self._changes(reading, each.figure, each.figure.period)
        yield from self._counterparts()

    def in_points(self) -> Iterator[Candidate]:
        """The change of a percentage in points, for a claim that gives it in percent."""
        claim = self._claim
        for _, series in (
            self._search(self._within)[:2] if claim.motion != "level" and claim.kind == "percent" else ()
        ):
            reading = Reading(Stored(series), series)
            for period, _ in self.timing.wanted(series)[:1]:
                for base, _ in changes.bases(claim, reading, period, self.timing, self._source.kin):
                    if (
                        base
                        and (figure := reading.formula.at(period))
                        and (change := figures.difference(figure, base))
                    ):
                        yield self._candidate(change, series, self.scorer.evidence(series))

    def _subject_counts(self) -> Iterator[Candidate]:
        """ "Three regions", "the other two sites", "62 different customers"."""
        claim, index = self._claim, self._source.index
        noun = next((token for token in claim.after[:3] if token.stem in index.key_terms), None)
        if noun and claim.kind == "bare" and claim.quantity.step == 1:
            for key, names in index.values_of(noun.stem).items():
                series = index.series[names[0].members[0]]
                entries = [index.series[name.members[0]].entries[0] for name in names[:50]]
                figure = figures.counted(
                    len(names) - ("rest" in claim.cues), f"values of {key}", entries, None
                )
                yield Candidate(figure, series, [feature("count of subjects", noun.start, noun.end)])

    def _search(self, within: int) -> list[tuple[float, Series]]:
        if within not in self._best:
            self._best[within] = best_series(self._source.index, self._source.finder, self.scorer, within)
        return self._best[within]

    def _facts(self, entries: Iterable[Entry]) -> Iterator[Candidate]:
        for entry in entries:
            if figure := Figure.of(entry):
                yield self._candidate(figure, entry.series, self.scorer.evidence(entry.series))

    def _worked_out(self, reading: Reading) -> Iterator[Candidate]:
        claim, series = self._claim, reading.series
        periods: list[Period | None] = (
            [period for period, _ in self.timing.wanted(series)] if series.periods else [None]
        )
        if (
            series.periods
            and not self.timing.is_named
            and is_record(series)
            and not isinstance(reading.formula, Stored)
        ):
            periods.append(None)  # a total or a count over all the records
        elif (
            series.periods
            and not self.timing.is_named
            and not self.timing.calendar.period
            and not claim.cues.isdisjoint(("total", "mean"))
        ):
            periods.append(Period.between(series.periods[0].first, series.periods[-1].last))
        for at, period in enumerate(periods[:4]):
            if not (figure := reading.formula.at(period)):
                continue
            if figure.working or not isinstance(reading.formula, Stored):
                is_over_all = at >= len(self.timing.wanted(series))
                yield from self._derived(figure, reading, reading.doubt, is_timeless=bool(is_over_all))
            if claim.motion != "level":
                yield from self._changes(reading, figure, period)
            yield from self._rescaled(reading, figure)

    def _changes(self, reading: Reading, figure: Figure, period: Period | None) -> Iterator[Candidate]:
        claim = self._claim
        for base, doubt in changes.bases(claim, reading, period, self.timing, self._source.kin):
            if base and base.entries != figure.entries:
                others = (*reading.others, base.entries[0].series)
                change = changes.compare(claim, figure, base)
                if change:
                    change.is_unordered = (
                        doubt != "named"
                        and base.period == figure.period
                        and base.entries[0].series.roles == reading.series.roles
                        and "baselin" not in base.entries[0].series.terms
                    )
                yield from self._derived(change, reading.then(reading.formula, doubt)._replace(others=others))
        if figure.unit is None and "ratio" in reading.series.terms and claim.kind == "percent":
            yield from self._derived(figures.excess(figure), reading, "implied")

    def _rescaled(self, reading: Reading, figure: Figure) -> Iterator[Candidate]:
        """A run-rate, a rate by the day, and the complement of a share."""
        claim = self._claim
        if figure.period and is_additive(reading.series):
            days = figure.period.days
            if "annualized" in claim.all_cues and days < _DAYS_IN["year"] / 2:
                yield from self._derived(figures.scaled(figure, round(_DAYS_IN["year"] / days)), reading)
            if (length := _DAYS_IN.get(claim.quantity.per or "")) and days > 1.5 * length:
                yield from self._derived(
                    figures.scaled(figure, 1, round(days / length)), reading, is_rate=True
                )
        if claim.kind == "percent" and "lacking" in claim.cues:
            yield from self._derived(figures.complement(figure), reading, "implied")

    def _derived(
        self,
        figure: Figure | None,
        reading: Reading,
        doubt: Doubt | None = None,
        is_timeless: bool = False,
        is_rate: bool = False,
    ) -> Iterator[Candidate]:
        if figure and states_unit(self._stated.unit, self._claim.kind, figure.unit):
            doubt = doubt or reading.doubt
            words = self.scorer.evidence(reading.series, reading.others, reading.waived)
            operation = Evidence(f"{doubt} formula", WEIGHTS["operation"][doubt])
            candidate = self._candidate(figure, reading.series, [*words, operation], is_timeless)
            candidate.is_rival = (
                doubt != "guessed"
                and (self._claim.motion == "change" or not figure.is_change)
                and self._claim.roles.isdisjoint(_NOT_AMOUNTS)
            )
            yield candidate

    def _beside(self, figure: Figure | None, one: Candidate, two: Candidate) -> Iterator[Candidate]:
        yield from self._derived(
            figure, Reading(Stored(one.series), one.series, "implied", (two.series,)), is_timeless=True
        )

    def _counterparts(self) -> Iterator[Candidate]:
        """In "North took more (5 vs 3)", the 3 is another subject's, which the text leaves unsaid."""
        claim = self._claim
        leader = claim.head if claim.head and claim.tie in ONE_RESULT else claim
        is_open = leader.items or (leader.is_base and not leader.is_earlier)
        if not is_open or any(position in ("list", "pair") for _, position, _ in claim.attached):
            return
        own = {
            name
            for _, _, m in claim.attached
            if claim.token.base and m.words[0].base == claim.token.base
            for name in m.meaning.names
        }
        for _, series in self._search(self._within)[:_MOST_ANCHORS]:
            for key, name in series.facets.items():
                siblings = self._source.kin.group(series, [name]) if key != LABEL and name not in own else ()
                for sibling in siblings if len(siblings) <= _MOST_NEIGHBOURS else ():
                    for period in [period for period, _ in self.timing.wanted(sibling)] or [None]:
                        if sibling is not series and (figure := Stored(sibling).at(period)):
                            yield from self._derived(figure, Reading(Stored(sibling), series, "implied"))

    def _candidate(
        self, figure: Figure, series: Series, words: Sequence[Evidence], is_timeless: bool = False
    ) -> Candidate:
        period = self.timing.evidence(None if is_timeless else figure.period, series)
        return Candidate(
            figure, series, [*words, period, *self._form(figure, series), *self._company(figure)]
        )

    def _form(self, figure: Figure, series: Series) -> Iterator[Evidence]:
        """Whether it is a change, a count or a rate where the claim is."""
        claim, unit = self._claim, figure.unit
        if not series.facets and not series.context and not figure.working:
            return
        if unit and self._stated.unit:
            yield feature("its unit")
        if claim.motion == "change" and claim.kind != "multiple":
            if figure.is_change or "change" in series.roles or (unit and unit.kind == "points"):
                yield feature("a change")
            elif (
                not any(not name.terms.isdisjoint(_CHANGES) for name in series.context)
                and "p" not in series.roles
            ):
                yield feature("level given as a change")
        if claim.kind == "bare" and unit and unit.kind != "count" and not claim.sentence.table:
            noun = next((token for token in claim.after[:3] if token.text == claim.quantity.noun), None)
            is_counted = noun and noun.stem not in series.terms and noun.stem not in ("point", "pt", "pts")
            if is_counted or not claim.head:
                yield feature("measured, not counted" if is_counted else "unit unsaid")
        per = claim.quantity.per
        if per and not figure.working and not series.is_prose:
            length = _DAYS_IN.get(per)
            is_other_span = (
                length
                and figure.period
                and is_additive(series)
                and not 0.8 < figure.period.days / length < 1.25
            )
            if (is_other_span and "per" not in series.terms) or (
                per.isdigit() and per != "100" and unit and unit.kind == "percent"
            ):
                yield feature("other rate")

    def _company(self, figure: Figure) -> Iterator[Evidence]:
        """How it stands to the figures that support the numbers around."""
        claim, entry = self._claim, figure.entries[0] if figure.entries else None
        if entry is None or not self._nearby:
            return
        own = entry.series
        partners = [o for o in self._nearby if o is not claim and (o.head or o) is (claim.head or claim)]
        if found := [each for other in partners for each in self._nearby[other]]:
            if any(_is_one_result(entry, each.figure, figure) for each in found) and not figure.is_change:
                yield feature("same result")
                return
            if (
                claim.tie in ("plus-minus", "bracket")
                and claim.head in partners
                and own.facets
                and not figure.working
                and "size" not in own.roles
                and "p" not in own.roles
            ):
                yield feature("other result")
                return
        label = own.facets.get(LABEL)
        for other, supporters in self._nearby.items():
            if other is claim:
                continue
            if (
                claim.items
                and other in claim.items
                and all(each.figure.entries == figure.entries for each in supporters)
            ):
                yield feature("already stated")
                return
            if other.sentence.block == claim.sentence.block and (
                claim.items and other in claim.items or other is claim.previous
            ):
                if any(
                    each.series.facets.get(LABEL) is label and each.series.table == own.table
                    for each in supporters
                ):
                    yield feature("beside a figure of its measure")
                    return


def _is_one_result(entry: Entry, other: Figure, figure: Figure) -> bool:
    if other.entries == figure.entries and other.value == figure.value:
        return False
    return any(
        entry.series.names == each.series.names and entry.series.table == each.series.table
        for each in other.entries[:2]
    )


def _may_be_part(part: Figure, whole: Figure) -> bool:
    is_amount = not (part.unit and part.unit.kind == "percent")
    return is_amount and part.period == whole.period and part.value <= whole.value


def _is_later(one: Figure, two: Figure) -> bool:
    """Whether a change can run from the second figure to the first."""
    if one.period and two.period and one.period != two.period:
        return one.period.last > two.period.last
    return one.entries[0].series.roles.isdisjoint(("budget", "prior"))
