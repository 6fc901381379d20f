"""Running the checks, and turning what they find into a report."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping
from importlib import import_module

from numguard_spacy.checks.context import Check, Context, Fault
from numguard_spacy.checks.explanation import explanation
from numguard_spacy.checks.identity import identified
from numguard_spacy.checks.wording import quoted
from numguard_spacy.errors import InputError, did_you_mean
from numguard_spacy.quantities.quantity import Quantity
from numguard_spacy.report import Finding, Number, Report, Severity

NAMES = (
    *(
        "draft",
        "direction",
        "statements",
        "units",
        "attribution",
        "unconfirmed",
        "numbers_grounded",
        "numeric_format",
        "dates",
        "labels",
    ),
    *("required_facts", "unsupported_claims", "jargon", "preliminary", "first_edition"),
)
BUILT_IN: dict[str, Check] = {name: import_module(f"{__package__}.{name}").check for name in NAMES}

_CHECK_OF = {
    "value": "numbers_grounded",
    "unit": "units",
    "place": "attribution",
    "direction": "direction",
    "statement": "statements",
    "words": "unconfirmed",
}
_LEVELS: dict[str, Severity | None] = {
    "ERROR": "ERROR",
    "WARN": "WARN",
    "WARNING": "WARN",
    "OFF": None,
    "FALSE": None,  # YAML reads a bare `off` as false
    "NONE": None,
}
_LINE_END = re.compile(r"\r\n?|\n")


class Checklist:
    """The built-in checks and a user's own, each with its severity."""

    def __init__(
        self, severity: Mapping[str, object], own: Mapping[str, Check], unverified: object = "ERROR"
    ) -> None:
        if not (unverified_level := _LEVELS.get(str(unverified).upper())):
            raise InputError(f"unverified: write ERROR or WARN, not {unverified!r}")
        self.unverified: Severity = unverified_level
        for name, check in own.items():
            if name in BUILT_IN:
                raise InputError(f"checks: {name!r} is the name of a built-in check. Choose another.")
            if not callable(check):
                raise InputError(
                    f'checks: {name!r} must be a function, or a block like {{"@misc": "its.name"}}'
                )
        checks = {**BUILT_IN, **own}
        self.severity: dict[str, Severity | None] = dict.fromkeys(checks, "ERROR")
        for name, level in severity.items():
            if name not in checks:
                hint = did_you_mean(name, checks, f"The checks are {', '.join(checks)}.")
                raise InputError(f"severity: there is no check named {name!r}. {hint}")
            if str(level).upper() not in _LEVELS:
                raise InputError(f"severity of {name}: write ERROR, WARN or off, not {level!r}")
            self.severity[name] = _LEVELS[str(level).upper()]
        self._running = [(name, checks[name], level) for name, level in self.severity.items() if level]
        self._exempt = {problem for problem, name in _CHECK_OF.items() if not self.severity[name]}

    def __call__(self, context: Context) -> Report:
        faults = [
            (name, self.unverified if level == "ERROR" and fault.outcome == "unverified" else level, fault)
            for name, check, level in self._running
            for fault in check(context)
        ]
        findings = (
            identified(context, sorted(_findings(context, faults), key=_reading_order)) if faults else ()
        )
        return Report(tuple(findings), tuple(self._numbers(context)))

    def _numbers(self, context: Context) -> Iterator[Number]:
        source, to_source = context.plain.source, context.plain.to_source
        for verdict in context.verdicts:
            claim, facts = verdict.claim, verdict.facts
            if isinstance(claim, Quantity):
                start, end = to_source(claim.start, claim.end)
                yield Number(
                    start,
                    end,
                    source[start:end],
                    float(claim.value),
                    claim.unit.name if claim.unit else claim.noun,
                    "unchecked" if verdict.problem in self._exempt else verdict.status,
                    (facts[0].name,) if len(facts) == 1 else tuple({fact.name: None for fact in facts}),
                    verdict.formula,
                    explanation(context, verdict) if context.explain else None,
                    quoted(context, facts),
                )


def _findings(context: Context, faults: list[tuple[str, Severity, Fault]]) -> Iterator[Finding]:
    source = context.plain.source
    line_starts = [0, *(line_end.end() for line_end in _LINE_END.finditer(source))]
    for name, severity, fault in faults:
        start = end = line = column = text = None
        if fault.start is not None and fault.end is not None:
            start, end = context.plain.to_source(fault.start, fault.end)
            line = bisect_right(line_starts, start)
            column, text = start - line_starts[line - 1] + 1, source[start:end]
        yield Finding(
            name,
            fault.message,
            severity,
            start,
            end,
            line,
            column,
            text,
            fault.suggestion,
            fault.detail or {},
            fault.outcome,
        )


def _reading_order(finding: Finding) -> tuple[bool, int]:
    return finding.start is None, finding.start or 0
