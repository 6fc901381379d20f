"""What stands around a number: its sign, currency, scale, unit and noun."""

import re
from decimal import Decimal
from functools import lru_cache

from numguard_spacy.quantities.quantity import Quantity
from numguard_spacy.quantities.scan import FOLLOWING, FUNCTION_WORDS, GRAMMAR, Scan, is_plural
from numguard_spacy.quantities.unit_table import CURRENCY_SIGNS
from numguard_spacy.quantities.vocabulary import EXACT, SCALE_LETTERS, SCALE_WORDS, SCALES

_MINUS_SIGNS = "−˗➖⁻"
_DASHES = "-–‒"
_SIGNS = frozenset(_MINUS_SIGNS + _DASHES + "+")
_SIGN_WORDS = {"minus": True, "negative": True, "positive": False, "plus": False}
_BEFORE_SIGN = frozenset(" \t\n\r([{=:,;/|<>≤≥~≈\"'“" + CURRENCY_SIGNS) | {""}
_LOWER_CASE_CODES = ("usd", "eur", "gbp", "inr", "jpy", "chf")
_LONGEST_PREFIX = 6  # "U.S. $"
_MULTIPLIERS = frozenset(["x", "fold", "times"])
_SPAN_KINDS = ("percent", "money")  # the units that a quantity's span holds
_PICTURE_HEIGHTS = (360, 480, 720)  # "720p" is no price
_NEXT_NUMBER = re.compile(r" ?[-−(]?\d")
_JOINED = re.compile(r"[-.&'][^\W\d]|\d")
_COMPOUND = re.compile(r"-(?!old|long|per|plus|a-|to-)[a-z]")
_HALF_MORE = re.compile(r" and a half\b")
_NOUN_PHRASE = re.compile(r"[^\W\d][\w'-]{0,30}(?: [^\W\d][\w'-]{0,30}){0,3}")


def read_prefix(scan: Scan, quantity: Quantity, word: str) -> None:
    """Take in the currency and sign before a number. `word` is the one before its digits."""
    if word:
        if word in scan.units.prefixes:
            _read_currency(scan, quantity, quantity.start)
        elif word not in _SIGN_WORDS and scan.text[quantity.start - 1] != "-":
            return None
    else:
        mark = scan.text[quantity.start - 1 : quantity.start]
        if mark == "(" and scan.text.startswith(")", quantity.end):
            _read_currency(scan, quantity, quantity.start - 1, bracketed=True)
        elif mark in _SIGNS and _read_currency(scan, quantity, quantity.start - 1):
            return _negate(quantity, mark != "+")
        else:
            _read_currency(scan, quantity, quantity.start)
    if not quantity.signed:
        _read_sign(scan, quantity)


def _read_currency(scan: Scan, quantity: Quantity, end: int, *, bracketed: bool = False) -> bool:
    text, prefixes = scan.text, scan.units.prefixes
    if text[end - 1 : end] == " ":
        end -= 1
    if not end:
        return False
    if text[end - 1] in CURRENCY_SIGNS:
        start = end - 1
        if text[end - 2 : start].isalpha() or text[end - 3 : start].isupper():
            starts = range(max(0, end - _LONGEST_PREFIX), end)
            whole = (i for i in starts if scan.low[i:end] in prefixes and not text[i - 1 : i].isalpha())
            start = next(whole, start)
    elif end == quantity.start - 1 and text[end] != " ":  # "USD-120" is a name
        return False
    else:
        word, start = scan.before(end - (text[end - 1] == "."))
        if not word or (text[start].islower() and word not in _LOWER_CASE_CODES):
            return False
    unit = prefixes.get(scan.low[start:end])
    if not unit or (scan.quantities and scan.quantities[-1].end > start):
        return False
    quantity.start, quantity.unit = start, unit
    if bracketed:
        quantity.end += 1
        _negate(quantity)
    return True


def _read_sign(scan: Scan, quantity: Quantity) -> None:
    text, start = scan.text, quantity.start
    at = start - 2 if text[start - 1 : start] == " " else start - 1
    if at < 0:
        return
    mark = text[at]
    if mark.isalpha() or (mark == "-" and text[at - 1 : at].isalpha()):
        word, at = scan.before(start)
        if word in _SIGN_WORDS and _is_sign_word(scan, word, at):
            quantity.start = at
            _negate(quantity, _SIGN_WORDS[word])
        return
    if mark not in _SIGNS or text[max(0, at - 2) : at].endswith(("+", "+/")):
        return
    before = text[at - 1 : at]
    if at == start - 1:
        after_dash = before in _SIGNS and scan.last_ending(at - 1, 1)
        is_sign = before in _BEFORE_SIGN or after_dash or mark in _MINUS_SIGNS
        is_sign = is_sign and not scan.last_ending(at)
    else:  # a dash with a space after it is mostly punctuation or a bullet
        opened = text[max(0, at - 2) : at].rstrip().endswith(("=", "(", "["))
        is_sign = opened or (mark in _MINUS_SIGNS and not scan.last_ending(at, 1))
    if is_sign:
        quantity.start = at
        _negate(quantity, mark != "+")


def _is_sign_word(scan: Scan, word: str, start: int) -> bool:
    """False for "5 minus 3", "plus or minus 3" and "tested positive 3 times"."""
    before = scan.before(start)[0]
    if word in ("positive", "plus"):
        return before in GRAMMAR["linking_words"] or before == "a"
    return before not in ("or", "tested", "false", "true") and not scan.last_ending(start, 1)


