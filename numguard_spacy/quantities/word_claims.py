"""Numbers, fractions and multiples in words, told apart from pronouns and idioms."""

import re
from decimal import Decimal

from numguard_spacy.quantities.claims import add_claim
from numguard_spacy.quantities.clock import read_spelled_hour
from numguard_spacy.quantities.hedges import read_hedge
from numguard_spacy.quantities.idioms import name_of_idiom
from numguard_spacy.quantities.implied import read_size
from numguard_spacy.quantities.prefixes import read_prefix
from numguard_spacy.quantities.quantity import ONE, Form, Quantity
from numguard_spacy.quantities.scan import FUNCTION_WORDS, GRAMMAR, Scan
from numguard_spacy.quantities.suffixes import read_suffix
from numguard_spacy.quantities.vocabulary import (
    CARDINALS,
    DENOMINATORS,
    MULTIPLES,
    PLURAL_DENOMINATORS,
    SCALE_WORDS,
    step_of,
    word_sets,
)
from numguard_spacy.quantities.words import ordinal_end, read_cardinal

FOLDS = {f"{word}fold": value for word, value in (CARDINALS | {"hundred": 100, "thousand": 1000}).items()}
COLLECTIVES = {"dozen": 12, "pair": 2}

_OF_A = re.compile(r"(?: of)?[ -]an?(?=[ -])")
_HALF, _TENTH = Decimal("0.5"), Decimal("0.1")
_WORDS = word_sets("fractions")


def read_number(scan: Scan, start: int, word: str) -> int:
    """Read from a cardinal or a scale word on. Like each reader here, return where to go on from."""
    end = start + len(word)
    if done := read_size(scan, start):
        return done
    before, before_start = scan.before(start)
    if word in SCALE_WORDS:
        if before == "a":
            start, (before, before_start) = before_start, scan.before(before_start)
        elif before or scan.text[max(0, start - 2) : start].strip() or scan.after(end)[0] not in SCALE_WORDS:
            return end  # "per thousand", "$ million"
    quantity = read_cardinal(scan.low, end - len(word), word, end)
    quantity.start = start
    if ordinal := ordinal_end(scan.low, quantity):
        return ordinal
    if done := read_spelled_hour(scan, quantity):
        return done
    word, word_end = scan.after(quantity.end)
    if bottom := _denominator(scan, quantity, before, word, word_end):
        return _add_fraction(scan, start, word_end, quantity.value / bottom)
    if before:
        read_prefix(scan, quantity, before)
    read_suffix(scan, quantity)
    if name := name_of_idiom(scan, quantity, before, before_start):
        return scan.add_non_claim(start, quantity.end, name)
    return add_claim(scan, quantity)


def _denominator(scan: Scan, top: Quantity, before: str, word: str, end: int) -> int | None:
    """What the word after a number divides it by, unless the number counts it: "for three quarters"."""
    hyphenated = scan.text.startswith("-", top.end)
    if word in DENOMINATORS:
        is_compound = scan.text.startswith("-", end) and not hyphenated  # "one third-quarter recall"
        if is_compound or not (top.value == 1 or hyphenated):
            return None
        after = scan.after(end)[0]
        is_period = word == "quarter" and after not in _WORDS["after_fraction"] and after not in SCALE_WORDS
        return None if is_period and not hyphenated else DENOMINATORS[word]
    if word == "quarters" and not hyphenated and (top.value != 3 or before in _WORDS["before_quarters"]):
        return None
    return None if word == "halves" and top.value == 2 else PLURAL_DENOMINATORS.get(word)


def _add_fraction(scan: Scan, start: int, end: int, value: Decimal) -> int:
    """Add a share ("two-thirds of"), or an amount ("three quarters of a million", "half an hour")."""
    article = _OF_A.match(scan.low, end)
    amount = Quantity(start, article.end() if article else end, value, step_of(value), form="words")
    read_suffix(scan, amount)
    if amount.unit or amount.value != value or amount.noun == "point":
        _end_span_at(amount, end, article.end() if article else end)
        return add_claim(scan, amount)
    return add_claim(scan, Quantity(start, end, value, step_of(value), form="fraction"))


