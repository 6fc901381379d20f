"""Making the edits that a report calls for, but none that would change a number."""

import re
from collections.abc import Callable, Collection
from dataclasses import replace
from functools import cache

from numguard_spacy.quantities.reader import Reader
from numguard_spacy.repairs.jargon import plain_word_edit
from numguard_spacy.repairs.preliminary import label_edits
from numguard_spacy.repairs.verbatim import Verbatim
from numguard_spacy.report import Report
from numguard_spacy.text.layout import Layout
from numguard_spacy.text.plain import Plain

REPAIRABLE = ("jargon", "preliminary")
_CONTEXT = 80  # characters on each side of an edit: more than a number with its hedge and unit takes
_ROUNDS = 5  # a plain word may form new jargon with its neighbour, but not time after time

_DIGITS = re.compile(r"\d+")


def repair(text: str, report: Report, checks: Collection[str] = REPAIRABLE) -> str:
    """The text with its report's findings of `checks` repaired, where that leaves every number as it is."""
    findings = [finding for finding in report.findings if finding.check in checks]
    if not findings:
        return text
    verbatim = Verbatim(text)
    edits = [edit for finding in findings if (edit := plain_word_edit(text, finding))]
    edits = [edit for edit in edits if not verbatim.touches(edit.start, edit.end)]
    edits += label_edits(text, findings, verbatim)
    pieces, done, recent = [], 0, ""
    for start, end, new in sorted(edits):
        before = (recent + text[done:start])[-_CONTEXT:]
        after = text[end : end + _CONTEXT]
        if start >= done and _numbers(before + text[start:end] + after) == _numbers(before + new + after):
            pieces += [text[done:start], new]
            done, recent = end, before + new
    return "".join(pieces) + text[done:]


def repair_fully(text: str, check: Callable[[str], Report]) -> tuple[str, Report]:
    """A text that a further repair would not change, and its report."""

    @cache
    def is_plain(word: str) -> bool:
        return not any(finding.check in ("jargon", "unsupported_claims") for finding in check(word).findings)

    repaired = text
    for _ in range(_ROUNDS):
        report = check(repaired)
        findings = [f for f in report.findings if f.check != "jargon" or is_plain(f.suggestion or "")]
        previous, repaired = repaired, repair(repaired, replace(report, findings=tuple(findings)))
        if repaired == previous:
            return repaired, report
    return text, check(text)


_reader = cache(Reader)


def _numbers(text: str) -> list[object]:
    """All that a text's numbers say: their digits, and each value with its unit and hedge."""
    plain = Plain(text).text
    reading = _reader().read(Layout(plain))
    claims = [(claim.value, claim.unit, claim.bound) for claim in reading.quantities]
    return [*_DIGITS.findall(plain), *claims]
