"""What the page highlights: a report's numbers and findings, merged where they overlap."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from numguard_spacy.outputs.escaping import visible
from numguard_spacy.report import Finding, Number, Report

# Each kind's sign and name. Where several meet in one mark, the first of them wins.
KINDS = {
    "wrong": ("✗", "Wrong"),
    "banned": ("banned", "Banned phrase"),
    "jargon": ("jargon", "Jargon"),
    "flagged": ("!", "Needs attention"),
    "unchecked": ("?", "Not checked"),
    "derived": ("ƒ", "Derived"),
    "supported": ("✓", "Supported"),
}
_OF_STATUS = {"grounded": "supported", "derived": "derived", "unchecked": "unchecked"}
_OF_CHECK = {"unsupported_claims": "banned", "jargon": "jargon"} | dict.fromkeys(
    ["numbers_grounded", "numeric_format", "units", "attribution", "direction", "dates"], "wrong"
)
_CITING = {*_OF_CHECK, "required_facts"}
_CAPTIONS = {"grounded": "Fact", "derived": "Derived from"}

_CONTROLS = r"\x00-\x08\x0b\x0e-\x1f\x7f-\x9f"
_REORDERING = r"\u202a-\u202e\u2066-\u2069"  # these could show 21 where the text has 12
_UNSHOWABLE = re.compile(rf"[{_CONTROLS}{_REORDERING}\ud800-\udfff]")


class Citation(NamedTuple):
    """Some facts, by name, and what they have to do with a mark."""

    caption: str
    names: Sequence[str]
    formula: str | None = None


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
        kinds = {_OF_STATUS.get(number.status, "wrong") for number in self.numbers}
        kinds |= {_OF_CHECK.get(finding.check, "flagged") for finding in self.findings}
        return next(kind for kind in KINDS if kind in kinds)

    def citations(self) -> Iterator[Citation]:
        for finding in self.findings:
            if finding.check not in _CITING:  # a user's own check may put anything in its detail
                continue
            if expected := finding.detail.get("expected"):
                yield Citation("What belongs here", expected, finding.detail.get("formula"))
            elif nearest := finding.detail.get("nearest"):
                yield Citation("Nearest fact", [nearest])
            elif name := finding.detail.get("name"):
                yield Citation("Required", [name])
        for number in self.numbers:
            if number.facts or number.formula:
                yield Citation(_CAPTIONS.get(number.status, "What it matches"), number.facts, number.formula)


def marks_of(report: Report, prefix: str) -> list[Mark]:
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


def showable(text: str) -> str:
    """A text with its control characters spelled out, and its line breaks kept."""
    if text.isprintable():
        return text
    return _UNSHOWABLE.sub(lambda match: visible(match[0]), text)
