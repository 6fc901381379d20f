"""From a model's reply to its report, and what keeps that from being an edition."""

import re
from collections.abc import Iterator

from numguard_spacy.facts import FactSet
from numguard_spacy.lexicon import load
from numguard_spacy.report import Finding, Report

_PATTERNS = load("replies")
_OPENING, _CLOSING = _PATTERNS["reasoning"]["opening"], _PATTERNS["reasoning"]["closing"]
_REASONING = re.compile(rf"(?:{_OPENING}).*?(?:{_CLOSING}|\Z)", re.VERBOSE | re.DOTALL | re.IGNORECASE)
_REASONING_END = re.compile(_CLOSING, re.VERBOSE | re.IGNORECASE)
_FENCE = re.compile(
    r"(?P<fence>```|~~~) ?(?i:markdown|md|text)?[ \t]*\r?\n(?P<text>(?:(?!(?P=fence)).)*+)(?P=fence)",
    re.DOTALL,
)
_PLACEHOLDER = re.compile("|".join(_PATTERNS["placeholders"].values()), re.VERBOSE)
_APOLOGY = re.compile("|".join(_PATTERNS["apologies"].values()), re.VERBOSE)
_QUOTATION = re.compile(r'"[^"\n]*"|“[^“”\n]*”|^>.*', re.MULTILINE)
_MAX_PLACEHOLDERS = 20  # more tell the model nothing new


class ReplyError(Exception):
    """A reply that must not be published, whatever its figures. Any model may raise this."""

    def __init__(self, text: str, message: str) -> None:
        super().__init__(message)
        self.text = text


class CutOffError(ReplyError):
    """The model stopped before the end of its reply. `text` is the reply so far."""

    def __init__(
        self, text: str, message: str = "The reply was cut off before its end. Write a shorter report."
    ) -> None:
        super().__init__(text, message)


def unwrapped(reply: str) -> str:
    """The report, without the model's reasoning or a code fence around it."""
    # Many chat templates open the reasoning in the prompt, so that the reply only closes it.
    text = _REASONING_END.split(_REASONING.sub("", reply))[-1].strip()
    if fenced := _FENCE.fullmatch(text):
        text = fenced["text"].strip()
    return text and f"{text}\n"


def edition_faults(text: str, report: Report, facts: FactSet) -> Iterator[Finding]:
    """What a check lets pass, but no edition may have: an apology, a placeholder, or no figure at all."""
    if apology := _APOLOGY.search(_QUOTATION.sub(lambda quotation: " " * len(quotation[0]), text)):
        yield _finding(apology, f'"{apology[0]}" is an apology or a refusal. Write only the report.')
    for placeholder in _placeholders(text, facts):
        yield _finding(placeholder, f'"{placeholder[0]}" is a placeholder. Fill it in, or leave it out.')
    if report.passed and not any(number.status in ("grounded", "derived") for number in report.numbers):
        yield Finding("draft", "The reply states none of the figures. Write the report from them.")


def _placeholders(text: str, facts: FactSet) -> list[re.Match[str]]:
    """One of each spelling. A name that the facts use, such as a status "TBD", is no placeholder."""
    found: dict[str, re.Match[str]] = {}
    for match in _PLACEHOLDER.finditer(text):
        found.setdefault(match[0], match)
    if not found:
        return []
    names = {name for fact in facts for name in (fact.label, fact.unit, *fact.about.values()) if name}
    known = names | {match[0] for name in names for match in _PLACEHOLDER.finditer(name)}
    return [match for written, match in found.items() if not {written, written.strip("[]")} & known][
        :_MAX_PLACEHOLDERS
    ]


def _finding(match: re.Match[str], message: str) -> Finding:
    start, end = match.span()
    line, column = match.string.count("\n", 0, start) + 1, start - match.string.rfind("\n", 0, start)
    return Finding("draft", message, start=start, end=end, line=line, column=column, text=match[0])
