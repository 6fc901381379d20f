"""The one interface of every check."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from numguard_spacy.facts import FactSet
from numguard_spacy.grounding.verdict import Problem, Verdict
from numguard_spacy.quantities.period import Period
from numguard_spacy.quantities.quantity import Quantity, Reading
from numguard_spacy.quantities.reader import Reader
from numguard_spacy.report import Outcome
from numguard_spacy.text.layout import Layout
from numguard_spacy.text.plain import Plain

_AROUND = 8  # claims on either side


class Fault(NamedTuple):
    """A finding, before it has its check's name, its severity and its place in the draft as written."""

    message: str
    start: int | None = None  # offsets in `Context.text`
    end: int | None = None
    suggestion: str | None = None
    detail: Mapping[str, Any] | None = None  # JSON data
    outcome: Outcome | None = None  # for a fault on a claim


class Hit(NamedTuple):
    """A banned phrase or a word of jargon in the text."""

    start: int
    end: int
    label: str  # BANNED or JARGON
    phrase: str  # as the vocabulary lists it
    plain_word: str | None = None


@dataclass(slots=True)
class Context:
    """What is known about one draft. Every offset counts characters of `text`."""

    text: str  # as a reader sees it: without emphasis marks and invisible characters
    plain: Plain
    layout: Layout
    reading: Reading
    reader: Reader
    verdicts: Sequence[Verdict]
    faulty: Sequence[Verdict]  # those with a problem
    hits: Sequence[Hit]
    facts: FactSet
    period: Period | None
    required_names: Sequence[str]
    first_edition: bool
    explain: bool = False

    def unsupported_around(self, verdict: Verdict) -> float:
        """The share of the claims near one, in its paragraph, that have a problem too."""
        at = bisect_left(self.verdicts, verdict.claim.start, key=lambda each: each.claim.start)
        near = self.verdicts[max(0, at - _AROUND) : at + _AROUND + 1]
        others = [v for v in near if v is not verdict and v.sentence.block == verdict.sentence.block]
        # Two numbers that have changed places explain each other.
        faulty = [v for v in others if v.problem and not (v.expected and v.expected.facts == verdict.facts)]
        return len(faulty) / (len(others) + 2)  # one of one says less than eight of eight

    def numbers_with(self, problem: Problem) -> list[Verdict]:
        """The verdicts on numbers, not dates, that have this problem."""
        return [v for v in self.faulty if v.problem == problem and isinstance(v.claim, Quantity)]


Check = Callable[[Context], Iterable[Fault]]