def read_part(scan: Scan, start: int, word: str) -> int:
    """Read "half", "a third" or "a quarter", where it is no ordinal and no period."""
    end = start + len(word)
    before, before_start = scan.before(start)
    article = _OF_A.match(scan.low, end)
    after = scan.after(end)[0]
    measure = scan.after(article.end())[0] if article else after
    is_amount = measure in SCALE_WORDS or measure == "dozen"
    if word in ("half", "quarter") and measure not in ("year", "years", "second"):
        is_amount = is_amount or (len(measure) > 3 and scan.is_measured(article.end() if article else end))
        is_amount = is_amount or (measure == "point" and before == "a")
    if before in ("a", "an"):
        start, before = before_start, scan.before(before_start)[0]
    elif word != "half" and not (is_amount and word == "quarter" and not article):
        return end
    value = ONE / DENOMINATORS[word]
    if word == "half" and not is_amount and (done := _add_half(scan, start, end)):
        return done
    if not is_amount:
        if scan.text.startswith("-", end) or scan.last_ending(start, 1):  # "$5M a quarter"
            return end
        if word == "half":
            if before == "in" and after != "of" and (not after or after in FUNCTION_WORDS - {"the"}):
                return _add(scan, start, end, value, "multiple")
            is_described = not after and scan.before(before_start)[0] in ("a", "an")  # "a good half"
            if is_described or before in _WORDS["before_period_half"] or after in _WORDS["after_period_half"]:
                return end
        elif after not in _WORDS["after_fraction"] and not _is_led_in(scan, start, before, after):
            return end
    return _add_fraction(scan, start, end, value)


def _add_half(scan: Scan, start: int, end: int) -> int | None:
    """Make one length of "two years and a half" or "an hour and a half"."""
    joint, joint_start = scan.before(start)
    word, word_start = scan.before(joint_start)
    found = scan.units.at(scan.text, word_start) if joint == "and" and word else None
    if not found or found[0].kind != "time":
        return None
    if whole := scan.last_ending(joint_start, 1):
        whole.value, whole.step, whole.end, whole.tail = whole.value + _HALF, _TENTH, end, 0
        return end
    article, opening = scan.before(word_start)
    length = Quantity(opening, end, ONE + _HALF, _TENTH, found[0], "words")
    return add_claim(scan, length) if article in ("a", "an") and opening >= scan.taken_up_to() else None


def _is_led_in(scan: Scan, start: int, before: str, after: str) -> bool:
    """Whether "a third" follows "by" or a hedge, and has no noun to be the ordinal of."""
    if after and after not in FUNCTION_WORDS:
        return False
    probe = Quantity(start, start, ONE, ONE)
    read_hedge(scan, probe)
    is_stated = not after and before in ("", "is", "was", "were")
    return is_stated or before in _WORDS["before_fraction"] or probe.bound != "exact"


def read_multiple(scan: Scan, start: int, word: str) -> int:
    """Read "doubled", "twice" or "threefold"."""
    end = start + len(word)
    if done := read_size(scan, start):
        return done
    if word in FOLDS:
        return _add(scan, start, end, Decimal(FOLDS[word]), "multiple")
    before, after = scan.before(start)[0], scan.after(end)[0]
    if "-" in (scan.text[end : end + 1], scan.text[start - 1 : start]):
        return end
    compares = scan.compares(end)
    if word in ("twice", "thrice"):
        if after in _WORDS["frequencies"] or before in ("think", "thought"):
            return end
        return _add(scan, start, end, MULTIPLES[word], "multiple" if compares else "words")
    if after in _WORDS["after_idiom"] or scan.low.startswith((" as a ", " as an "), end):
        return end
    if not word.endswith(("ed", "ing")):  # "double" and "doubles" are as often an adjective and a noun
        is_verb = before in _WORDS["before_verb"] or (word.endswith("s") and after in ("to", "from"))
        if not (compares or is_verb) or before in GRAMMAR["determiners"] or before in MULTIPLES:
            return end
    return _add(scan, start, end, MULTIPLES[word], "multiple")


def read_collective(scan: Scan, start: int, word: str) -> int:
    """Read "a dozen" or "a pair of"."""
    end = start + len(word)
    before, before_start = scan.before(start)
    if before != "a" or scan.last_ending(before_start, 1) or (word == "pair" and scan.after(end)[0] != "of"):
        return end
    phrase_end = end + len(" of") if word == "pair" else end
    quantity = Quantity(before_start, phrase_end, Decimal(COLLECTIVES[word]), ONE, form="words")
    read_suffix(scan, quantity)
    _end_span_at(quantity, end, phrase_end)
    return add_claim(scan, quantity)


def _end_span_at(quantity: Quantity, end: int, phrase_end: int) -> None:
    """Leave the "an" of "half an hour" and the "of" of "a pair of" out of the span."""
    if quantity.end == phrase_end:
        quantity.end, quantity.tail = end, quantity.tail and quantity.tail + phrase_end - end


def _add(scan: Scan, start: int, end: int, value: Decimal, form: Form) -> int:
    return add_claim(scan, Quantity(start, end, value, step_of(value), form=form))
