"""What goes into a batch, and what comes out."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Protocol

from numguard_spacy.draft import Draft
from numguard_spacy.facts import FactSet
from numguard_spacy.report import Finding, Report


class Source(Protocol):
    """A draft that has been found but not read, so that a worker can do the reading."""

    @property
    def line(self) -> int | None:
        """Its line in a JSONL file."""

    @property
    def size(self) -> int:
        """About how many bytes there are to read."""

    @property
    def origin(self) -> str:
        """The file and the place in it, as a message names them."""

    def read(self) -> Draft:
        """The draft, or an `InputError` that names the origin."""

    def stand_in(self) -> Draft:
        """An empty draft to report under if this one cannot be read."""


@dataclass(frozen=True, slots=True)
class Result:
    """A draft, its report, and the facts that it was checked against."""

    draft: Draft
    report: Report
    facts: FactSet
    line: int | None = None  # of the draft's record in a JSONL file
    error: str | None = None  # why it could not be checked

    @classmethod
    def unchecked(cls, draft: Draft, error: str, line: int | None = None) -> "Result":
        return cls(draft, Report((Finding("draft", error),)), FactSet(), line, error)

    @property
    def verdict(self) -> str:
        return "pass" if self.report.passed else "fail"

    @property
    def ok(self) -> bool:
        """Whether it was checked, and passed or got its expected verdict."""
        return self.error is None and self.verdict == (self.draft.expected or "pass")


@dataclass(slots=True)
class Tally:
    """Counts of the drafts of a run."""

    total: int = 0
    failed: int = 0
    not_ok: int = 0
    with_expected: int = 0
    unchecked: int = 0

    @classmethod
    def of(cls, results: Iterable[Result]) -> "Tally":
        tally = cls()
        for result in results:
            tally.total += 1
            tally.failed += not result.report.passed
            tally.not_ok += not result.ok
            tally.with_expected += result.draft.expected is not None
            tally.unchecked += result.error is not None
        return tally

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*(getattr(self, name) + getattr(other, name) for name in self.__slots__))
