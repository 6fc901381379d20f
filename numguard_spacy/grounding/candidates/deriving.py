"""The formulas for one claim: those that its words name, and those that they only allow."""

from collections.abc import Iterator
from functools import cached_property
from itertools import chain

from numguard_spacy.facts.index import mask_of
from numguard_spacy.facts.series import LABEL, Series
from numguard_spacy.grounding.candidates.appraiser import Appraiser
from numguard_spacy.grounding.candidates.arithmetic import Arithmetic, Operand
from numguard_spacy.grounding.candidates.candidate import Candidate
from numguard_spacy.grounding.candidates.formulas import Across, Stored
from numguard_spacy.grounding.candidates.guesses import Guesses
from numguard_spacy.grounding.candidates.naming import may_be_change, names_its_base, opposites, says
from numguard_spacy.grounding.candidates.neighbours import Neighbours
from numguard_spacy.grounding.candidates.operations import Operations
from numguard_spacy.grounding.candidates.quotients import Quotients
from numguard_spacy.grounding.candidates.ratios import named_ratios
from numguard_spacy.grounding.candidates.reading import Reading, Result
from numguard_spacy.grounding.candidates.records import row_of
from numguard_spacy.grounding.candidates.search import Search
from numguard_spacy.grounding.candidates.selection import Selection
from numguard_spacy.grounding.candidates.source import Source
from numguard_spacy.grounding.candidates.workings import Workings, widened
from numguard_spacy.grounding.figures import PERCENT, Figure
from numguard_spacy.grounding.matching import Interval
from numguard_spacy.grounding.measures import NOT_AMOUNTS, is_a_length
from numguard_spacy.grounding.syntax.claim import OWN
from numguard_spacy.grounding.syntax.phrases import cues_of

_MOST_ANCHORS = 6  # series that formulas are tried on
_PURE = ("percent", "multiple", "bare", "points")  # kinds of claim that a figure in any unit may give
_MOST_ALIKE = 2
_ANCHOR_REACH = 0.6  # how far behind the best such a series may score
_MOST_GUESSED = 3  # anchors that guesses are made from
_MOST_CELLS = 12
_CLEAR = -0.5  # the most doubt about a formula that the words spell out
_PLAIN = -0.25  # and about one that needs no rival
_OPERATIONS = frozenset({"total", "mean", "per", "margin", "max", "min", "rest"})
_SETTLED = -0.9  # so little doubt about a guess that wilder ones are not worth trying


