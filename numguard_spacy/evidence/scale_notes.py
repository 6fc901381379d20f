"""Statements of scale, respelled so that the reader of units takes them as they are meant."""

import re

from numguard_spacy.quantities.headings import measure_of, unit_named

_AND_SHARES = re.compile(r"(?i) (?:and|&) shares (in \w+)")
_KEYED = re.compile(r"(?i)\b(?:magnitude|scale|multiplier) ?= ?")
_AFTER_CODE = re.compile(r"(?<![^(\[])(?:[Ii]n )?[A-Z]{3} ((?i:thousand|million|billion)s?)(?![^)\]])")


def plain_scale(text: str) -> str:
    """A text without the quirks of "dollars and shares in millions", "Scale = Millions" or "BPS millions"."""
    text = _KEYED.sub("", _AND_SHARES.sub(r" \1; shares \1", text))
    return _AFTER_CODE.sub(_without_unknown_code, text)


def _without_unknown_code(stated: re.Match[str]) -> str:
    measure = measure_of(stated[0])
    is_known = measure and measure.scale > 1 and unit_named(measure.unit).kind not in ("percent", "points")
    return stated[0] if is_known else stated[1]
