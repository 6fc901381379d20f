"""The operations on any two figures, such as two numbers of a sentence or two cells of a row."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from numguard_spacy.grounding import figures
from numguard_spacy.grounding.candidates.changes import are_unordered, is_start
from numguard_spacy.grounding.candidates.formulas import Fixed, Joined, Quotient
from numguard_spacy.grounding.candidates.naming import is_in_points, may_be_change, says
from numguard_spacy.grounding.candidates.reading import Doubt, Result
from numguard_spacy.grounding.figures import Figure, Join
from numguard_spacy.grounding.measures import is_additive, kind_of
from numguard_spacy.grounding.syntax.claim import Claim


class Operand(NamedTuple):
    figure: Figure
    kind: str  # of its unit
    adds: bool

    @classmethod
    def of(cls, result: Result) -> "Operand":
        figure, series = result.figure, result.reading.series
        kind = figure.unit.kind if figure.unit else "count" if result.reading.counts_rows else kind_of(series)
        return cls(figure, kind, kind != "percent" and is_additive(series))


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


def _amount_and_divisor(one: Operand, two: Operand) -> bool:
    return one.adds and two.kind != "percent" and _at_one_time(one, two) and not one.figure.is_change


def _price_and_count(one: Operand, two: Operand) -> bool:
    return (
        one.kind not in ("percent", "count") and two.kind == "count" and two.adds and not two.figure.value % 1
    )


def _amount_and_percentage(one: Operand, two: Operand) -> bool:
    return one.kind != "percent" == two.kind and not (one.figure.is_change or two.figure.is_change)


def _percentages(one: Operand, two: Operand) -> bool:
    return one.kind == two.kind == "percent"


class Operation(NamedTuple):
    name: str  # of its step, and of its words in lexicon/formulas.toml
    gives: str  # the forms of claim
    takes: Callable[[Operand, Operand], bool]
    join: Join
    cues: tuple[str, ...] = ()  # that name it
    needs_words: bool = False


OPERATIONS = (
    Operation("share", "percent", _part_and_whole, figures.share, ("always",)),
    Operation("excess share", "percent", lambda a, b: _part_and_whole(b, a), figures.share, ("of",), True),
    Operation("margin", "percent", _parts, figures.margin, ("margin",), True),
    Operation("growth", "percent change", _now_and_then, figures.growth, ("change",)),
    Operation("difference", "amount points change", _now_and_then, figures.difference, ("change",), True),
    Operation("multiple", "multiple change", _alike, figures.multiple, ("always",)),
    Operation("multiple", "ratio change", _alike, figures.times),
    Operation(
        "duration",
        "time",
        lambda a, b: _part_and_whole(b, a) and a.kind != "time",
        figures.times,
        needs_words=True,
    ),
    Operation("sum", "amount percent", _parts, figures.both, ("total", "rest")),
    Operation("remainder", "amount percent", _parts, figures.rest, ("rest", "lacking")),
    Operation("midpoint", "amount percent", _alike, figures.midpoint, ("mean",), True),
    Operation("rate", "amount", _amount_and_divisor, figures.rate, ("per", "mean")),
    Operation("product", "amount", _price_and_count, figures.product, ("total",)),
    Operation("portion", "amount", _amount_and_percentage, figures.portion),
    Operation("discounted", "amount", _amount_and_percentage, figures.discounted, needs_words=True),
    Operation("number needed", "amount change", _percentages, figures.number_needed, needs_words=True),
)


class Arithmetic:
    """The operations that can give one claim's kind of number."""

    def __init__(self, claim: Claim) -> None:
        self._claim, self._operations = claim, list[tuple[Operation, bool]]()
        forms = {claim.kind if claim.kind in ("percent", "points", "multiple") else "amount", claim.kind}
        if (
            claim.kind == "bare"
            and not is_in_points(claim)
            and (claim.quantity.step < 1 or says(claim, "multiple"))
        ):
            forms.add("ratio")
        cues = {"always", *claim.cues} - {"of"}
        cues |= {cue for cue, holds in self._signs().items() if holds}
        for operation in OPERATIONS:
            gives = operation.gives.split()
            is_named = not cues.isdisjoint(operation.cues) or bool(says(claim, operation.name))
            is_in_form = not forms.isdisjoint(gives) and (claim.motion != "change" or "change" in gives)
            if is_in_form and (is_named or not operation.needs_words):
                self._operations.append((operation, is_named))

    def _signs(self) -> dict[str, object]:
        claim = self._claim
        return {
            "change": may_be_change(claim) or is_in_points(claim),
            "of": claim.is_share,
            "per": claim.quantity.per or None,
        }

    def __call__(self, pairs: Iterable[tuple[Result, Result]], step: str, doubt: Doubt) -> Iterator[Result]:
        for first, second in pairs:
            one, two = Operand.of(first), Operand.of(second)
            if one.figure.entries == two.figure.entries and one.figure.value == two.figure.value:
                continue
            for operation, is_named in self._operations:
                if operation.takes(one, two) and (figure := operation.join(one.figure, two.figure)):
                    figure.is_unordered = figure.is_change and are_unordered(one.figure, two.figure)
                    yield self._result(figure, operation, is_named, first, second, step, doubt)

    def _result(
        self,
        figure: Figure,
        operation: Operation,
        is_named: bool,
        first: Result,
        second: Result,
        step: str,
        doubt: Doubt,
    ) -> Result:
        claim, reading, other = self._claim, first.reading, second.reading
        two = other.formula
        if first.figure.period != second.figure.period:
            two = Fixed(two, second.figure.period)
        formula = (Quotient if operation.name in ("share", "rate") else Joined)(
            reading.formula, two, operation.join
        )
        words = says(claim, "remainder") if operation.name == "remainder" else ()
        worked = reading.then(formula, operation.name, doubt, other.series, words=words).noting(step)
        if "budget" in reading.series.roles:  # what is left of a budget is no budget
            worked = worked._replace(series=other.series, others=(reading.series,))
        if operation.name == "rate":  # "€65 a parcel"
            is_named = is_named or any(not other.series.terms.isdisjoint(t.terms) for t in claim.after[:3])
        is_named = is_named or (operation.name == "product" and not is_additive(reading.series))
        return Result(figure, worked if is_named else worked.noting("unnamed"), first.is_all_time)
