"""Hedges, read as bounds, and the "p =" and "n =" of statistics."""

import re

from numguard_spacy import lexicon
from numguard_spacy.quantities.quantity import ZERO, Bound, Quantity
from numguard_spacy.quantities.scan import GRAMMAR, Scan, is_plural


def _bounds(side: str) -> dict[str, Bound]:
    table = lexicon.load("hedges")[side]
    return {phrase: bound for bound, phrases in table.items() for phrase in lexicon.entries(phrases)}


def _by_last_word(phrases: list[str]) -> dict[str, list[str]]:
    index: dict[str, list[str]] = {}
    for phrase in sorted(phrases, key=len, reverse=True):
        index.setdefault(phrase.rpartition(" ")[2].rstrip("."), []).append(phrase)
    return index


_BEFORE, _AFTER = _bounds("before"), _bounds("after")
_PHRASES = _by_last_word([phrase for phrase in _BEFORE if phrase[0].isalpha()])
HEDGE_WORDS = frozenset(_PHRASES)  # the last word of each hedge
_SIGNS = frozenset("=" + "".join(phrase for phrase in _BEFORE if not phrase[0].isalpha()))
_P_VALUE = re.compile(
    r"\bp(?:s|[ -]?values?|[ -]?(?:for )?(?:trend|interaction)|adj)?(?: (?:of|was|is|were))?[ :]{0,3}$"
)
_POSTFIX = re.compile(
    r"\+(?![\d/-]| \d)|-(plus|odd|ish)\b|(?: of age)? ((?:or|and) [a-z]+)\b(?! than| ?[$€£\d]| the| an? )"
)
_PAST_NOUN = re.compile(r" [a-z]+s (or [a-z]+)\b(?! than| ?[$€£\d]| the| an? )")  # "15 points or more"
_NOT_A_BOUND_AFTER = frozenset(["spread", "increase", "improvement", "growth", "gain", "rise"])
_WITH_OVER = frozenset(["handed", "hand", "carried", "carry", "rolled", "turned", "took", "taken"])
_MOVEMENTS = GRAMMAR["movements"] - {"by"}
_REACH = 28  # characters: room for the longest hedge, or for "p for interaction was"


def read_hedge(scan: Scan, quantity: Quantity) -> None:
    """Set a quantity's bound from the words or signs on either side of it."""
    text, start = scan.text, quantity.start
    word = scan.before(start)[0]
    if word in _PHRASES:
        _read_words(scan, quantity, word, start)
    elif (
        word == "within" and text.startswith(" of ", quantity.end + quantity.tail) and not _is_time(quantity)
    ):
        quantity.span = ZERO, quantity.value + quantity.step / 2  # "within 1% of budget"
    elif not word and start:
        at = start - 2 if text[start - 1] == " " and start > 1 else start - 1
        if text[at] in _SIGNS:
            _read_sign(scan, quantity, at)
        elif text[at] == "." and (word := scan.before(at)[0]) in _PHRASES:
            _read_words(scan, quantity, word, start)
    if not quantity.unit and quantity.step < 1 and 0 <= quantity.value <= 1:
        _read_p_value(scan, quantity)
    end = quantity.end + quantity.tail
    if text.startswith(("+", "-", " or ", " and ", " of age "), end) and (
        postfix := _POSTFIX.match(scan.low, end)
    ):
        bound = _AFTER.get(postfix[1] or postfix[2] or "plus")
        if bound and quantity.bound == "exact":
            quantity.bound, quantity.tail = bound, postfix.end() - quantity.end
            noun, noun_end = scan.after(postfix.end())
            quantity.noun = (
                text[noun_end - len(noun) : noun_end] if is_plural(noun) and not quantity.unit else None
            )
    elif quantity.bound == "exact" and quantity.noun and (past := _PAST_NOUN.match(scan.low, end)):
        quantity.bound = _AFTER.get(past[1], "exact")


def _read_words(scan: Scan, quantity: Quantity, word: str, start: int) -> None:
    before = scan.low[max(0, start - _REACH) : start].rstrip(" -")
    end = max(0, start - _REACH) + len(before)
    for phrase in _PHRASES[word]:
        at = end - len(phrase)
        if before.endswith(phrase) and not scan.text[at - 1 : at].isalpha():
            break
    else:
        return
    bound, previous = _BEFORE[phrase], scan.before(at)[0]
    if phrase == "up to" and (previous in _MOVEMENTS or scan.last_ending(at, 1)):
        return
    if phrase in ("over", "above", "below", "under"):
        if previous in _NOT_A_BOUND_AFTER and phrase == "over":
            return
        is_time = _is_time(quantity)
        if scan.last_ending(at, 1) and not is_time:  # "2 points above 75%" compares two figures
            return
        # "Over 3 years" mostly means "during", and "over 218 visits", being no round number, "across".
        is_tally = quantity.noun and quantity.value > 100 and quantity.value % 5
        if phrase == "over" and (is_time or is_tally or previous in _WITH_OVER):
            bound = "at least"
    quantity.bound, quantity.lead = bound, start - at


def _is_time(quantity: Quantity) -> bool:
    return quantity.unit is not None and quantity.unit.kind == "time"


def _read_sign(scan: Scan, quantity: Quantity, at: int) -> None:
    text = scan.text
    if text[at - 1 : at + 1] in _BEFORE and at:
        at -= 1
    elif text[at] == ">":
        before = text[max(0, at - _REACH) : at]
        is_quote = text[at + 1] == " " and not before.rpartition("\n")[2].strip("> ")
        if is_quote or before.endswith(("-", "=")) or re.search(r"</?\w+$", before):
            return
    sign = text[at : quantity.start].rstrip()
    if sign == "=":
        word, start = scan.before(at)
        quantity.lead = quantity.start - start if word == "n" else 0
    elif sign in _BEFORE:
        quantity.bound, quantity.lead = _BEFORE[sign], quantity.start - at


def _read_p_value(scan: Scan, quantity: Quantity) -> None:
    end = quantity.start - quantity.lead
    before = scan.low[max(0, end - _REACH) : end].rstrip("= ")
    if "p" in before and (named := _P_VALUE.search(before)):
        quantity.is_p_value = True
        quantity.lead = quantity.start - max(0, end - _REACH) - named.start()
