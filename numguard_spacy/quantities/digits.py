"""The value of a number in digits."""

import re
import unicodedata
from decimal import Context, Decimal
from functools import lru_cache

from numguard_spacy.quantities.quantity import ONE, Quantity, Stretch
from numguard_spacy.quantities.scan import Scan
from numguard_spacy.quantities.vocabulary import EXACT, MAX_DIGITS, step_of

VULGAR = "¼-¾⅐-⅞"
RAISED = "²³¹⁰⁴-⁹"
MARKS = f"{RAISED}₀-₉①-⒛⓪-⓿❶-➓"
# Digits with the separators between them; or a vulgar fraction; or raised, lowered or circled digits.
RUN = re.compile(rf"[\d{VULGAR}{MARKS}](?:(?<=\d)\d*+(?:[.,·٫٬]\d++)*+|(?<=[{MARKS}])[{MARKS}]*+)?")

_LARGEST_POWER = 300  # results carry values as JSON numbers, which most readers hold as doubles
_WESTERN = r"(?!0)\d{1,3}(?:,\d{3})+"
_INDIAN = r"(?!0)\d{1,2}(?:,\d\d)+,\d{3}"
_WELL_FORMED = re.compile(rf"(?:\d*|{_WESTERN}|{_INDIAN})(?:\.\d+)?")
_SEPARATORS = str.maketrans("·٫٬ '", "..,,,")
_RAISED_DIGITS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺−–", "0123456789-+--", "^(){}<sup>/")
_SIGNED = r"[-+−–]?\d++"
_RAISED_POWER = rf"[⁻⁺]?[{RAISED}]++"
_POWER = rf"\^{_SIGNED}|\^[({{]{_SIGNED}[)}}]|<sup>{_SIGNED}</sup>"
_GROUPS = re.compile(r"(?:(?: \d{3})++|(?:'\d{3})++)(?:\.\d++)?(?![\d%]|,\d|-[a-z]| %|/\d)")
_CONTINUED = re.compile(
    rf"[eE](?P<exponent>{_SIGNED})(?![A-Za-z]\w*\d|\.\d)"
    rf"| ?[×xX*·] ?10(?P<ten>{_POWER}|{_RAISED_POWER}|[-−–]\d++)"
    rf"|(?P<power>{_POWER}|(?<=\b10){_RAISED_POWER})"
    rf"| ?(?P<vulgar>[{VULGAR}])"
    r"|(?:-| {1,2}(?:and {1,2})?)(?P<top>[1-9])[/⁄](?P<bottom>[23458]|16)(?![\d/]|[.,]\d| ?\()"
    r"|(?:⁄|/(?=\d{1,4}(?:th|rd|nd)))(?P<under>[1-9]\d{0,3})(?!\d)(?:(?:th|rd|nd)s?)?"
)
_SLASHED = re.compile(r"/([1-9]\d{0,2})(?![\d/]|[.,]\d)")
_SIMPLE_DENOMINATORS = (2, 3, 4, 5, 8)
_FRACTIONAL_NOUNS = ("cup", "cups", "tsp", "tbsp", "teaspoon", "tablespoon", "point")


@lru_cache(maxsize=8192)
def value_and_step(written: str) -> tuple[Decimal, Decimal] | None:
    """The value of some digits and the place value of the last, if their separators are in place."""
    if not _WELL_FORMED.fullmatch(written):
        written = written.translate(_SEPARATORS)
        if not _WELL_FORMED.fullmatch(written):
            return None
    return Decimal(written.replace(",", "")), _place_value(len(written.partition(".")[2]))


@lru_cache(maxsize=MAX_DIGITS)
def _place_value(decimals: int) -> Decimal:
    return ONE.scaleb(-decimals)


def read_numeral(scan: Scan, start: int, end: int, *, spaced: bool) -> Quantity | Stretch:
    """The number that opens with a run of digits, or its fault. If `spaced`, spaces may group its digits."""
    text = scan.text
    if not text[end - 1].isdecimal():
        top, bottom = unicodedata.normalize("NFKD", text[start]).split("⁄")
        return _fraction(scan, Quantity(start, end, Decimal(0), ONE), top, bottom)
    ahead = text[end : end + 2]
    if spaced and ahead[1:].isdecimal() and end - start <= 3 and text[start:end].isdecimal():
        groups = _GROUPS.match(text, end) if text[start] != "0" else None
        end = groups.end() if groups else end
    if end - start > MAX_DIGITS:
        return Stretch(start, end, "too many digits")
    parsed = value_and_step(text[start:end])
    if parsed is None:
        return Stretch(start, end, "misplaced separator")
    quantity = Quantity(start, end, *parsed)
    if more := _CONTINUED.match(text, end):
        return _continue(scan, quantity, more)
    if ahead[:1] == "/" and (slashed := _SLASHED.match(text, end)) and _is_fraction(scan, quantity, slashed):
        quantity.end, quantity.value = slashed.end(), Decimal(0)
        return _fraction(scan, quantity, text[start:end], slashed[1])
    return quantity


def _continue(scan: Scan, quantity: Quantity, more: re.Match[str]) -> Quantity | Stretch:
    if more["top"] and (int(more["top"]) >= int(more["bottom"]) or quantity.step != 1):
        return quantity
    quantity.end = more.end()
    if more["top"]:
        return _fraction(scan, quantity, more["top"], more["bottom"])
    if more["vulgar"]:
        return _fraction(scan, quantity, *unicodedata.normalize("NFKD", more["vulgar"]).split("⁄"))
    if more["under"]:
        top, quantity.value = str(quantity.value), Decimal(0)
        return _fraction(scan, quantity, top, more["under"])
    power = Decimal((more["exponent"] or more["ten"] or more["power"]).translate(_RAISED_DIGITS))
    if power.copy_abs() <= _LARGEST_POWER:
        if not more["power"]:
            quantity.value, quantity.step = EXACT.scaleb(quantity.value, power), quantity.step.scaleb(power)
            if more["ten"] and power > 0 and scan.text.startswith("/", quantity.end):
                quantity.scale = Decimal(10 ** int(power))  # part of a unit, which a range shares
        elif quantity.value:
            quantity.value = Context().power(quantity.value, power).normalize()
            quantity.step = ONE.scaleb(int(quantity.value.as_tuple().exponent))
        if abs(quantity.value.adjusted()) <= _LARGEST_POWER:
            return quantity
    return Stretch(quantity.start, quantity.end, "exponent out of range")


def _is_fraction(scan: Scan, quantity: Quantity, slashed: re.Match[str]) -> bool:
    """Whether "1/4" is a quarter, rather than one out of four."""
    top, bottom = quantity.value, int(slashed[1])
    if quantity.step != 1 or not 0 < top < bottom or (top > 1 and bottom not in _SIMPLE_DENOMINATORS):
        return False
    word = scan.after(slashed.end())[0]
    if word == "of" or word in _FRACTIONAL_NOUNS:
        return True
    if bottom not in _SIMPLE_DENOMINATORS:
        return False
    sentence = scan.layout.sentence_at(quantity.start)
    is_alone = sentence.kind != "cell" and sentence.end - sentence.start <= len("-3/4.")
    return is_alone or scan.is_measured(slashed.end())


def _fraction(scan: Scan, quantity: Quantity, top: str, bottom: str) -> Quantity:
    part = Decimal(top) / Decimal(bottom)
    if not quantity.value and scan.after(quantity.end)[0] == "of":
        quantity.form = "fraction"
    quantity.value, quantity.step = quantity.value + part, step_of(part)
    return quantity
