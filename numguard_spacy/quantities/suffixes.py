"""What stands after a number: its scale, unit and noun."""

import re
from decimal import Decimal
from functools import lru_cache

from numguard_spacy.quantities.quantity import ONE, Quantity
from numguard_spacy.quantities.scan import FOLLOWING, FUNCTION_WORDS, Scan, is_plural
from numguard_spacy.quantities.vocabulary import CARDINALS, EXACT, SCALE_LETTERS, SCALE_WORDS, SCALES
from numguard_spacy.quantities.words import read_cardinal

_MULTIPLIERS = frozenset(["x", "fold", "times"])
_SPAN_KINDS = ("percent", "money")  # the units that a quantity's span holds
_PICTURE_HEIGHTS = (360, 480, 720)  # "720p" is no price
_HOW_OFTEN = re.compile(r" (?:an?|per|each) (?:hour|day|night|week|month|year)\b")  # "2.5 times a week"
_NEXT_NUMBER = re.compile(r" ?[-−(]?\d")
_JOINED = re.compile(r"[-.&'][^\W\d]|\d")
_COMPOUND = re.compile(r"-(?!old|long|per|plus|a-|to-)[a-z]")
_DIVISOR = re.compile(r"/|[ -]per[ -](?!cent|mille)")
_REMAINDER = re.compile(r" (?:and (?P<half>a half\b)|(?:and )?(?P<first>\d{1,3}(?![\d%]|[.,]\d)|[a-z]+))")
# "Down 336 year over year" is not 336 years.
_OPENS_A_PERIOD = re.compile(r"(year|quarter|month|week)[ -](?:(?:over|on)[ -]\1|to[ -]date)\b")
_NOUN_PHRASE = re.compile(r"[^\W\d][\w'-]{0,30}(?: [^\W\d][\w'-]{0,30}){0,3}")


def read_suffix(scan: Scan, quantity: Quantity) -> None:
    """Take in the scale, unit and noun after a number."""
    text = scan.text
    following = FOLLOWING.match(text, quantity.end)
    assert following
    gap, word = following.groups()
    if not word:
        mark = text[quantity.end : quantity.end + 1]
        if mark == "×":
            _read_multiple(scan, quantity, "x", quantity.end + 1)
        elif mark == "/":
            _read_period_of_rate(scan, quantity)
        return
    folded, end = word.lower(), following.end()
    if gap == " " and _OPENS_A_PERIOD.match(scan.low, quantity.end + 1):
        return
    if folded in SCALES and _is_scale(scan, quantity, gap, word, end):
        apply_scale(quantity, SCALES[folded])
        quantity.end = end
        if folded in SCALE_WORDS:
            _read_remainder(scan, quantity)
        read_suffix(scan, quantity)
    elif folded in scan.units.openers and _read_unit(scan, quantity, gap, word, end):
        return
    elif folded == "per":
        _read_period_of_rate(scan, quantity)
    elif not quantity.unit and folded not in FUNCTION_WORDS:
        _read_other_word(scan, quantity, gap, word, end)


def _read_other_word(scan: Scan, quantity: Quantity, gap: str, word: str, end: int) -> None:
    folded = word.lower()
    if folded in _MULTIPLIERS and _read_multiple(scan, quantity, folded, end):
        return
    if folded in ("dozen", "dozens") and not scan.low.endswith(("dozen", "dozens"), 0, quantity.end):
        quantity.value, quantity.end = quantity.value * 12, end
        read_suffix(scan, quantity)
    elif not word.islower() and (money := scan.units.scaled_currency(word)):
        quantity.unit, quantity.end = money[0], end
        apply_scale(quantity, money[1])
    elif word == "p" and not gap and quantity.value < 1000 and quantity.value not in _PICTURE_HEIGHTS:
        quantity.unit, quantity.end = scan.units.named("pence"), end
    elif word.isalpha():
        phrase = None if gap == "-" or is_plural(folded) else _NOUN_PHRASE.match(scan.text, end - len(word))
        quantity.noun = _head(phrase[0]) if phrase else word


def _read_remainder(scan: Scan, quantity: Quantity) -> None:
    """Add the rest of "3 million and a half" or "1 crore 20 lakh", but not of "5 million and 20 stores"."""
    while more := _REMAINDER.match(scan.low, quantity.end):
        first = more["first"]
        if more["half"]:
            rest = Quantity(0, more.end(), quantity.scale / 2, quantity.scale / 10)
        elif first in CARDINALS:
            rest = read_cardinal(scan.low, more.start("first"), first, more.end())
        elif first.isdecimal():
            word, end = scan.after(more.end())
            scale = SCALE_WORDS.get(word)
            rest = Quantity(0, end if scale else more.end(), Decimal(first) * (scale or 1), scale or ONE)
        else:
            return
        is_large = rest.value >= 100 and rest.end > more.end()
        if not 0 < rest.value < quantity.step:
            return
        if not (more["half"] or quantity.step == 100 or (is_large and _may_go_on(quantity, more))):
            return
        quantity.value += rest.value.copy_sign(quantity.value)
        quantity.step, quantity.end = rest.step, rest.end


