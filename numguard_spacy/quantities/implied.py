"""Figures that words state with no number: "none", "no deaths", "double-digit"."""

import re
from decimal import Decimal

from numguard_spacy.quantities.quantity import ONE, ZERO, Quantity
from numguard_spacy.quantities.scan import GRAMMAR, Scan
from numguard_spacy.quantities.suffixes import read_suffix
from numguard_spacy.quantities.vocabulary import CARDINALS, word_sets

_WORDS = word_sets("implied")
_COUNTED = word_sets("times")["counted"] | _WORDS["events"]
_DIGITS = {"single": 1, "double": 2, "triple": 3, "quadruple": 4}
_SIZE = re.compile(
    rf"(?:(?P<count>{'|'.join(_DIGITS)})[ -](?:digit|figure)s?"
    r"|(?P<figures>five|six|seven|eight|nine)"
    r"(?:-figure| figures(?! [a-z]+(?:ed|ing)\b| (?:in|are|were|show))))\b"
)
_BAND = re.compile(r"\b(?:(low|mid|high)(?:[ -]{1,2}to[ -]))?(low|mid|high)[ -]$")
_CHANGE = re.compile(
    rf"\b(?:{'|'.join(sorted(GRAMMAR['movements'] - {'by'}))}) (?:(?:by|in|at) )?(?:the |a )?$"
)
_PAST = re.compile(r" (?:was )?(?:[a-z]{2,}ed|withdrew|left|hurt)\b")
_BANDS = {"low": (1, 4), "mid": (3, 7), "high": (6, 10)}  # they overlap, as usage does
_REACH = 30  # characters


def read_none(scan: Scan, start: int, word: str) -> int:
    """Read "none", or the "no" of "no deaths", as zero."""
    end = start + len(word)
    zero = Quantity(start, end, ZERO, ONE, form="words", implied=True)
    after, after_end = scan.after(end)
    if word == "no":
        read_suffix(scan, zero)
        noun = (zero.noun or "").lower()
        is_count = scan.text.startswith(" ", end) and (noun in _COUNTED or noun in _WORDS["persons"])
    elif after == "of":
        is_count = scan.after(after_end)[0] not in _WORDS["uncounted"]
    else:
        is_count = after not in _WORDS["after_none"] and scan.before(start)[0] not in _WORDS["before_none"]
        is_count = is_count and not scan.low.endswith("second to ", 0, start)
    if is_count:
        scan.quantities.append(zero)
    return end


def read_nobody(scan: Scan, start: int, word: str) -> int:
    """Read "nil", or the "nobody" of "nobody died", as zero."""
    end = start + len(word)
    if _PAST.match(scan.low, end) if word == "nobody" else not scan.text.startswith("-", end):  # "nil-cost"
        scan.quantities.append(Quantity(start, end, ZERO, ONE, form="words", implied=True))
    return end


def read_teens(scan: Scan, start: int, word: str) -> int:
    """Read "high-teens growth" or "rose in the mid-teens" as the range of percentages that it names."""
    end = start + len(word)
    band = _BAND.search(scan.low, max(0, start - _REACH), start)
    if band and _is_percentage(scan, band.start(), end):
        span = Decimal(10 + _BANDS[band[1] or band[2]][0]), Decimal(10 + _BANDS[band[2]][1])
        size = Quantity(band.start(), end, span[0], ONE, scan.units.percent, "words", "at least", span=span)
        scan.quantities.append(size)
    return end


def _is_percentage(scan: Scan, start: int, end: int) -> bool:
    is_change = _CHANGE.search(scan.low, max(0, start - _REACH), start)
    return bool(is_change) or scan.after(end)[0] in _WORDS["percentages"]


def read_size(scan: Scan, start: int) -> int | None:
    """Read "double-digit", "high single digits" or "six-figure" as the range that it names."""
    if not (size := _SIZE.match(scan.low, start)):
        return None
    after = scan.after(size.end())[0]
    if after in _WORDS["written_in_digits"] or (
        size["figures"] and scan.before(start)[0] == "the" and size[0][-1] == "s"
    ):
        return size.end() if size["count"] else None
    digits = _DIGITS.get(size["count"]) or CARDINALS[size["figures"]]
    least, limit = 1, 10
    if band := _BAND.search(scan.low, max(0, start - _REACH), start):
        start = band.start()
        if digits != 2 or band[2] == "low":  # "high double-digit" is said of 18% as well as of 80%
            least, limit = _BANDS[band[1] or band[2]][0], _BANDS[band[2]][1]
    place = Decimal(10 ** (digits - 1))
    quantity = Quantity(start, size.end(), least * place, ONE, form="words", bound="at least")
    quantity.span = (least * place, limit * place)
    if size["count"] and _is_percentage(scan, start, size.end()):
        quantity.unit = scan.units.percent
    scan.quantities.append(quantity)
    return quantity.end
