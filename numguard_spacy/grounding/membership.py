"""The two rules that ask only whether a value is among the facts, wherever the text puts it."""

from abc import ABC, abstractmethod
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from decimal import Decimal

from numguard_spacy.facts import Fact, FactSet
from numguard_spacy.grounding.periods import Calendar
from numguard_spacy.grounding.verdict import Verdict
from numguard_spacy.quantities.quantity import Quantity, Reading
from numguard_spacy.quantities.reader import Reader
from numguard_spacy.text.layout import Layout
from numguard_spacy.text.plain import Plain

# numguard's defaults.
ABS_TOL = Decimal("0.05")
REL_TOL = Decimal("0.001")

THRESHOLD = 10  # smaller bare numbers are mostly prose: "3 themes"
FIRST_YEAR, LAST_YEAR = 1800, 2099
_TENTH = Decimal("0.1")

Entry = tuple[Decimal, Fact]


class _ValueRule(ABC):
    """Called as `Judge` is. The values are sorted once, so that a look-up is a bisection."""

    def __init__(self, facts: FactSet, entries: Iterable[Entry]) -> None:
        own = [(fact.value, fact) for fact in facts if isinstance(fact.value, Decimal)]
        context = [(value, Fact("context", value)) for value in facts.context_values]
        self._entries = sorted([*own, *context, *entries], key=lambda entry: (entry[0], entry[1].name))
        self._values = [value for value, _ in self._entries]

    @abstractmethod
    def applies(self, claim: Quantity, text: str) -> bool:
        """Whether the rule checks this claim."""

    @abstractmethod
    def supporters(self, value: Decimal) -> list[Fact]:
        """The facts that are close enough to a value."""

    def __call__(self, layout: Layout, reading: Reading, calendar: Calendar) -> list[Verdict]:
        return [self._judge(claim, layout) for claim in reading.quantities]

    def _judge(self, claim: Quantity, layout: Layout) -> Verdict:
        sentence = layout.sentence_at(claim.start)
        if not self.applies(claim, layout.text):
            return Verdict(claim, sentence, "unchecked")
        # These rules know no units, so a fact of 1.2 may well be in millions.
        if facts := self.supporters(claim.value) or self.supporters(claim.value / claim.scale):
            return Verdict(claim, sentence, "grounded", tuple(facts))
        at = bisect_left(self._values, claim.value)
        neighbours = self._entries[max(0, at - 1) : at + 1]
        nearest = min(neighbours, key=lambda entry: abs(entry[0] - claim.value), default=None)
        return Verdict(
            claim, sentence, "ungrounded", problem="value", nearest=nearest[1] if nearest else None
        )

    def _near(self, value: Decimal, reach: Decimal) -> list[Entry]:
        return self._entries[
            bisect_left(self._values, value - reach) : bisect_right(self._values, value + reach)
        ]


class Membership(_ValueRule):
    """Patrick Iben's numguard rule: a number in digits is within tolerance of a fact or a context value."""

    def __init__(self, facts: FactSet, reader: Reader) -> None:
        super().__init__(facts, _numbers_in_passages(facts, reader))
        self._abs_tol = ABS_TOL if facts.abs_tol is None else facts.abs_tol
        self._rel_tol = REL_TOL if facts.rel_tol is None else facts.rel_tol

    def applies(self, claim: Quantity, text: str) -> bool:
        return claim.form == "digits" or any(map(str.isdecimal, text[claim.start : claim.end]))

    def supporters(self, value: Decimal) -> list[Fact]:
        # The tolerance is a share of the fact, which can be larger than the number.
        relative = (
            self._rel_tol * abs(value) / (1 - self._rel_tol) if self._rel_tol < 1 else Decimal("Infinity")
        )
        return [
            fact
            for stored, fact in self._near(value, self._abs_tol + relative)
            if abs(stored - value) <= max(self._abs_tol, self._rel_tol * abs(stored))
        ]


class Threshold(_ValueRule):
    """A percentage, an amount of money or a large number equals a known one, both rounded to one decimal."""

    def __init__(self, facts: FactSet, reader: Reader) -> None:
        quoted = [(value, fact) for fact in facts for value in _numbers_in(fact.sentence, reader)]
        super().__init__(facts, [*quoted, *_numbers_in_passages(facts, reader)])

    def applies(self, claim: Quantity, text: str) -> bool:
        if claim.form in ("fraction", "multiple"):
            return False
        if claim.unit and claim.unit.kind in ("percent", "money"):
            return True
        is_year = FIRST_YEAR <= claim.value <= LAST_YEAR and text[claim.start : claim.end].isdecimal()
        return abs(claim.value) >= THRESHOLD and not is_year

    def supporters(self, value: Decimal) -> list[Fact]:
        near = self._near(value, _TENTH)
        return list({fact.name: fact for stored, fact in near if _tenths(stored) & _tenths(value)}.values())


def _tenths(value: Decimal) -> set[Decimal]:
    """A value in whole tenths. A tie rounds either way."""
    return {(value * 10).to_integral_value(rounding) for rounding in ("ROUND_HALF_UP", "ROUND_HALF_DOWN")}


def _numbers_in(text: str | None, reader: Reader) -> list[Decimal]:
    return [claim.value for claim in reader.read(Layout(Plain(text).text)).quantities] if text else []


def _numbers_in_passages(facts: FactSet, reader: Reader) -> Iterator[Entry]:
    for at, passage in enumerate(facts.passages):
        for value in _numbers_in(passage.text, reader):
            yield value, Fact(passage.name or f"sources[{at}]", value, sentence=passage.text)
