"""The operations on any two figures, such as two numbers of a sentence or two cells of a row."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from numguard_spacy.facts.series import Series
from numguard_spacy.grounding import figures
from numguard_spacy.grounding.candidates.appraiser import DAYS_IN
from numguard_spacy.grounding.candidates.changes import are_unordered, is_a_movement, is_start
from numguard_spacy.grounding.candidates.formulas import Across, Fixed, Joined, Quotient, Stored
from numguard_spacy.grounding.candidates.naming import is_in_points, may_be_change, says
from numguard_spacy.grounding.candidates.quotients import if_stated, stated_whole
from numguard_spacy.grounding.candidates.reading import Doubt, Reading, Result
from numguard_spacy.grounding.figures import Figure, Join
from numguard_spacy.grounding.matching import Interval
from numguard_spacy.grounding.measures import NOT_AMOUNTS, is_a_ratio, is_additive, kind_of
from numguard_spacy.grounding.syntax.claim import Claim

_PLANS = frozenset({"budget", "forecast"})


class Operand(NamedTuple):
    figure: Figure
    reading: Reading
    is_all_time: bool
    kind: str  # of its unit
    adds: bool

    @classmethod
    def of(cls, result: Result, written: str = "bare") -> "Operand":
        """A figure with no unit is of the kind that the text writes it as."""
        unit, series = result.figure.unit, result.reading.series
        kind = "count" if result.reading.counts_rows else kind_of(series)
        kind = unit.kind if unit else kind if written == "bare" else written
        return cls(*result, kind, kind != "percent" and is_additive(series))


def _alike(one: Operand, two: Operand) -> bool:
    return one.kind == two.kind and one.figure.is_change == two.figure.is_change


def _at_one_time(one: Operand, two: Operand) -> bool:
    return one.figure.period == two.figure.period or None in (one.figure.period, two.figure.period)


def _part_and_whole(one: Operand, two: Operand) -> bool:
    is_less = 0 <= abs(one.figure.value) <= abs(two.figure.value)
    return one.kind != "percent" and _alike(one, two) and _at_one_time(one, two) and is_less


def _parts(one: Operand, two: Operand) -> bool:
    """The larger first."""
    is_summed = (one.adds and two.adds) or one.kind == "percent"
    is_larger = one.figure.value >= two.figure.value
    return _alike(one, two) and is_summed and is_larger and figures.are_comparable(one.figure, two.figure)


def _now_and_then(one: Operand, two: Operand) -> bool:
    """Whether a change can run from the second to the first: in time, from a plan, or by subject."""
    own, other = one.figure.entries[0].series, two.figure.entries[0].series
    now, then = one.figure.period, two.figure.period
    if now and then and now != then:
        return _alike(one, two) and now.last > then.last and (own.names == other.names or own.is_prose)
    return _alike(one, two) and own.roles.isdisjoint(("budget", "prior")) and not is_start(own, other)


def _now_and_earlier(one: Operand, two: Operand) -> bool:
    """ "87, half of June's 176"."""
    return one.kind != "percent" and not _at_one_time(one, two) and _now_and_then(one, two)


def _amount_and_divisor(one: Operand, two: Operand) -> bool:
    return one.adds and two.kind != "percent" and _at_one_time(one, two) and not one.figure.is_change


def _price_and_count(one: Operand, two: Operand) -> bool:
    is_a_count = two.kind == "count" and not figures.has_decimals(two.figure.value)
    is_priced = one.kind == "money" and not one.adds and two.kind != "money"  # by the hour, or the tonne
    return one.kind not in ("percent", "count") and two.adds and (is_a_count or is_priced)


def _amount_and_percentage(one: Operand, two: Operand) -> bool:
    return one.kind != "percent" == two.kind and not (one.figure.is_change or two.figure.is_change)


def _percentages(one: Operand, two: Operand) -> bool:
    return one.kind == two.kind == "percent"


def _whole_and_part(one: Operand, two: Operand) -> bool:
    return _part_and_whole(two, one) and one.kind != "time"


class Operation(NamedTuple):
    name: str  # of its step, and of its words in lexicon/formulas.toml
    gives: str  # the forms of claim
    takes: Callable[[Operand, Operand], bool]
    join: Join
    cues: str = ""  # that name it too
    needs_words: bool = False


OPERATIONS = (
    Operation("share", "percent", _part_and_whole, figures.share, "always"),
    Operation("share", "percent", _whole_and_part, figures.share, "whole", True),
    Operation("share", "percent", _now_and_earlier, figures.share, "whole", True),
    Operation("growth", "percent change", _now_and_then, figures.growth, "change", True),
    Operation("difference", "amount points change", _now_and_then, figures.difference, "change", True),
    Operation("multiple", "multiple change", _alike, figures.multiple, "always"),
    Operation("multiple", "ratio change", _alike, figures.times),
    Operation("duration", "time", _whole_and_part, figures.times, "", True),
    Operation("sum", "amount percent", _parts, figures.both, "total rest"),
    Operation("remainder", "amount percent", _parts, figures.rest, "rest lacking"),
    Operation("rate", "amount", _amount_and_divisor, figures.rate, "per mean"),
    Operation("product", "amount", _price_and_count, figures.product, "total"),
    Operation("portion", "amount", _amount_and_percentage, figures.portion, "restated", True),
    Operation("number needed", "amount change", _percentages, figures.number_needed, "", True),
)


def _is_by_a_unit(claim: Claim) -> bool:
    """Whether it, or a price before it, is by some unit of measure: "€22 per m²"."""
    rates = (each.quantity.per for each in (claim, claim.previous) if each)
    return any(per and not per.isdigit() and per not in DAYS_IN and per != "hour" for per in rates)


class Arithmetic:
    """The operations that can give one claim's kind of number, and their results of about its size."""

    def __init__(self, claim: Claim, sizes: Interval) -> None:
        self._claim, self._sizes, self._operations = claim, sizes, list[tuple[Operation, bool]]()
        self._whole = stated_whole(claim)
        forms = {claim.kind if claim.kind in ("percent", "points", "multiple") else "amount", claim.kind}
        may_be_ratio = claim.kind == "bare" and not is_in_points(claim)
        if may_be_ratio and (claim.quantity.step < 1 or says(claim, "multiple")):
            forms.add("ratio")
        signs = {
            "always": True,
            "change": may_be_change(claim) or is_in_points(claim),
            "whole": claim.is_share,
            "per": claim.quantity.per,
            "restated": claim.previous and claim.previous.kind == "percent",
        }
        cues = claim.cues | {cue for cue, holds in signs.items() if holds}
        for operation in OPERATIONS:
            gives = operation.gives.split()
            is_named = not cues.isdisjoint(operation.cues.split()) or bool(says(claim, operation.name))
            is_in_form = not forms.isdisjoint(gives) and (claim.motion != "change" or "change" in gives)
            if operation.name in ("rate", "product") and _is_by_a_unit(claim):
                continue  # these convert no unit, so that a later step must
            if is_in_form and (is_named or not operation.needs_words):
                self._operations.append((operation, is_named))

    def __call__(self, one: Operand, two: Operand, step: str, doubt: Doubt) -> Iterator[Result]:
        """`step` says where the two stand."""
        if one.figure.value == two.figure.value and one.figure.entries == two.figure.entries:
            return
        is_a_plan = not two.reading.series.roles.isdisjoint(_PLANS - one.reading.series.roles)
        if is_a_plan and one.reading.series.periods[1:] and is_a_movement(self._claim):
            return
        for operation, is_named in self._operations:
            figure = operation.takes(one, two) and operation.join(one.figure, two.figure)
            if (
                figure
                and operation.name == "share"
                and self._whole
                and not if_stated(self._whole, two.figure)
            ):
                continue
            if figure and self._sizes.states(figure):
                figure.is_unordered = figure.is_change and are_unordered(one.figure, two.figure)
                if figure.is_unordered and one.reading.series.periods[1:] and is_a_movement(self._claim):
                    continue
                reading = self._reading(operation, one, two, doubt).noting(step)
                is_meant = is_named or self._is_evident(operation, one, two)
                yield Result(figure, reading if is_meant else reading.noting("unnamed"), one.is_all_time)

    def beside(self, one: Operand, others: Iterable[Series], step: str) -> Iterator[Result]:
        """On a figure and that of each other series for its period. The words are about the first."""
        own, period = one.reading.formula, one.figure.period and one.figure.period.nominal
        for series in others:
            formula = replace(own, series=series) if isinstance(own, Across) else Stored(series)
            reading = Reading(formula, series, is_rival=False)
            if (
                series.roles.isdisjoint(NOT_AMOUNTS)
                and not is_a_ratio(series)
                and (figure := reading.formula.at(period))
            ):
                two = Operand.of(Result(figure, reading, one.is_all_time))
                yield from self(one, two, step, "guessed")
                if "budget" in one.reading.series.roles:  # "beat her $5K quota by"
                    yield from self(two, one, step, "guessed")

    def _reading(self, operation: Operation, one: Operand, two: Operand, doubt: Doubt) -> Reading:
        first, second, period = one.reading, two.reading, two.figure.period
        joined = Quotient if operation.name in ("share", "rate") else Joined
        other = second.formula if one.figure.period == period else Fixed(second.formula, period)
        words = says(self._claim, "remainder") if operation.name == "remainder" else ()
        formula = joined(first.formula, other, operation.join)
        reading = first.then(formula, operation.name, doubt, second.series, words=words)
        if "budget" in first.series.roles:  # what is left of a budget is no budget
            return reading._replace(series=second.series, others=(first.series,))
        return reading

    def _is_evident(self, operation: Operation, one: Operand, two: Operand) -> bool:
        """ "€65 a parcel" names its divisor, and a price is there to be multiplied."""
        if operation.name == "rate":
            return any(not two.reading.series.terms.isdisjoint(t.terms) for t in self._claim.after[:3])
        return operation.name == "product" and not one.adds
