"""The edit that puts a plain word in place of jargon."""

import re

from numguard_spacy.repairs.edit import Edit
from numguard_spacy.repairs.grammar import article, fitted
from numguard_spacy.report import Finding

_LOOK_BACK = 80  # characters searched for an article, or for the start of the sentence

_OPENING_MARKS = r"[\s*_\"'“‘(\[]"
_SENTENCE_START = re.compile(rf"(?:\A|[.!?|]|\n\s*\n|(?:\A|\n)\s*(?:#+|[-+>]|\d+\))){_OPENING_MARKS}*\Z")
_ARTICLE = re.compile(rf"(?<![^\s*_\"“(\[|])(?P<article>an?)[*_]*\s{_OPENING_MARKS}*\Z", re.IGNORECASE)
_CAPITALS_BEFORE = re.compile(r"\b[A-Z]{2,} \Z")
_CAPITALS_AFTER = re.compile(r" [A-Z]{2,}\b")
_MARKUP = re.compile(r"[*_`~\[\]<>|]")
_WRAP = re.compile(r"\r?\n[ \t>]*")


def plain_word_edit(text: str, finding: Finding) -> Edit | None:
    start, end, plain = finding.start, finding.end, " ".join((finding.suggestion or "").split())
    if finding.check != "jargon" or start is None or end is None or not plain:
        return None
    written, before = text[start:end], text[max(0, start - _LOOK_BACK) : start]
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
    return _with_article(Edit(start, end, new), plain, written, before)


def _with_article(edit: Edit, plain: str, written: str, before: str) -> Edit:
    """An edit, widened to put right an "a" or "an" before it."""
    start, end, new = edit
    old = _ARTICLE.search(before)
    if not old:
        return edit
    chosen = article(plain)
    if old["article"] == "AN" or (
        old["article"] == "A" and written.isupper() and new.isupper() != plain.isupper()
    ):
        chosen = chosen.upper()
    elif old["article"][0] == "A":
        if old["article"] == "A" and not _SENTENCE_START.search(before[: old.start()]):  # a name: "plan A"
            return edit
        chosen = chosen.capitalize()
    return Edit(start - len(old[0]), end, chosen + before[old.end("article") :] + new)
