"""What stands before a number: its sign and its currency."""

import re

from numguard_spacy.quantities.quantity import ONE, Quantity
from numguard_spacy.quantities.scan import GRAMMAR, Scan
from numguard_spacy.quantities.suffixes import apply_scale, read_suffix
from numguard_spacy.quantities.unit_table import CURRENCY_SIGNS
from numguard_spacy.quantities.vocabulary import SCALE_WORDS, SCALES

LOWER_CASE_CODES = frozenset(["usd", "eur", "gbp", "inr", "jpy", "chf", "rmb", "rs", "kr"])

_MINUS_SIGNS = frozenset("−˗➖⁻")  # never punctuation, unlike the dashes
_SIGNS = _MINUS_SIGNS | frozenset("-–‒+")
_CURRENCY_SIGNS = frozenset(CURRENCY_SIGNS)
_MARKS = _SIGNS | _CURRENCY_SIGNS | frozenset("(.")
_IS_NEGATIVE = {"minus": True, "negative": True, "positive": False, "plus": False}
_BEFORE_SIGN = frozenset(" \t\n\r([{=:,;/|<>≤≥~≈\"'“") | _CURRENCY_SIGNS | {""}
_RAND = re.compile(
    r"(?<![\w&-])R(?: ?\d[\d.,]*+(?:k|m|bn| (?:thousand|[mb]illion|trillion))"
    r"| ?\d{1,3}(?:,\d{3})+|\d{3,}|\d{2,}\.\d\d)\b"
)
_SMALL = 10
_LONGEST_PREFIX = len("U.S. $")


def is_rand(text: str, start: int) -> bool:
    """Whether the digits at a place follow an R that is the rand's, as in "R500m", and no part of "R2"."""
    at = start - 1 - (text[start - 1 : start] == " ")
    return at >= 0 and _RAND.match(text, at) is not None


def read_prefix(scan: Scan, quantity: Quantity, word: str) -> None:
    """Take in the currency and sign before a number. `word` is the one before it."""
    text, start = scan.text, quantity.start
    if word == "r" and is_rand(text, start):
        quantity.start, quantity.unit = text.rindex("R", 0, start), scan.units.prefixes["zar"]
    elif word:
        is_money = word in scan.units.prefixes or scan.units.scaled_currency(
            text[start - len(word) - 1 : start - 1]
        )
        if is_money and text[start - 1] != "-":  # "USD-120" is a name
            _read_currency(scan, quantity, start)
        elif word not in _IS_NEGATIVE:
            return
    elif (mark := text[start - 1 : start]) not in _MARKS and text[start - 2 : start - 1] not in _MARKS:
        return
    elif mark == "(":
        is_aside = (
            text[start - 2 : start - 1] == " "
            and text[start - 3 : start - 2].isalpha()
            and quantity.value < _SMALL
        )  # "INR (1.1)"
        if text.startswith(")", quantity.end) and not is_aside and _read_currency(scan, quantity, start - 1):
            quantity.end += 1
            _set_sign(quantity, is_negative=True)
        return
    elif mark in _SIGNS and _read_currency(scan, quantity, start - 1):
        _set_sign(quantity, is_negative=mark != "+")
        return
    else:
        _read_currency(scan, quantity, start)
    _read_sign(scan, quantity)


def _read_currency(scan: Scan, quantity: Quantity, end: int) -> bool:
    text, prefixes = scan.text, scan.units.prefixes
    if text[end - 1 : end] == " ":
        end -= 1
    if end < 1:
        return False
    if text[end - 1] in _CURRENCY_SIGNS:
        start = end - 1
        if text[end - 2 : start].isalpha() or text[end - 3 : start].isupper():  # "US$", "US $"
            starts = range(max(0, end - _LONGEST_PREFIX), end)
            whole = (i for i in starts if scan.low[i:end] in prefixes and not text[i - 1 : i].isalpha())
            start = next(whole, start)
    else:
        word, start = scan.before(end - (text[end - 1] == "."))
        if not word or (text[start:end].islower() and word not in LOWER_CASE_CODES):
            return False
    unit = prefixes.get(scan.low[start:end])
    money = (unit, ONE) if unit else scan.units.scaled_currency(text[start:end])
    if not money or start < scan.taken_up_to():
        return False
    quantity.start, quantity.unit = start, money[0]
    apply_scale(quantity, money[1])
    return True


