"""Findings as a compiler prints them: the place, the message, and the sentence with the span underlined."""

import re
import shlex
import textwrap
import unicodedata
from collections.abc import Callable, Iterator

from numguard_spacy.batch import Result, Tally
from numguard_spacy.outputs.escaping import visible
from numguard_spacy.outputs.locator import Locator
from numguard_spacy.outputs.marks import KINDS, Mark, alias_of, kind_of, marks_of
from numguard_spacy.outputs.wording import candidates, decided
from numguard_spacy.report import Finding

Paint = Callable[[str, str], str]

_WIDTH = 96  # a quoted sentence is wrapped here, so that the terminal does not part it from its marks
_CONTEXT = 160  # characters on each side of a span: all of an ordinary sentence
_SPACE = re.compile(r"[ \t\r\n]+")
_BOLD, _RED, _YELLOW, _GREEN, _CYAN = "1", "1;31", "1;33", "32", "36"


def render(result: Result, colour: bool = False) -> str:
    def paint(text: str, code: str) -> str:
        return f"\x1b[{code}m{text}\x1b[0m" if colour else text

    draft, locator = result.draft, Locator(result.draft)
    lines: list[str] = []
    if any(number.evidence is not None for number in result.report.numbers):
        for mark in marks_of(result.report):
            lines += _explained(result, locator, mark, paint)
    else:
        for finding in result.report.findings:
            lines += [*_finding(result, locator, finding, paint), ""]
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


def _finding(result: Result, locator: Locator, finding: Finding, paint: Paint) -> Iterator[str]:
    word, code = ("error", _RED) if finding.severity == "ERROR" else ("warning", _YELLOW)
    place, label = visible(location(result, finding)), visible(f"{word}[{finding.check}]")
    yield f"{paint(place, _BOLD)}: {paint(label, code)}: {visible(finding.message)}"
    if finding.start is not None and finding.end is not None:
        yield from _quoted(result.draft.text, locator, finding.start, finding.end, lambda it: paint(it, code))
    alias = alias_of(finding)
    notes = {
        "write": finding.suggestion,
        "decision": finding.decision and decided(finding.decision),
        "id": finding.id and finding.id + (f" ({finding.outcome})" if finding.outcome else ""),
        "if it is a synonym": alias and "accept --alias " + shlex.quote("{alias}={name}".format_map(alias)),
    }
    yield from (f"  = {paint(name, _CYAN)}: {visible(note)}" for name, note in notes.items() if note)


def _explained(result: Result, locator: Locator, mark: Mark, paint: Paint) -> Iterator[str]:
    """A mark's findings, or else its numbers, and then the readings that were weighed for each number."""
    for finding in mark.findings:
        yield from _finding(result, locator, finding, paint)
    for number in mark.numbers:
        if not mark.on(number):
            place = visible(f"{result.draft.id}, {locator.place(number.start)}")
            status = KINDS[kind_of(number)][1].lower()
            yield f"{paint(place, _BOLD)}: {paint(status, _GREEN)}: {visible(number.text)}"
            yield from _quoted(
                result.draft.text, locator, number.start, number.end, lambda it: paint(it, _GREEN)
            )
        for rank, (title, value, agrees, score, reasons) in enumerate(candidates(number, result.facts), 1):
            verdict = paint("agrees", _GREEN) if agrees else paint("differs", _RED)
            yield f"  {rank}. {visible(title)}: {visible(value)} {verdict}, score {score:.1f}"
            yield from (f"     {weight:+5.1f} {visible(reason)}" for weight, reason in reasons)
    yield ""


def _quoted(text: str, locator: Locator, start: int, end: int, paint: Callable[[str], str]) -> Iterator[str]:
    for row, marks in _underlined(*_excerpt(text, start, end, *locator.bounds(start, end))):
        yield from [f"  | {row}", f"  | {paint(marks)}"] if marks else [f"  | {row}"]


def _excerpt(text: str, start: int, end: int, first: int, last: int) -> tuple[str, str, str]:
    """The text from `first` to `last`, cut into what is before a span, the span and what is after it."""
    left, right = max(first, start - _CONTEXT), min(last, end + _CONTEXT)
    span = text[start:end] if end - start <= _CONTEXT else f"{text[start : start + _CONTEXT]}…"
    before = ("…" if left > first else "") + text[left:start]
    after = text[end:right] + ("…" if right < last else "")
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
