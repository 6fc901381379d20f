"""The value of a number in words."""

import re
from decimal import Decimal
from typing import NamedTuple

from numguard_spacy.quantities.quantity import ONE, Quantity
from numguard_spacy.quantities.vocabulary import (
    CARDINALS,
    DENOMINATORS,
    PLURAL_DENOMINATORS,
    SCALE_WORDS,
    step_of,
)

_NEXT = re.compile(r"(-and-|-|,? (?:and|&) |, | {1,4}(?:and {1,4})?)([a-z]+)")
_HALF_OR_MORE = re.compile(r"(?: and |-and-)(?:an?|(?P<top>[a-z]+))[ -](?P<bottom>[a-z]+)")
_MOST_DECIMALS = 12
_ORDINAL_ENDINGS = frozenset(DENOMINATORS) - {"half", "quarter"} | {"first", "second"}


class _Part(NamedTuple):
    value: int
    end: int


def _next(low: str, at: int) -> tuple[str, str, int]:
    """What joins the next word on ("", "-", "and" or ","), that word, and its end."""
    if not (match := _NEXT.match(low, at)):
        return "", "", at
    joint = "and" if "and" in match[1] or "&" in match[1] else match[1].strip()
    return joint, match[2], match.end()


def _adjacent(low: str, at: int) -> tuple[str, int]:
    joint, word, end = _next(low, at)
    return (word, end) if joint in ("", "-") else ("", at)


def _below_hundred(low: str, word: str, end: int) -> _Part:
    value = CARDINALS[word]
    if value >= 20:
        ones, ones_end = _adjacent(low, end)
        # "twenty five-year bonds" are twenty.
        is_compound = low[end : end + 1] == " " and low.startswith("-", ones_end)
        if 0 < CARDINALS.get(ones, 0) < 10 and not is_compound:
            return _Part(value + CARDINALS[ones], ones_end)
    return _Part(value, end)


def _group(low: str, word: str, end: int) -> _Part:
    """A number below a thousand, or "twelve hundred"."""
    value, end = _below_hundred(low, word, end) if word in CARDINALS else (1, end)
    hundred, hundred_end = (word, end) if word == "hundred" else _adjacent(low, end)
    if hundred != "hundred":
        return _Part(value, end)
    joint, word, end = _next(low, hundred_end)
    if joint != "," and CARDINALS.get(word):
        rest = _below_hundred(low, word, end)
        after = _adjacent(low, rest.end)[0]
        if after != "hundred" and not (joint == "and" and _is_denominator(after, rest.value)):
            return _Part(100 * value + rest.value, rest.end)
    return _Part(100 * value, hundred_end)


def read_cardinal(low: str, start: int, word: str, end: int) -> Quantity:
    """The number that opens with a number word, or with a scale word that stands for one of itself."""
    total, scale = 0, 0
    if word in SCALE_WORDS and word != "hundred":
        group = _Part(1, start - 1)
        next_word, next_end = word, end
    else:
        group = _group(low, word, end)
        next_word, next_end = _adjacent(low, group.end)
    while True:
        size = int(SCALE_WORDS.get(next_word, 0))
        if size <= 100:
            total, end, scale = total + group.value, group.end, 1
            break
        if scale and size >= scale:  # "two thousand and three thousand" are two numbers
            break
        total, end, scale = total + group.value * size, next_end, size
        joint, word, word_end = _next(low, end)
        if not CARDINALS.get(word):
            break
        group = _group(low, word, word_end)
        next_word, next_end = _adjacent(low, group.end)
        is_small = group.value < 100 and next_word not in SCALE_WORDS
        if group.value >= scale or (joint == "," and is_small) or _is_denominator(next_word, group.value):
            break
    quantity = Quantity(start, end, Decimal(total), Decimal(scale), form="words", scale=Decimal(scale))
    if low.startswith((" point ", " and ", "-and-"), end):
        _read_decimals(low, quantity)
        _read_mixed_fraction(low, quantity)
    return quantity


def _is_denominator(word: str, top: int) -> bool:
    return word in (DENOMINATORS if top == 1 else PLURAL_DENOMINATORS)


def _read_decimals(low: str, quantity: Quantity) -> None:
    word, end = _adjacent(low, quantity.end)
    digits = ""
    if word != "point" or quantity.scale > 1:
        return
    while len(digits) < _MOST_DECIMALS:
        word, word_end = _adjacent(low, end)
        if word not in CARDINALS and word != "oh":
            break
        value, end = (0, word_end) if word == "oh" else _below_hundred(low, word, word_end)
        digits += str(value)
    if digits:
        quantity.value, quantity.end = Decimal(f"{quantity.value}.{digits}"), end
        quantity.step = ONE.scaleb(-len(digits))


def _read_mixed_fraction(low: str, quantity: Quantity) -> None:
    """Add the "and a half" of "two and a half"."""
    if not (mixed := _HALF_OR_MORE.match(low, quantity.end)):
        return
    top = CARDINALS.get(mixed["top"], 0) if mixed["top"] else 1
    bottom = (DENOMINATORS if top == 1 else PLURAL_DENOMINATORS).get(mixed["bottom"], 0)
    if 0 < top < bottom:
        part = Decimal(top) / bottom
        quantity.value += part * quantity.scale
        quantity.step, quantity.end = step_of(part) * quantity.scale, mixed.end()


def ordinal_end(low: str, quantity: Quantity) -> int | None:
    """Where "twenty-first" ends, if that is what a number opens."""
    if quantity.value < 20 or quantity.value % 10:
        return None
    joint, word, end = _next(low, quantity.end)
    is_joined = joint == "-" or (joint in ("", "and") and word != "second" and not low.startswith("-", end))
    return end if is_joined and word in _ORDINAL_ENDINGS else None
