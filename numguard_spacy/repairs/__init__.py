"""The repairs that are safe without a person: a plain word for jargon, and the "preliminary" label."""

import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from numguard_spacy.quantities.reader import Reader
from numguard_spacy.repairs.grammar import article, fitted
from numguard_spacy.repairs.verbatim import Verbatim
from numguard_spacy.report import Finding, Report
from numguard_spacy.text.layout import Layout
from numguard_spacy.text.plain import Plain

REPAIRABLE = ("jargon", "preliminary")
LABEL = " (preliminary)"
_CONTEXT = 80  # characters on each side of an edit: more than a number with its hedge and unit takes
_ROUNDS = 5  # a plain word may form new jargon with its neighbour, but not time after time

_OPENING_MARKS = r"[\s*_\"'“‘(\[]"
_SENTENCE_START = re.compile(rf"(?:\A|[.!?|]|\n\s*\n|(?:\A|\n)\s*(?:#+|[-+>]|\d+\))){_OPENING_MARKS}*\Z")
_ARTICLE = re.compile(rf"(?<![^\s*_\"“(\[|])(?P<article>an?)[*_]*\s{_OPENING_MARKS}*\Z", re.IGNORECASE)
_CAPITALS_BEFORE = re.compile(r"\b[A-Z]{2,} \Z")
_CAPITALS_AFTER = re.compile(r" [A-Z]{2,}\b")
_MARKUP = re.compile(r"[*_`~\[\]<>|]")
_WRAP = re.compile(r"\r?\n[ \t>]*")
_DIGITS = re.compile(r"\d+")


class _Edit(NamedTuple):
    start: int
    end: int
    text: str


def repair(text: str, report: Report, checks: Collection[str] = REPAIRABLE) -> str:
    """The text with its report's findings of `checks` repaired, where that leaves every number as it is."""
    findings = [finding for finding in report.findings if finding.check in checks]
    if not findings:
        return text
    verbatim = Verbatim(text)
    edits = [edit for finding in findings if (edit := _plain_word(text, finding))]
    edits = [edit for edit in edits if not verbatim.touches(edit.start, edit.end)]
    edits += _labels(text, findings, verbatim)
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


def _plain_word(text: str, finding: Finding) -> _Edit | None:
    start, end, plain = finding.start, finding.end, " ".join((finding.suggestion or "").split())
    if finding.check != "jargon" or start is None or end is None or not plain:
        return None
    written, before = text[start:end], text[max(0, start - _CONTEXT) : start]
    if _MARKUP.search(_WRAP.sub(" ", written)) or "|" in plain:
        return None  # the edit would unpair a mark, or split a cell
    new = fitted(
        plain,
        finding.detail.get("phrase", written),
        written,
        opens_sentence=bool(_SENTENCE_START.search(before)),
        among_capitals=bool(_CAPITALS_BEFORE.search(before) or _CAPITALS_AFTER.match(text, end)),
    )
    if new is None:
        return None
    if wrap := _WRAP.search(written):
        new = new.replace(" ", wrap[0], 1)
    if text[end : end + 2] in ("'s", "’s") and new.endswith("s") and not written.endswith("s"):
        return None
    old = _ARTICLE.search(before)
    if not old:
        return _Edit(start, end, new)
    chosen = article(plain)
    if old["article"] == "AN" or (
        old["article"] == "A" and written.isupper() and new.isupper() != plain.isupper()
    ):
        chosen = chosen.upper()
    elif old["article"][0] == "A":
        if old["article"] == "A" and not _SENTENCE_START.search(before[: old.start()]):  # a name: "plan A"
            return _Edit(start, end, new)
        chosen = chosen.capitalize()
    return _Edit(start - len(old[0]), end, chosen + before[old.end("article") :] + new)


def _labels(text: str, findings: list[Finding], verbatim: Verbatim) -> Iterator[_Edit]:
    """One label at each place that the findings name, but only one in a table's row."""
    offsets = [finding.detail["insert_at"] for finding in findings if "insert_at" in finding.detail]
    if not offsets:
        return
    plain = Plain(text)
    layout = Layout(plain.text)
    labelled = set()
    for offset in offsets:
        sentence = layout.sentence_at(plain.from_source(offset) - 1)
        scope = ("row", sentence.block) if sentence.table else ("place", offset)
        if (
            scope not in labelled
            and not verbatim.touches(offset, offset)
            and not text.startswith(LABEL, offset)
        ):
            labelled.add(scope)
            yield _Edit(offset, offset, LABEL)


_reader = cache(Reader)


def _numbers(text: str) -> list[object]:
    """All that a text's numbers say: their digits, and each value with its unit and hedge."""
    plain = Plain(text).text
    reading = _reader().read(Layout(plain))
    claims = [(claim.value, claim.unit, claim.bound) for claim in reading.quantities]
    return [*_DIGITS.findall(plain), *claims]
