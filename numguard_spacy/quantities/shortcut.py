"""A short way through the commonest figures, such as "$1.2M" and "12%". The long way gives the same."""

import re

from numguard_spacy.quantities.digits import value_and_step
from numguard_spacy.quantities.hedges import read_hedge
from numguard_spacy.quantities.quantity import Quantity
from numguard_spacy.quantities.scan import FUNCTION_WORDS, Scan
from numguard_spacy.quantities.selections import read_threshold
from numguard_spacy.quantities.suffixes import apply_scale
from numguard_spacy.quantities.vocabulary import MAX_DIGITS, SCALES

_NO_SIGN_WORD = r"(?<!plus)(?<!minus)(?<!ative)(?<!itive)(?<![cC]i)"
_OPENING = re.compile(rf"(?<=[a-z|,:]){_NO_SIGN_WORD} ")
_CLOSING = re.compile(r"(?:([KMB]| [mb]illion)|(%))?(?:[.,;)\n]| \|| ([a-z]+) )")
_INERT = FUNCTION_WORDS - {"per", "us"}  # words that add nothing to the figure before them


def read_usual(scan: Scan, start: int, end: int) -> int | None:
    """Record an unsigned price or percentage that stands between ordinary words."""
    text = scan.text
    is_money = text[start - 1 : start] in ("$", "€", "£")
    closing = _CLOSING.match(text, end)
    if (
        not closing
        or is_money == bool(closing[2])
        or start < 2
        or end - start > MAX_DIGITS
        or text.startswith("00", start)
    ):
        return None
    scale, _, word = closing.groups()
    if word and (word not in _INERT or word in scan.units.openers or word == "and"):
        return None
    if not _OPENING.match(text, start - 1 - is_money) or not (parsed := value_and_step(text[start:end])):
        return None
    if is_money:
        quantity = Quantity(start - 1, end, *parsed, scan.units.prefixes[text[start - 1]])
    else:
        quantity = Quantity(start, end + 1, *parsed, scan.units.percent)
    if scale:
        apply_scale(quantity, SCALES[scale.lstrip().lower()])
        quantity.end += len(scale)
    read_hedge(scan, quantity)
    if quantity.bound != "exact" and (
        done := read_threshold(scan, quantity) if quantity.bound not in ("about", "nearly") else None
    ):
        return done
    scan.quantities.append(quantity)
    return quantity.end + quantity.tail
