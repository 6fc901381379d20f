"""What a reviewer looks at: a report's numbers and findings, merged where they overlap."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from numguard_spacy.report import Finding, Number, Report

# Each kind's sign and name, the gravest first.
KINDS = {
    "contradicted": ("✗", "Contradicted"),
    "unverified": ("?", "Unverified"),
    "banned": ("banned", "Banned phrase"),
    "jargon": ("jargon", "Jargon"),
    "flagged": ("!", "Needs attention"),
    "unchecked": ("–", "Not checked"),
    "derived": ("ƒ", "Derived"),
    "supported": ("✓", "Supported"),
}
_OF_STATUS = {"grounded": "supported", "derived": "derived", "unchecked": "unchecked"}
_OF_CHECK = {"unsupported_claims": "banned", "jargon": "jargon"}
_SUPPORT = {"grounded": "Source", "derived": "Derived from"}


class Citation(NamedTuple):
    """Some facts, by name, and what they have to do with a figure."""

    caption: str
    names: tuple[str, ...]
    formula: str | None = None
    quote: str | None = None  # the sentence of a passage


@dataclass(slots=True)
class Mark:
    """One highlight. A finding with no place has a mark with no offsets, which only the lists show."""

    id: str
    start: int = 0
    end: int = 0
    numbers: list[Number] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)

    @property
    def kind(self) -> str:
        kinds = {*map(kind_of, self.findings), *map(kind_of, self.numbers)}
        return next(kind for kind in KINDS if kind in kinds)

    def on(self, number: Number) -> list[Finding]:
        """The findings that touch one of its numbers."""
        return [it for it in self.findings if (it.start or 0) < number.end and number.start < (it.end or 0)]

    def basis(self, number: Number) -> Citation:
        """The facts that settle one of its numbers: those that support it, or that contradict it."""
        if number.status in _SUPPORT:
            return Citation(_SUPPORT[number.status], number.facts, number.formula, number.quote)
        contradictions = (expected(it) for it in self.on(number) if it.outcome == "contradicted")
        return next(contradictions, Citation("", ()))

    def citations(self) -> Iterator[Citation]:
        """The facts that explain it, the most telling first. None is cited twice."""
        matches = [
            Citation(_SUPPORT.get(it.status, "Has this value"), it.facts, it.formula, it.quote)
            for it in self.numbers
        ]
        others = [
            Citation(caption, _names(finding, key))
            for key, caption in [("facts", "Concerns"), ("nearest", "Nearest fact"), ("name", "Required")]
            for finding in self.findings
        ]
        seen: set[object] = set()
        for caption, names, formula, quote in [*map(expected, self.findings), *matches, *others]:
            fresh = tuple(name for name in names if (name, quote) not in seen)
            if fresh or (formula and formula not in seen):
                yield Citation(caption, fresh, None if formula in seen else formula, quote)
            seen.update([formula], ((name, quote) for name in names))


def kind_of(item: Finding | Number) -> str:
    if isinstance(item, Number):
        return _OF_STATUS.get(item.status, "unverified")
    return item.outcome or _OF_CHECK.get(item.check, "flagged")


def expected(finding: Finding) -> Citation:
    """The facts that a finding's words select."""
    caption = "What belongs here" if finding.outcome == "contradicted" else "May be meant"
    names = _names(finding, "expected")
    formula, quote = (
        next(iter(_names(finding, key)), None) if names else None for key in ("formula", "quote")
    )
    return Citation(caption, names, formula, quote)


def alias_of(finding: Finding) -> dict[str, str] | None:
    """The `alias` and `name` that would settle a finding whose cause is a word."""
    match finding.detail.get("alias"):
        case {"alias": str(words), "name": str(name)}:
            return {"alias": words, "name": name}
    return None


def _names(finding: Finding, key: str) -> tuple[str, ...]:
    found = finding.detail.get(key)  # a user's own check may put anything here
    return tuple(it for it in (found if isinstance(found, list | tuple) else [found]) if isinstance(it, str))


def marks_of(report: Report, prefix: str = "") -> list[Mark]:
    """A report's marks: those with no place, then the rest in reading order."""
    marks: list[Mark] = []
    placed: list[tuple[int, int, Number | Finding]] = [(n.start, n.end, n) for n in report.numbers]
    for finding in report.findings:
        if finding.start is None or finding.end is None or finding.start == finding.end:
            marks.append(Mark(f"{prefix}-{len(marks)}", findings=[finding]))
        else:
            placed.append((finding.start, finding.end, finding))
    for start, end, item in sorted(placed, key=lambda entry: entry[0]):
        if not marks or start >= marks[-1].end:
            marks.append(Mark(f"{prefix}-{len(marks)}", start))
        mark = marks[-1]
        mark.end = max(mark.end, end)
        if isinstance(item, Finding):
            mark.findings.append(item)
        else:
            mark.numbers.append(item)
    return marks
