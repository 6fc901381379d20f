"""A short way through figures that stand between ordinary words. The long way gives the same."""

import re

from numguard_spacy.quantities.claims import add_claim
from numguard_spacy.quantities.digits import value_and_step
from numguard_spacy.quantities.hedges import HEDGE_WORDS
from numguard_spacy.quantities.labels import LABELS, WORDS
from numguard_spacy.quantities.prefixes import LOWER_CASE_CODES
from numguard_spacy.quantities.quantity import Quantity
from numguard_spacy.quantities.scan import FUNCTION_WORDS, Scan
from numguard_spacy.quantities.suffixes import apply_scale, read_suffix
from numguard_spacy.quantities.vocabulary import SCALES

_USUAL = re.compile(
    r"(?<=[a-z|,:] )(?P<sign>[-+−])?(?P<currency>[$€£])?"
    r"(?P<digits>[1-9][0-9,]{0,20}(?:\.[0-9]{1,9})?|0\.[0-9]{1,9})"
    r"(?<!,)(?:(?P<scale>[KMB]| [mb]illion)|(?P<percent>%))?"
    r"(?:[.,;](?![0-9])|\n| \|| (?P<word>[a-z]+)(?=[.,;]| [a-zA-Z]|(?P<figure> )))"
)
_SCALES = {spelling: SCALES[spelling.strip().lower()] for spelling in ("K", "M", "B", " million", " billion")}
# Words that change what a figure after them means, and words that add nothing to a figure before them.
_SIGNIFICANT = frozenset(
    ["minus", "plus", "negative", "positive", "ci", "per", "fy", "r", "every", *LOWER_CASE_CODES]
)
_BEFORE_BARE = (
    _SIGNIFICANT
    | LABELS
    | {f"{label}s" for label in LABELS}
    | WORDS["numbered"]
    | {"in", "http", "https", "status", "a", "an"}
)
_INERT = FUNCTION_WORDS - {"per", "us", "may", "or"}
_LAST_DAY, _HIGHEST_GRADE = 31, 5


def read_usual(scan: Scan, start: int) -> int | None:
    """Record a plain price, percentage, measure or count, given where its digits start."""
    text = scan.text
    opening = start - (text[start - 1] in "$€£")
    opening -= text[opening - 1] in "-+−" if opening > 0 else 0
    usual = _USUAL.match(text, opening) if opening > 2 else None
    if not usual:
        return None
    sign, currency, digits, scale, percent, word, figure = usual.groups()
    before = scan.before(opening)[0]
    if before in _SIGNIFICANT or (currency and percent) or not (parsed := value_and_step(digits)):
        return None
    end = start + len(digits)
    if currency:
        quantity = Quantity(opening, end, *parsed, scan.units.prefixes[currency])
    elif percent:
        quantity = Quantity(opening, end + 1, *parsed, scan.units.percent)
    else:
        quantity = Quantity(opening, end, *parsed)
        if scale or sign or not _is_plain(scan, quantity, before, word, figure):
            return None
    if sign:
        quantity.signed = True
        quantity.value = quantity.value.copy_negate() if sign != "+" and quantity.value else quantity.value
    if scale:
        apply_scale(quantity, _SCALES[scale])
        quantity.end += len(scale)
    if word and (word not in _INERT or word in scan.units.openers or (word == "and" and (scale or figure))):
        if quantity.unit:
            return None
        read_suffix(scan, quantity)
        return add_claim(scan, quantity) if quantity.unit and quantity.unit.kind != "percent" else None
    if before in HEDGE_WORDS or word == "and" or (not quantity.unit and quantity.value <= 1):
        return add_claim(scan, quantity)
    scan.quantities.append(quantity)
    return quantity.end


def _is_plain(scan: Scan, number: Quantity, before: str, word: str | None, figure: str | None) -> bool:
    """Whether a number with no sign of its own can be no year, day, hour, label, name or row number."""
    text, start = scan.text, number.start
    if (
        before in _BEFORE_BARE
        or before in scan.units.prefixes
        or (number.end - start == 4 and number.step == 1)
    ):
        return False
    if word in ("to", "and", "until", "through") and figure is not None:
        return False
    if number.value <= _LAST_DAY and word in ("of", "to", "and", "through"):
        return False
    if number.value <= _HIGHEST_GRADE and text.endswith("status of ", 0, start):
        return False
    if before:
        return text[start - 1 - len(before) : start].islower()
    return text[start - 2] != "|" or (text[start - 3] == " " and text[start - 4] not in " \t\n>")