def _read_sign(scan: Scan, quantity: Quantity) -> None:
    text, start = scan.text, quantity.start
    at = start - 2 if text[start - 1 : start] == " " else start - 1
    if at < 0:
        return
    mark = text[at]
    if mark not in _SIGNS or (mark == "-" and text[at - 1 : at].isalpha()):
        if mark in "seSE-":  # how the words for signs end
            _read_sign_word(scan, quantity)
        return
    if text.endswith(("+", "+/"), 0, at):
        return
    if at == start - 1:
        before = text[at - 1 : at]
        ends_range = before in _SIGNS and scan.last_ending(at - 1, 1)  # "-5–-3"
        is_sign = (before in _BEFORE_SIGN or ends_range or mark in _MINUS_SIGNS) and not scan.last_ending(at)
    else:  # a dash with a space after it is mostly punctuation or a bullet
        opens_value = text.endswith(("=", "= ", "(", "["), 0, at)
        is_sign = opens_value or (mark in _MINUS_SIGNS and not scan.last_ending(at, 1))
    if is_sign:
        quantity.start = at
        _set_sign(quantity, is_negative=mark != "+")


def _read_sign_word(scan: Scan, quantity: Quantity) -> None:
    """Read "minus 5", but not "8 minus 5", "plus or minus 5" or "tested positive 5 times"."""
    word, start = scan.before(quantity.start)
    if word not in _IS_NEGATIVE or scan.last_ending(start, 1):
        return
    before = scan.before(start)[0]
    if _IS_NEGATIVE[word]:
        is_sign = before not in ("or", "tested", "false", "true")
    else:
        is_sign = before in GRAMMAR["linking_words"] or before == "a"
    if is_sign:
        quantity.start = start
        _set_sign(quantity, is_negative=_IS_NEGATIVE[word])


def _set_sign(quantity: Quantity, *, is_negative: bool) -> None:
    quantity.signed = True
    if is_negative and quantity.value:
        quantity.value = quantity.value.copy_negate()


def read_brackets(scan: Scan, quantity: Quantity) -> None:
    """Make "(120)" negative where it is an accountant's figure, rather than an aside."""
    start, end = quantity.start - 1, quantity.end + 1
    word = scan.after(end)[0]
    has_unit_outside = not quantity.unit and (word in ("%", "bps", "pp") or word in SCALE_WORDS)
    has_unit_outside = has_unit_outside and not (
        (last := scan.last_ending(start, 1)) and not last.unit
    )  # "51 (25) %"
    if quantity.signed or not (has_unit_outside or _stands_alone(scan, quantity, start, end)):
        return
    quantity.start, quantity.end = start, end
    _set_sign(quantity, is_negative=True)
    if has_unit_outside or word in SCALES:
        read_suffix(scan, quantity)


def _stands_alone(scan: Scan, quantity: Quantity, start: int, end: int) -> bool:
    """Whether a bracketed figure is all of its cell, or is what its sentence states."""
    if (cell := scan.cell_at(start, end)) and cell.table:
        header = cell.table.rows[0][cell.column : cell.column + 1]
        is_aside = any(scan.text.startswith(("(SD", "(SE", "(%"), title.start) for title in header)
        return cell.row > 0 and not is_aside
    if not quantity.unit and quantity.end - quantity.start <= 2:  # more likely an item of a list
        return False
    return scan.text.endswith((": ", "= "), 0, start) or scan.before(start)[0] in GRAMMAR["linking_words"]
