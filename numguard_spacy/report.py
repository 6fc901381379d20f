"""What a check returns: plain, frozen data."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

Severity = Literal["ERROR", "WARN"]
Status = Literal["grounded", "derived", "misattributed", "ungrounded", "unconfirmed", "unchecked"]
Outcome = Literal["contradicted", "unverified"]

FEEDBACK_OPENING = "Revise the draft. It has these faults:"


@dataclass(frozen=True, slots=True)
class Finding:
    """One fault of a draft.

    - `check`, `message`, `severity`: which check failed, why, and whether that is an `ERROR` or a `WARN`.
    - `start`, `end`, `text`: the characters of the draft as written, or None for a fault with no place.
    - `line`, `column`: its place, counted from 1.
    - `suggestion`: what to write in place of `text`, or None. A claim has one only if it is contradicted.
    - `detail`: JSON data, such as `facts` (whose value it is), `expected` (the facts that belong there),
      `nearest`, `formula`, `alias`, `phrase` and `place`.
    - `outcome`: for a claim, `contradicted` if the evidence says otherwise, or `unverified` if it settles
      nothing. Other findings have None.
    - `id`: the name by which a reviewer can accept it. It lasts while its sentence and its facts do.
    - `decision`: what a reviewer decided, or None.
    """

    check: str
    message: str
    severity: Severity = "ERROR"
    start: int | None = None
    end: int | None = None
    line: int | None = None
    column: int | None = None
    text: str | None = None
    suggestion: str | None = None
    detail: Mapping[str, Any] = field(default_factory=dict)
    outcome: Outcome | None = None
    id: str = ""
    decision: Mapping[str, str] | None = None

    def to_dict(self) -> dict[str, Any]:
        return {
            "check": self.check,
            "severity": self.severity,
            "start": self.start,
            "end": self.end,
            "line": self.line,
            "column": self.column,
            "text": self.text,
            "message": self.message,
            "suggestion": self.suggestion,
            "detail": dict(self.detail),
            "outcome": self.outcome,
            "id": self.id,
        } | ({"decision": dict(self.decision)} if self.decision else {})


class Number(NamedTuple):
    """One claim, with the facts behind it.

    - `start`, `end`, `text`: the claim as written, with its currency sign, scale word and percent sign.
    - `value`, `unit`: its value in the written unit with the scale applied, and that unit or the noun
      counted.
    - `status`: `grounded` or `derived` if it is supported; `misattributed`, `ungrounded` or `unconfirmed` if
      it is not; `unchecked` if a setting exempts it.
    - `facts`, `formula`: the names of the facts behind it, and the arithmetic if it is derived.
    - `evidence`: with `explain=True`, the best candidates, each with `facts`, `formula`, `value`, `agrees`,
      `score` and `words`. Each of `words` has `feature`, `weight`, `text`, `start` and `end`. The last three
      are None where it is the text's silence that counts.
    - `quote`: the sentence that supports it, if that is in a passage.
    """

    start: int
    end: int
    text: str
    value: float
    unit: str | None
    status: Status
    facts: tuple[str, ...] = ()
    formula: str | None = None
    evidence: tuple[Mapping[str, Any], ...] | None = None
    quote: str | None = None

    def to_dict(self) -> dict[str, Any]:
        data = {**self._asdict(), "facts": list(self.facts)}
        if self.formula is None:
            del data["formula"]
        if self.quote is None:
            del data["quote"]
        if self.evidence is None:
            del data["evidence"]
        else:
            data["evidence"] = list(self.evidence)
        return data


@dataclass(frozen=True, slots=True)
class Report:
    """The result of checking one draft.

    - `findings`: its faults, in reading order. One with no place comes last.
    - `numbers`: every well-formed claim but dates, whether or not it is supported.
    """

    findings: tuple[Finding, ...] = ()
    numbers: tuple[Number, ...] = ()

    @property
    def errors(self) -> list[Finding]:
        """The findings that fail the draft."""
        return [finding for finding in self.findings if finding.severity == "ERROR"]

    @property
    def warnings(self) -> list[Finding]:
        """The findings that do not fail it, accepted ones included."""
        return [finding for finding in self.findings if finding.severity == "WARN"]

    @property
    def passed(self) -> bool:
        """Whether there is no error."""
        return not self.errors

    def scorecard(self) -> str:
        """A verdict line, then a line per finding."""
        verdict = "PASS" if self.passed else "FAIL"
        lines = [f"{verdict}: {len(self.errors)} error(s), {len(self.warnings)} warning(s)"]
        lines += [f"  [{finding.severity}] {finding.check}: {finding.message}" for finding in self.findings]
        return "\n".join(lines)

    def feedback(self) -> str:
        """A message for the model that wrote the draft, or "" if it passed."""
        lines = [f"- {_for_the_writer(error)}" for error in self.errors]
        return "\n".join([FEEDBACK_OPENING, *lines]) if lines else ""

    def to_dict(self) -> dict[str, Any]:
        """JSON data, as the command line writes it."""
        return {
            "passed": self.passed,
            "findings": [finding.to_dict() for finding in self.findings],
            "numbers": [number.to_dict() for number in self.numbers],
        }


def _for_the_writer(error: Finding) -> str:
    """A model copies any figure that it is shown, so it is shown one only where that is sure to be right."""
    place = f"Line {error.line}: " if error.line else ""
    if error.outcome == "unverified":
        return (
            f'{place}The evidence does not support "{error.text}" here. '
            "Use the evidence's own figure and its name for it, or leave the figure out."
        )
    advice = (
        f' Write "{error.suggestion}" in place of "{error.text}".' if error.suggestion and error.text else ""
    )
    return f"{place}{error.message}{advice}"
