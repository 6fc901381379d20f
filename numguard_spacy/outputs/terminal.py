"""Findings as a compiler prints them: the place, the message, and the sentence with the span underlined."""

import re
import textwrap
import unicodedata
from collections.abc import Iterator

from numguard_spacy.batch import Result, Tally
from numguard_spacy.outputs.escaping import visible
from numguard_spacy.report import Finding
from numguard_spacy.text.layout import Layout

_WIDTH = (
    96  # of a quoted sentence, which is wrapped here so that the terminal does not part it from its marks
)
_CONTEXT = 160  # characters on each side of a span: all of an ordinary sentence
_SPACE = re.compile(r"[ \t\r\n]+")
_BOLD, _RED, _YELLOW, _CYAN = "1", "1;31", "1;33", "36"


def render(result: Result, colour: bool = False) -> str:
    def paint(text: str, code: str) -> str:
        return f"\x1b[{code}m{text}\x1b[0m" if colour else text

    draft, findings = result.draft, result.report.findings
    layout = Layout(draft.text) if any(finding.start is not None for finding in findings) else None
    lines = []
    for finding in findings:
        word, code = ("error", _RED) if finding.severity == "ERROR" else ("warning", _YELLOW)
        place, label = visible(location(result, finding)), visible(f"{word}[{finding.check}]")
        lines.append(f"{paint(place, _BOLD)}: {paint(label, code)}: {visible(finding.message)}")
        if layout and finding.start is not None and finding.end is not None:
            for row, marks in _underlined(*_excerpt(layout, finding.start, finding.end)):
                lines += [f"  | {row}", f"  | {paint(marks, code)}"] if marks else [f"  | {row}"]
        if finding.suggestion:
            lines.append(f"  = {paint('write', _CYAN)}: {visible(finding.suggestion)}")
        lines.append("")
    if draft.expected is not None and result.error is None:
        verdict = f"{result.verdict.upper()} {visible(draft.id)}"
        note = f"{verdict}, as expected" if result.ok else f"{verdict}, but expected to {draft.expected}"
        lines += [paint(note, _CYAN if result.ok else _RED), ""]
    return "".join(f"{line}\n" for line in lines)


def closing(tally: Tally) -> str:
    """The last line of a run."""
    counts = [f"{tally.total - tally.failed:,} passed", f"{tally.failed - tally.unchecked:,} failed"]
    if tally.unchecked:
        counts.append(f"{tally.unchecked:,} could not be checked")
    line = f"{tally.total:,} draft{'' if tally.total == 1 else 's'}: {', '.join(counts)}."
    if tally.with_expected:
        line += f" {tally.not_ok:,} not as expected." if tally.not_ok else " All as expected."
    return f"{line}\n"


def location(result: Result, finding: Finding) -> str:
    """`report.md:3:14`, `report.pdf, page 3`, or in a batch `drafts.jsonl:7: r1:3:14`."""
    draft = result.draft
    name = draft.id
    if draft.path and not draft.id.startswith(draft.path):
        name = f"{draft.path}:{result.line}: {name}" if result.line else f"{draft.path}: {name}"
    if place := finding.detail.get("place"):
        return f"{name}, {place}"
    return name if finding.line is None else f"{name}:{finding.line}:{finding.column}"


def _excerpt(layout: Layout, start: int, end: int) -> tuple[str, str, str]:
    """A span's sentence or table row, cut into what is before it, the span and what is after it."""
    first, last = layout.sentence_at(start), layout.sentence_at(max(start, end - 1))
    if first.table:
        row = first.table.rows[first.row]
        first, last = row[0], row[-1]
    left, right = max(first.start, start - _CONTEXT), min(last.end, end + _CONTEXT)
    text = layout.text
    span = text[start:end] if end - start <= _CONTEXT else f"{text[start : start + _CONTEXT]}…"
    before = ("…" if left > first.start else "") + text[left:start]
    after = text[end:right] + ("…" if right < last.end else "")
    before, span, after = (visible(_SPACE.sub(" ", part)) for part in (before, span, after))
    return before, span, after


def _underlined(before: str, span: str, after: str) -> Iterator[tuple[str, str]]:
    start, end = len(before), len(before) + len(span)
    for row in textwrap.wrap(before + span + after, _WIDTH, drop_whitespace=False, break_on_hyphens=False):
        if row.startswith(" "):  # the space at which the line above was cut
            row, start, end = row[1:], start - 1, end - 1
        marked = row[max(0, start) : max(0, end)]
        indent = " " * _columns(row[: max(0, start)])
        yield row.rstrip(), marked and indent + "^" * _columns(marked)
        start, end = start - len(row), end - len(row)


def _columns(text: str) -> int:
    """The width on a terminal."""
    return sum(
        0 if unicodedata.combining(character) else 1 + (unicodedata.east_asian_width(character) in "WF")
        for character in text
    )
