"""The draft is empty, or too long to check."""

import re
from collections.abc import Iterator

from numguard_spacy.checks.context import Context, Fault
from numguard_spacy.draft import MAX_CHARACTERS
from numguard_spacy.report import Finding, Report

_VISIBLE = re.compile(r"[^\s\x00-\x1f\x7f-\x9f\u2800\ufffd]")


def check(context: Context) -> Iterator[Fault]:
    if not _VISIBLE.search(context.text):
        yield Fault("The draft is empty: there is nothing to check.")


def refusal(text: str) -> Report | None:
    """The report on a draft that is too long. No setting softens it, as nothing in it has been checked."""
    if len(text) <= MAX_CHARACTERS:
        return None
    message = f"The draft has {len(text):,} characters, and the limit is {MAX_CHARACTERS:,}. Split it."
    return Report((Finding("draft", message),))