class Deriver:
    def __init__(
        self, source: Source, appraiser: Appraiser, stated: Interval, search: Search, in_unit: int
    ) -> None:
        self._source, self._appraiser, self._stated = source, appraiser, stated
        self._search, self._in_unit = search, in_unit
        self._claim, self._scorer, self._kin = claim, scorer, kin = (
            appraiser.claim,
            appraiser.scorer,
            source.kin,
        )
        self._selection = selection = Selection(kin, scorer)
        self._operations = Operations(kin, scorer, selection)
        self._quotients = Quotients(claim, source, appraiser.timing, self._operations, selection)
        self._workings = Workings(appraiser, source, stated)
        self._guesses = Guesses(claim, kin, selection, self._workings)
        self._seen: set[object] = set()
        self._neighbours: list[Figure] | None = None  # that have been worked from
        self._untried: Iterator[list[Candidate]] | None = None
        self._is_spelled_out = False  # the words name a formula and its operands, so that no other is guessed

    def named(self) -> Iterator[Candidate]:
        readings = self._named_readings() if self._claim.roles.isdisjoint(NOT_AMOUNTS) else ()
        for result in chain.from_iterable(map(self._workings, readings)):
            figure, reading, _ = result
            is_named = reading.doubt == "named" and reading.steps != ("total over time",)
            may_contradict = reading.is_rival and reading.doubt != "guessed"
            agrees = self._stated.states(figure)
            for candidate in (
                self._workings.candidates([result]) if may_contradict or is_named or agrees else ()
            ):
                self._is_spelled_out |= is_named and candidate.doubt > _CLEAR and candidate.words > 0
                yield candidate
                if agrees and self._is_plain_change(candidate):
                    return

    def _is_plain_change(self, candidate: Candidate) -> bool:
        """Whether it is the likeliest series' own change, and the words ask for nothing more."""
        claim = self._claim
        is_simple = claim.cues.isdisjoint(_OPERATIONS) and not (
            claim.together or claim.excluded or claim.whole
        )
        is_first = candidate.is_rival and [candidate.series] == self._anchors[:1]
        return is_simple and is_first and candidate.figure.is_change and candidate.doubt > _PLAIN

    def allowed(self, is_stored: bool) -> Iterator[Candidate]:
        """The guesses that have the value, the likelier kinds first. A second call gives only new ones.

        A value that `is_stored` is some fact's, so that only the numbers beside it may explain it better.
        """
        neighbours = Neighbours(self._appraiser, self._kin, self._workings)
        kinds = self._untried = self._untried or self._from_words(is_stored)
        if self._neighbours is None:
            selected = [series for _, series in self._search(self._in_unit)[:_MOST_ANCHORS]]
            yield from self._workings.candidates(neighbours.counterparts(selected, self._stated))
        if neighbours.figures != self._neighbours:
            shares = neighbours.shares(self._anchors) if self._claim.is_of_the_last else ()
            yield from self._workings.candidates(neighbours.wholes(self._quotients, self._stated))
            guesses = [
                chain(shares, neighbours.arithmetic(self._arithmetic), neighbours.going_on(self._quotients))
            ]
            guesses += (
                [chain(neighbours.with_kin(self._arithmetic, self._anchors[:2]))]
                if not (self._is_spelled_out or is_stored or self._names_a_stored_measure)
                else []
            )
            kinds = chain(map(self._workings.agreeing, guesses), kinds)
        self._neighbours = neighbours.figures
        for found in kinds if self._claim.roles.isdisjoint(NOT_AMOUNTS) else ():
            yield from found
            if any(each.doubt > _SETTLED for each in found):
                return

    def _from_words(self, is_stored: bool) -> Iterator[list[Candidate]]:
        agreeing = self._workings.agreeing
        yield agreeing(self._other_columns())
        if not (self._is_spelled_out or is_stored):
            yield agreeing(self._in_rows())
            yield agreeing(chain.from_iterable(map(self._guessed, self._anchors[:_MOST_GUESSED])))
        if not is_stored:
            yield list(self._by_value())

    @cached_property
    def _arithmetic(self) -> Arithmetic:
        return Arithmetic(self._claim, widened(self._stated))

    def _named_readings(self) -> Iterator[Reading]:
        claim, index, quotients = self._claim, self._source.index, self._quotients
        is_lacking = "lacking" in claim.cues | cues_of(claim.clause) or says(claim, "complement")
        self._seen.clear()
        for series in self._anchors:
            for reading in self._readings(series):
                yield reading
                yield from quotients.complements(reading) if is_lacking else ()
            yield from quotients.against_plan(series)
        for word, term in opposites(claim):
            self._seen.clear()
            for series in self._nearest(index.series_with[term]) if term in index.by_term else ():
                waived = {name for name in series.names if term in name.terms}
                for reading in self._readings(series):
                    yield from quotients.complements(
                        reading._replace(waived=reading.waived | waived), (word,)
                    )
        yield from named_ratios(
            claim, self._kin, self._selection, self._source.measures.__getitem__, self._nearest
        )

    def _readings(self, series: Series) -> Iterator[Reading]:
        """Its amounts that have not been tried, each with its shares and rates."""
        for amount in self._operations.amounts(series):
            if (key := _identity(amount)) not in self._seen:
                self._seen.add(key)
                yield amount
                yield from self._quotients(amount)

    @cached_property
    def _anchors(self) -> list[Series]:
        """The series to work from. A change is worked out from levels, where there are any."""
        claim, index, kin = self._claim, self._source.index, self._kin
        is_open = claim.kind in _PURE or "per" in claim.cues
        everything = within = index.everything if is_open else self._in_unit
        if claim.motion != "level":
            within = within & ~index.series_as["change"] or within
        if claim.kind == "bare" and claim.motion == "level" and claim.quantity.step >= 1 and not claim.head:
            within = within & ~index.by_unit.get(PERCENT, 0) or within
        # A group's size is seldom what moved, what was measured, or the 19 of "19 of 24".
        if claim.motion == "change" or not is_open or (claim.partner and claim.tie != "out of"):
            everything, within = (mask & ~index.series_as["size"] or mask for mask in (everything, within))
        # What a figure is compared with, or is a share of, is not what it is about.
        others = [
            m for m in (*claim.bases, *claim.whole) if m.is_whole and (m in claim.bases or not m.is_subject)
        ]
        own = {m.meaning for _, at, m in claim.attached if at in (*OWN, "lead") and m not in claim.whole}
        others = [m for m in others if m.meaning not in own]  # "older men than older women"
        base = others[0].meaning.series if others else 0
        for meaning in own if claim.whole else ():  # the parts of a whole may stand under its name
            base &= ~meaning.series if LABEL in meaning.keys and meaning.coverage == 1 else base
        masks = [within & ~base]
        masks += [within] if not claim.has_base or claim.whole or not masks[0] else []
        is_a_gap = says(claim, "change") or (claim.has_base and any(m.is_subject for m in claim.bases))
        if is_a_gap or claim.kind == "multiple":
            masks.append(everything & ~within & ~base)  # "lost 5 kg more than on placebo"
        anchors = [series for mask in masks for series in self._nearest(mask)]
        if anchors and all("size" in series.roles for series in anchors):  # these may crowd out the counts
            anchors = [*anchors[:2], *self._nearest(within & ~index.series_as["size"])]
        if claim.kind not in _PURE and not any(series.unit for series in anchors):
            anchors += self._nearest(within & self._in_unit & ~index.by_unit.get(None, 0))[:2]
        for mention in others[:1] if claim.is_share else ():  # "4% of balances" may be one part's balance
            named = sum({index.series_named[name] for name in mention.meaning.names[:1]})
            anchors += self._nearest(named)[:2] if not mention.is_subject else ()
        for series in anchors[:1] if not claim.cues.isdisjoint(("mean", "max", "min")) else ():
            anchors += kin.parts(series)[:2]
        if anchors and anchors[0].is_record:
            anchors += filter(None, [self._selection.with_all_said(anchors[0])])
        for series in anchors[:1] if says(claim, "attainment") else ():
            anchors += kin.row(series)[:_MOST_CELLS]
        if "ytd" in index.roles and not claim.cues.isdisjoint(("rest", "budget", "forecast")):
            anchors += [ytd for series in anchors[:2] for ytd in kin.like(series, frozenset({"ytd"}))]
        return list(dict.fromkeys(anchors)) or [series for _, series in self._search(self._in_unit)[:2]]

    def _nearest(self, within: int) -> list[Series]:
        ranked = self._search(within) if within else []
        near = [series for score, series in ranked if score >= ranked[0][0] - _ANCHOR_REACH]
        if len(near) > _MOST_ANCHORS:  # a formula may run over the subjects whose silence costs a series
            near.sort(key=lambda series: -sum(e.weight for e in self._scorer.evidence(series) if e.is_name))
        alike: dict[object, list[Series]] = {}  # rows that the words do not tell apart
        for series in (each for each in near if each.roles.isdisjoint(NOT_AMOUNTS)):
            key: object = series
            if series.is_record:
                unsaid = {series.facets[facet] for facet in self._selection.unsaid(series)}
                key = series.names - unsaid, series.roles, series.table
            alike.setdefault(key, []).append(series)
        return [series for rows in alike.values() for series in rows[:_MOST_ALIKE]][:_MOST_ANCHORS]

    def _other_columns(self) -> Iterator[Result]:
        """The totals and means of the rest of a row, where the words point only weakly to any column."""
        for series in self._nearest(self._source.records)[:1]:
            for cell in (series, *self._kin.row(series)[:_MOST_CELLS]):
                is_new = cell not in self._anchors and self._in_unit >> cell.id & 1
                for amount in self._operations.amounts(cell) if is_new else ():
                    yield from self._workings(amount.noting("other column"))

    def _in_rows(self) -> Iterator[Result]:
        masks = () if self._names_a_stored_measure else (self._source.index.everything, self._source.records)
        rows = {
            (series.table, row_of(series) or series.names - {series.measure}): series
            for within in masks
            for series in self._nearest(within)[:_MOST_GUESSED]
            if (series.table or self._claim.kind == "time") and not is_a_length(series)
        }
        for series in rows.values():
            cells = [series, *self._kin.row(series)]
            cells.sort(key=lambda cell: -sum([e.weight for e in self._scorer.evidence(cell)]))
            yield from self._guesses.in_row(cells, self._arithmetic)

    def _guessed(self, series: Series) -> Iterator[Result]:
        """Its gap to a sibling, and its sum with some."""
        claim, workings = self._claim, self._workings
        if may_be_change(claim) and not names_its_base(claim):
            for level in map(Operand.of, workings.levels(Reading(Stored(series), series))):
                yield from self._arithmetic.beside(level, self._kin.siblings(series), "with a sibling")
        is_stored = self._names_a_stored_measure and all(map(self._scorer.is_said, series.names))
        for amount in self._guesses.subsets(series):
            is_open = not is_stored or "listed subset" in amount.steps
            for reading in (amount, *self._quotients(amount)) if is_open else ():
                yield from workings(reading)

    def _by_value(self) -> Iterator[Candidate]:
        """The named formulas of the series that have such a value, whatever their names."""
        claim, usual = self._claim, self._source.usual
        for is_change in {"level": [False], "change": [True], "either": [True, False]}[claim.motion]:
            if not (found := usual.series(self._stated, claim.kind, is_change)):
                continue
            tried = usual.series(widened(self._stated), claim.kind, is_change)
            for _, series in self._search(mask_of([each.id for each in found]))[:_MOST_GUESSED]:
                terms = series.terms & self._scorer.said.keys()
                guessed = self._guessed(series) if not self._is_spelled_out else ()
                results = chain(*map(self._workings, self._readings(series)), guessed)
                noted = (each._replace(reading=each.reading.noting("found by value")) for each in results)
                yield from self._workings.agreeing(noted, sum(terms <= each.terms for each in tried) - 1)

    @cached_property
    def _names_a_stored_measure(self) -> bool:
        """Whether its own phrase has the whole name of a measure that the evidence holds in its unit."""
        claim = self._claim
        unitless = self._source.index.by_unit.get(None, 0) if claim.kind == "percent" else 0
        is_worked = (
            claim.quantity.per
            or claim.tie == "out of"
            or not claim.cues.isdisjoint(("per", "mean", "total", "rest"))
        )
        return not (claim.motion == "change" or says(claim, "remainder") or is_worked) and any(
            position in OWN
            and mention.is_firm
            and LABEL in mention.meaning.keys
            and mention.meaning.series & self._in_unit & ~unitless
            and mention not in claim.whole
            for _, position, mention in claim.attached
        )


def _identity(amount: Reading) -> object:
    """Any row of a column stands for its total, if the words fit the rows alike."""
    formula = amount.formula
    if isinstance(formula, Across):
        return formula.parts[0], len(formula.parts), formula.how, amount.series.names - amount.waived
    return amount.series if isinstance(formula, Stored) else object()