def _negate(quantity: Quantity, negative: bool = True) -> None:
    quantity.signed = True
    if negative and quantity.value:
        quantity.value = quantity.value.copy_negate()


def read_brackets(scan: Scan, quantity: Quantity) -> None:
    """Make "(120)" negative where it is an accountant's figure, rather than an aside."""
    start, end = quantity.start - 1, quantity.end + 1
    word = scan.after(end)[0]
    outside = not quantity.unit and (word == "%" or word in SCALE_WORDS or word in ("bps", "pp"))
    if not outside:
        if cell := scan.cell_at(start, end):
            header = cell.table.rows[0][cell.column : cell.column + 1] if cell.table else []
            if not cell.row or any(scan.text.startswith(("(SD", "(SE", "(%"), h.start) for h in header):
                return
        else:
            is_figure = quantity.unit or quantity.end - quantity.start > 2  # not "(1)" in a list
            labelled = scan.text[max(0, start - 2) : start] in (": ", "= ")
            if not is_figure or not (labelled or scan.before(start)[0] in GRAMMAR["linking_words"]):
                return
    quantity.start, quantity.end = start, end
    _negate(quantity)
    if outside or word in SCALES:
        quantity.noun = None
        read_suffix(scan, quantity)


def read_suffix(scan: Scan, quantity: Quantity) -> None:
    """Take in the scale, unit and noun after a number."""
    text = scan.text
    while True:
        following = FOLLOWING.match(text, quantity.end)
        assert following
        gap, word = following.groups()
        if not word:
            mark = text[quantity.end : quantity.end + 1]
            if mark == "×":
                _read_multiple(scan, quantity, "x", quantity.end + 1)
            elif mark == "/" and quantity.unit:
                _read_period_of_rate(scan, quantity)
            return
        folded, end = word.lower(), following.end()
        if folded not in SCALES or not _is_scale(scan, quantity, gap, word, end):
            break
        apply_scale(quantity, SCALES[folded])
        quantity.end = end
        if half := _HALF_MORE.match(text, end):
            quantity.value += quantity.scale / 2
            quantity.step, quantity.end = quantity.scale / 10, half.end()
    start = end - len(word)
    if folded in scan.units.openers and _read_unit(scan, quantity, gap, word, start):
        return
    if quantity.unit:
        if folded == "per":
            _read_period_of_rate(scan, quantity)
    elif folded in _MULTIPLIERS and _read_multiple(scan, quantity, folded, end):
        return
    elif folded in ("dozen", "dozens"):
        quantity.value, quantity.end = quantity.value * 12, end
        read_suffix(scan, quantity)
    elif len(word) in (4, 5) and not word.islower() and (money := scan.units.scaled_currency(word)):
        quantity.unit, quantity.end = money[0], end
        apply_scale(quantity, money[1])
    elif word == "p" and not gap and quantity.value < 1000 and quantity.value not in _PICTURE_HEIGHTS:
        quantity.unit, quantity.end = scan.units.named("pence"), end
    elif folded not in FUNCTION_WORDS and word.isalpha():
        phrase = None if gap == "-" or is_plural(folded) else _NOUN_PHRASE.match(text, start)
        quantity.noun = _head(phrase[0]) if phrase else word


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
    counted = is_plural(after) or after in scan.units.prefixes
    return (counted and word != "mm" and not (gap and word.islower())) or (word == "T" and quantity.step < 1)


def _read_unit(scan: Scan, quantity: Quantity, gap: str, word: str, start: int) -> bool:
    text, end = scan.text, start + len(word)
    found = scan.units.at(text, start)
    if not found:
        return False
    unit, unit_end = found
    if unit_end == end and word.isalpha():
        if len(word) == 1 and (_JOINED.match(text, end) or (gap == "-" and word.isupper())):
            return False  # "5 U.S. states", "10-K"
        if gap != "-" and quantity.value != 1 and word[-1] != "s" and _COMPOUND.match(text, end):
            return False  # "12 second-half goals"
    if unit.kind == "money" and gap and not word.islower() and _NEXT_NUMBER.match(text, unit_end):
        return False  # the next number's currency
    if quantity.unit and not quantity.unit.currencies & unit.currencies:
        return False
    if not quantity.unit or (unit.kind == "money" and len(unit.currencies) == 1 and unit.factor == 1):
        quantity.unit = unit
    if unit.kind in _SPAN_KINDS:
        divisor = re.search("/|[ -]per[ -](?!cent|mille)", text[start:unit_end]) if unit.per else None
        quantity.end = start + divisor.start() if divisor else unit_end
    quantity.tail = unit_end - quantity.end
    return True


def _read_period_of_rate(scan: Scan, quantity: Quantity) -> None:
    assert quantity.unit
    quantity.unit, end = scan.units.divided(scan.text, quantity.unit, quantity.end)
    quantity.tail = end - quantity.end


def _read_multiple(scan: Scan, quantity: Quantity, word: str, end: int) -> bool:
    if word == "times":
        if quantity.step >= 1 and scan.after(end)[0] not in GRAMMAR["comparisons"]:
            return False
        quantity.tail = end - quantity.end
    elif word == "x" and (_NEXT_NUMBER.match(scan.text, end) or scan.text.startswith("-", end)):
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
