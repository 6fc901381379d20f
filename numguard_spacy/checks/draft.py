"""The draft is empty or too long to check, or has parts that cannot be read."""

import re
from collections.abc import Iterator
from hashlib import sha256
from pathlib import PurePath

from numguard_spacy.checks.context import Context, Fault
from numguard_spacy.draft import MAX_CHARACTERS, Draft
from numguard_spacy.report import Finding, Report

UNREAD = "unread_parts"

_NAMED_PICTURES = 5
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


def unread_parts(draft: Draft) -> list[Finding]:
    """An error for each part that may hold figures, and one warning that names the mere pictures."""
    findings = [
        Finding(
            UNREAD,
            f"Not read: {part.reason}, at {part.place}. Check its figures yourself, and accept this finding.",
            detail={"place": part.place},
            # A part whose content is known keeps its id when it moves.
            id=_id(part.reason, part.digest or f"{PurePath(draft.path or '').name} {part.place}"),
        )
        for part in draft.skipped
        if part.may_hold_figures
    ]
    if pictures := [f"{part.reason} at {part.place}" for part in draft.skipped if not part.may_hold_figures]:
        more = f"; and {len(pictures) - _NAMED_PICTURES} more" if len(pictures) > _NAMED_PICTURES else ""
        message = f"Not read: {'; '.join(pictures[:_NAMED_PICTURES])}{more}. Pictures are not checked."
        findings.append(Finding(UNREAD, message, "WARN", id=_id(*pictures)))
    return findings


def _id(*keys: str) -> str:
    return sha256("\n".join((UNREAD, *keys)).encode(errors="replace")).hexdigest()[:16]
