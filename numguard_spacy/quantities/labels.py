"""Numbers that name something: Table 3, Grade 2, Week 12, the S&P 500, CP-101."""

import re

from numguard_spacy.quantities.quantity import Quantity
from numguard_spacy.quantities.scan import FUNCTION_WORDS, GRAMMAR, Scan, is_plural
from numguard_spacy.quantities.vocabulary import word_sets

WORDS = word_sets("non_claims")
SURE_LABELS = WORDS["references"] | WORDS["labels"]
LABELS = SURE_LABELS | WORDS["time_points"] | WORDS["weak_labels"] | WORDS["keys"]
KNOWN_NAMES = WORDS["names"]

_PLURAL_LABELS = frozenset(f"{word}s" for word in LABELS - WORDS["measures"])
_NAME_OPENERS = GRAMMAR["determiners"] - {"that"}
_REST_OF_NAME = re.compile(r"(?:\w|[.\-/+](?=\d)(?![\d.,]{1,20} ?%)|-(?=[A-Z]+\b))*+")
_LABEL_ENDING = re.compile(r"(?:[A-Za-z]\b|-[A-Z]\b|\([a-z]\))?")
_LABEL_JOINT = r"[-–/]|,? (?:and|or|to|&|through|vs\.?) |, "
_NEXT_LABEL = re.compile(rf"({_LABEL_JOINT})(\d{{1,3}})(?:\.\d+)*+[a-z]?\b(?!,\d)")
_LINKED = re.compile(r" ?[-–/:±(] ?\d| (?:to|of|vs|versus|out)\b|, \w*[A-Z]\w* \d")
_VARIANT = re.compile(r"-\d{1,3}(?!\w| ?%|[.,]\d)")
_BRAND = re.compile(r"[A-Za-z][a-z]*[A-Z][a-z]{2,}")
_LARGEST_NAME = 9999
_SMALL = 10  # a higher number after a doubtful label is more likely a count
_LARGEST_VERSION = 30
_STRIDE = 3  # "Grade 3 or 4" goes on with labels; "Phase 3 and 120 patients" does not


def is_label(scan: Scan, number: Quantity, word: str, word_start: int) -> bool:
    """Whether the word before a number makes a name of it."""
    if word not in LABELS:
        # A plural labels a list, as in "Tables 3 and 4"; "Visits 12" is a count.
        more = _NEXT_LABEL.match(scan.text, number.end) if word in _PLURAL_LABELS else None
        if not more or scan.is_measured(more.end()) or int(more[2]) < int(number.value):
            return False
        word = word[:-1]
    if word in WORDS["keys"]:
        return number.step == 1 and not is_plural((number.noun or "").lower())
    if (number.value > _LARGEST_NAME and word != "iso") or word in WORDS["need_full_stop"]:
        return False
    before = scan.before(word_start)[0]
    is_capital = scan.text[word_start].isupper()
    counts = is_plural((number.noun or "").lower())
    if word in WORDS["references"]:
        if word in WORDS["verbs"] and (counts or number.form == "words") and not (is_capital and before):
            return False  # "Note 12 stores closed"
        return is_capital or before not in WORDS["recurring"]
    if number.step != 1:
        return False
    if word in WORDS["labels"]:
        return is_capital or number.value <= _SMALL or word in WORDS["rankings"]
    is_governed = before in GRAMMAR["prepositions"]
    if word in WORDS["time_points"]:
        if before in WORDS["recurring"]:
            return before == "the" and bool(number.noun) and not counts  # "the day 28 visit"
        return number.value < 1000 and (is_capital or is_governed or not counts)
    if number.value > _SMALL:
        has_share = scan.text.startswith(" (", number.end) and not is_governed  # "Control Group 19 (16%)"
        if has_share or word in WORDS["measures"]:
            return False
    return is_capital or (is_governed and not counts)


def read_label(scan: Scan, number: Quantity, word: str, word_start: int) -> int:
    """Record a label's number, and those that are listed with it."""
    ending = _LABEL_ENDING.match(scan.text, number.end)
    assert ending
    end, last = ending.end(), int(number.value)
    while (more := _NEXT_LABEL.match(scan.text, end)) and not scan.is_measured(more.end()):
        stride = int(more[2]) - last
        if stride < 0 or not (word in _PLURAL_LABELS or len(more[1]) == 1 or stride <= _STRIDE):
            break
        following = _NEXT_LABEL.match(scan.text, more.end())
        if more[1] == ", " and (not following or following[1] == "/"):
            break  # "In Phase 2, 3 patients left", or "In Phase 2, 3/4 did"
        end, last = more.end(), int(more[2])
    name = "reference" if word.removesuffix("s") in WORDS["references"] else "label"
    return scan.add_non_claim(word_start, end, name)


def read_proper_name(scan: Scan, number: Quantity, word: str, word_start: int) -> int | None:
    """Record "Windows 11" or "the Big 12". After a mere subject, as in "North 612", a number is a claim."""
    if scan.text[word_start - 1 : word_start] == "&":
        word_start = scan.before(word_start - 1)[1]
    if scan.low[word_start : number.end] in KNOWN_NAMES:
        variant = _VARIANT.match(scan.text, number.end)
        return scan.add_non_claim(word_start, variant.end() if variant else number.end, "name")
    if not _LINKED.match(scan.text, number.end) and _ends_name(scan, number, word, word_start):
        return scan.add_non_claim(word_start, number.end, "name")
    return None


def _ends_name(scan: Scan, number: Quantity, word: str, word_start: int) -> bool:
    if number.value > _LARGEST_NAME or word in FUNCTION_WORDS or not word.isalpha():
        return False
    if word in WORDS["versioned"] and number.value <= _LARGEST_VERSION:
        return True
    before, before_start = scan.before(word_start)
    counts = is_plural((number.noun or "").lower())
    if _BRAND.fullmatch(scan.text, word_start, number.start - 1) and number.value <= _LARGEST_VERSION:
        return not counts or not before or before in FUNCTION_WORDS  # but "sent PayPal 25 invoices"
    if counts or number.step != 1 or is_plural(word):
        return False
    if scan.layout.sentence_at(number.start).kind == "heading":
        return False
    if not before or before in FUNCTION_WORDS or not scan.text[before_start].isupper():
        return before in _NAME_OPENERS
    opener = scan.before(before_start)[0]
    verb = scan.after(number.end)[0]
    is_subject = opener not in GRAMMAR["prepositions"] and (
        verb in WORDS["after_subject"] or verb.endswith("ed")
    )
    return opener in _NAME_OPENERS or (is_subject and number.value <= _SMALL)  # "Toy Story 4 made"


def read_identifier(scan: Scan, start: int, end: int) -> int:
    """Record a name whose letters lead up to some digits: CP-101, v3.2."""
    rest = _REST_OF_NAME.match(scan.text, end)
    assert rest
    return scan.add_non_claim(start, rest.end(), "identifier")
