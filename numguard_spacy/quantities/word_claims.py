"""Numbers, fractions and multiples in words, told apart from pronouns and idioms."""

import re
from decimal import Decimal

from numguard_spacy.quantities import non_claims
from numguard_spacy.quantities.affixes import read_prefix, read_suffix
from numguard_spacy.quantities.claims import add_claim
from numguard_spacy.quantities.hedges import read_hedge
from numguard_spacy.quantities.non_claims import WORDS
from numguard_spacy.quantities.quantity import ONE, Form, Quantity
from numguard_spacy.quantities.scan import FUNCTION_WORDS, GRAMMAR, Scan
from numguard_spacy.quantities.vocabulary import (
    CARDINALS,
    DENOMINATORS,
    MULTIPLES,
    PLURAL_DENOMINATORS,
    SCALE_WORDS,
    step_of,
)
from numguard_spacy.quantities.words import ordinal_end, read_cardinal

FOLDS = {f"{word}fold": value for word, value in (CARDINALS | {"hundred": 100, "thousand": 1000}).items()}
COLLECTIVES = {"dozen": 12, "pair": 2}

_OF_A = re.compile(r"(?: of)?[ -]an?(?=[ -])")
_COUNTED_OF = re.compile(r" (?:out )?of (?:the |its |our |their )?(?:\d|([a-z]+))")
_BEFORE_QUARTERS = ("first", "last", "past", "next", "previous", "prior", "for", "after", "through", "in")
_BEFORE_HALF = GRAMMAR["determiners"] - {"a", "that"} | set(
    [
        "other",
        "latter",
        "back",
        "front",
        "each",
        "either",
        "top",
        "bottom",
        "upper",
        "lower",
        "per",
        "opening",
    ]
)
_AFTER_FRACTION = frozenset(
    [
        "of",
        "were",
        "are",
        "have",
        "had",
        "said",
        "say",
        "more",
        "less",
        "fewer",
        "higher",
        "lower",
        "as",
        "the",
    ]
)
_BEFORE_VERB = ("to", "than", "will", "would", "could", "may", "might", "should", "can", "nearly", "almost")
_AFTER_VERB = ("down", "up", "as", "back", "digit", "digits", "figures", "check", "count", "counting")


def read_number(scan: Scan, start: int, word: str) -> int:
    """Read from a cardinal or a scale word on. Like each reader here, return where to go on from."""
    end = start + len(word)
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
    word, word_end = scan.after(quantity.end)
    if bottom := _denominator(scan, quantity, before, word, word_end):
        return _add_fraction(scan, start, word_end, quantity.value / bottom)
    read_prefix(scan, quantity, before if scan.text[start - 1 : start] == " " and before else "the")
    read_suffix(scan, quantity)
    if name := _idiom(scan, quantity, before, before_start, word):
        return scan.add_non_claim(start, quantity.end, name)
    return add_claim(scan, quantity)


def _denominator(scan: Scan, top: Quantity, before: str, word: str, end: int) -> int | None:
    """What the word after a number divides it by, unless the number counts it: "for three quarters"."""
    hyphenated = scan.text.startswith("-", top.end)
    if word in DENOMINATORS:
        is_compound = scan.text.startswith("-", end) and not hyphenated  # "one third-quarter goal"
        if is_compound or not (top.value == 1 or hyphenated):
            return None
        if (
            word == "quarter"
            and not hyphenated
            and scan.after(end)[0] not in _AFTER_FRACTION | SCALE_WORDS.keys()
        ):
            return None
        return DENOMINATORS[word]
    if word == "quarters" and not hyphenated and (top.value != 3 or before in _BEFORE_QUARTERS):
        return None
    return None if word == "halves" and top.value == 2 else PLURAL_DENOMINATORS.get(word)


def _add_fraction(scan: Scan, start: int, end: int, value: Decimal) -> int:
    """Add a share ("two-thirds of"), or an amount ("three quarters of a million", "half an hour")."""
    article = _OF_A.match(scan.low, end)
    amount = Quantity(start, article.end() if article else end, value, step_of(value), form="words")
    read_suffix(scan, amount)
    if amount.unit or amount.value != value or (article and amount.noun == "point"):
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
    if not is_amount:
        if scan.text.startswith("-", end) or scan.last_ending(start, 1):  # "$5M a quarter"
            return end
        if word == "half":
            if before == "in" and after != "of" and (not after or after in FUNCTION_WORDS - {"the"}):
                return _add(scan, start, end, value, "multiple")
            if before in _BEFORE_HALF or after in ("time", "year", "past", "life", "way", "ended"):
                return end
        elif after not in _AFTER_FRACTION and not _is_led_in(scan, start, before, after):
            return end
    return _add_fraction(scan, start, end, value)


def _is_led_in(scan: Scan, start: int, before: str, after: str) -> bool:
    """Whether "a third" follows "by" or a hedge, and has no noun to be the ordinal of."""
    if after and after not in FUNCTION_WORDS:
        return False
    probe = Quantity(start, start, ONE, ONE)
    read_hedge(scan, probe)
    return before in ("by", "up", "down", "only", "just") or probe.bound != "exact"