def _may_go_on(quantity: Quantity, more: re.Match[str]) -> bool:
    """False for "2 million and 500 thousand", which lists two figures as often as it spells one."""
    return not more[0].startswith(" and ") or (not quantity.unit and not more["first"].isdecimal())


def apply_scale(quantity: Quantity, scale: Decimal) -> None:
    quantity.value = EXACT.multiply(quantity.value, scale)
    quantity.step *= scale
    quantity.scale *= scale


def _is_scale(scan: Scan, quantity: Quantity, gap: str, word: str, end: int) -> bool:
    folded = word.lower()
    if folded in SCALE_WORDS:
        return SCALE_WORDS[folded] > quantity.scale
    if quantity.scale > 1 or quantity.form != "digits":
        return False
    if len(word) == 1 and (gap == "-" or (gap and _JOINED.match(scan.text, end))):
        return False
    if scan.text[end : end + 1].isdecimal():
        return False
    if quantity.unit or (folded not in SCALE_LETTERS and word != "K"):
        return True
    if not gap and word in ("K", "M", "MM", "B", "b"):
        return word != "b" or quantity.step < 1
    # "3.5m people" and "5 M EUR", but "a 100m race" and "5 m apart"
    after = scan.after(end)[0]
    if after in scan.units.prefixes or after in ("dollars", "euros") or (word == "T" and quantity.step < 1):
        return True
    if word in ("M", "MM") and (not after or after in FUNCTION_WORDS):  # but "0.5 M saline" is molar
        return True
    return is_plural(after) and word != "mm" and not (gap and word.islower())


def _read_unit(scan: Scan, quantity: Quantity, gap: str, word: str, end: int) -> bool:
    text, start = scan.text, end - len(word)
    found = scan.units.at(text, start)
    if not found:
        return False
    unit, unit_end = found
    if unit_end == end and word.isalpha():
        if len(word) == 1 and (_JOINED.match(text, end) or (gap == "-" and word.isupper())):
            return False  # "5 U.S. states", "10-K"
        if gap != "-" and quantity.value != 1 and word[-1] != "s" and _COMPOUND.match(text, end):
            return False  # "12 second-half orders"
    if unit.kind == "time" and word.istitle() and word[-1] != "s" and _NEXT_NUMBER.match(text, unit_end):
        return False  # "Cycle 1 Day 15"
    if unit.kind == "money" and gap and not word.islower() and _NEXT_NUMBER.match(text, unit_end):
        return False  # the next number's currency
    if quantity.unit and not quantity.unit.currencies & unit.currencies:
        return False
    if not quantity.unit or (unit.kind == "money" and len(unit.currencies) == 1 and unit.factor == 1):
        quantity.unit = unit
    if unit.kind in _SPAN_KINDS:
        divisor = _DIVISOR.search(text, start, unit_end) if unit.per else None
        quantity.end = divisor.start() if divisor else unit_end
    quantity.tail = unit_end - quantity.end
    return True


def _read_period_of_rate(scan: Scan, quantity: Quantity) -> None:
    if quantity.unit:
        quantity.unit, end = scan.units.divided(scan.text, quantity.unit, quantity.end)
        quantity.tail = end - quantity.end


def _read_multiple(scan: Scan, quantity: Quantity, word: str, end: int) -> bool:
    if word == "times":
        if (quantity.step >= 1 and not scan.compares(end)) or _HOW_OFTEN.match(scan.text, end):
            return False
        quantity.tail = end - quantity.end
    elif word == "x" and (_NEXT_NUMBER.match(scan.text, end) or scan.text.startswith(("-", "=", " ="), end)):
        return True  # "3 x 4" has no noun either
    else:
        quantity.end = end
    quantity.form = "multiple"
    return True


@lru_cache(maxsize=4096)
def _head(phrase: str) -> str:
    """The noun of "serious adverse events were": the first plural, or failing that the first word."""
    words = phrase.split(" ")
    for word in words:
        if word.lower() in FUNCTION_WORDS or (word.endswith("ed") and word is not words[0]):
            break
        if is_plural(word.lower()):
            return word
    return words[0]