def read_multiple(scan: Scan, start: int, word: str) -> int:
    """Read "doubled", "twice" or "threefold"."""
    end = start + len(word)
    if word in FOLDS:
        return _add(scan, start, end, Decimal(FOLDS[word]), "multiple")
    before, after = scan.before(start)[0], scan.after(end)[0]
    if "-" in (scan.text[end : end + 1], scan.text[start - 1 : start]):
        return end
    if word in ("twice", "thrice"):
        if after in WORDS["frequencies"] or before in ("think", "thought"):
            return end
        return _add(
            scan, start, end, MULTIPLES[word], "multiple" if after in GRAMMAR["comparisons"] else "words"
        )
    if after in _AFTER_VERB:
        return end
    if not word.endswith(("ed", "ing")):
        compares = after in GRAMMAR["comparisons"] or (word.endswith("s") and after in ("to", "from"))
        is_verb = before in _BEFORE_VERB and (
            not after or after in FUNCTION_WORDS or before != "to" or word[-1] == "e"
        )
        if not (compares or is_verb) or before in GRAMMAR["determiners"] or before == word:
            return end
    return _add(scan, start, end, MULTIPLES[word], "multiple")


def read_collective(scan: Scan, start: int, word: str) -> int:
    """Read "a dozen" or "a pair of"."""
    end = start + len(word)
    before, before_start = scan.before(start)
    if before != "a" or scan.last_ending(before_start, 1) or (word == "pair" and scan.after(end)[0] != "of"):
        return end
    quantity = Quantity(
        before_start, end + 3 * (word == "pair"), Decimal(COLLECTIVES[word]), ONE, form="words"
    )
    read_suffix(scan, quantity)
    if word == "pair":
        quantity.end, quantity.tail = end, quantity.end + quantity.tail - end
    return add_claim(scan, quantity)


def _add(scan: Scan, start: int, end: int, value: Decimal, form: Form) -> int:
    return add_claim(scan, Quantity(start, end, value, step_of(value), form=form))


def _idiom(scan: Scan, quantity: Quantity, before: str, before_start: int, after: str) -> str | None:
    """The name of the pattern by which a number word is no claim."""
    value, start, end = quantity.value, quantity.start, quantity.end
    if before == "per":
        return "rate base"
    if quantity.unit or quantity.scale > 1 or quantity.form != "words" or quantity.signed:
        return None
    if scan.low.startswith((" o'clock", " a.m", " p.m", " pm"), end):
        return "clock time"
    if before != "version" and non_claims.is_label(scan, quantity, before, before_start):
        return "label"
    hyphenated = scan.text.startswith("-", end)
    if hyphenated and after in WORDS["compounds"]:
        return "idiom"
    if value == 0:
        is_idiom = before in WORDS["before_zero"] or (hyphenated and after in WORDS["compounds_of_zero"])
        return "idiom" if is_idiom else None
    if value == 1 and _is_pronoun(scan, quantity, before, after):
        return "pronoun"
    if value == 2 and before == "the" and (quantity.noun is None or quantity.noun in WORDS["pairs"]):
        return "pronoun"
    is_name = scan.text[start].isupper() and before and before not in FUNCTION_WORDS
    if is_name and scan.text[before_start].isupper() and scan.layout.sentence_at(start).kind == "prose":
        return "name"  # "Capital One"
    return None


def _is_pronoun(scan: Scan, one: Quantity, before: str, after: str) -> bool:
    """Whether "one" counts nothing."""
    low, end = scan.low, one.end
    if low.startswith("-", end):
        is_counted = (
            after in ("of", "to") and low[end + 4 : end + 10].partition("-")[0].split(" ")[0] in CARDINALS
        )
        return after in WORDS["compounds_of_one"] and (not is_counted or low.startswith("-to-one", end))
    if (
        before in WORDS["before_pronoun"]
        or low.startswith("'s", end)
        or low[one.start - 1 : one.start] == "-"
    ):
        return not scan.last_ending(one.start, len("-for-"))
    if counted := _COUNTED_OF.match(low, end):
        if before in ("only", "just", "exactly", "but") or after == "out":
            return False
        return before in ("is", "was", "as", "be") or not (counted[1] is None or counted[1] in CARDINALS)
    second = scan.after(end + 1 + len(after))[0]
    if f"one {after}" in WORDS["idioms_of_one"] or f"one {after} {second}" in WORDS["idioms_of_one"]:
        return True
    if before == "at" and after in ("point", "time", "stage"):
        return True
    if one.noun or (after in ("in", "to", "or") and (second in CARDINALS or not second)):
        return False
    is_hedged = before in ("than", "least", "about")
    return (
        bool(before) and before not in WORDS["before_count"] and not is_hedged and not before.endswith("ed")
    )
