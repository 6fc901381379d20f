"""Numbers that name something: Table 3, Grade 2, Week 12, the S&P 500, CP-101."""

import re
from decimal import Decimal

from numguard_spacy.quantities.quantity import Label, Quantity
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
_PARTS = re.compile(r"(?:[-‑]\d++(?:\.\d++)*+)++(?!,\d)")
_OF_ALL = re.compile(r" of (\d{1,3})(?=$|[:;)\n|]|[.,](?!\d)| (?:is|was|in|[-–—|]) )")  # "page 3 of 12"
_NEXT_ENTRY = re.compile(r"[,;] ([a-z]+) \d[\d,]*+(?:[.,;)\n]| and |$)")
_INSTRUMENT = re.compile(r"\b[A-Z]{2,}(?P<variant>-[A-Z][A-Za-z]{0,2})? ?\($")
_OPENING_PHRASE = re.compile(
    rf"(?:^|[,;:] |\b(?:and|but|while|whereas|that) )(?i:{'|'.join(sorted(WORDS['before_place']))}) "
    r"(?:the|our|its|their|this|that) (?P<modifiers>(?:[A-Z\d][\w-]* (?:mg |and |& )?){0,4})[A-Z][\w-]* $"
)
_PREDICATE = re.compile(
    rf" (?:(?:out )?of (?:the )?\d|\(\d|(?:{'|'.join(sorted(WORDS['after_subject']))})\b"
    r"|(?P<past>[a-z]{2,}ed)\b(?!, (?!and|but|while|whereas|compared|against)))|[.;]"
)
_RANKED = WORDS["labels"] | WORDS["time_points"]
_COUNTED = word_sets("times")["counted"]
_GOVERNING = GRAMMAR["prepositions"] | {"between"}
_NAME_REACH, _PHRASE_REACH = 20, 80  # characters
_LARGEST_RANK = 12  # phases, grades and tiers go no higher
_LARGEST_NAME = 9999
_SMALL = 10  # a higher number after a doubtful label is more likely a count
_LARGEST_VERSION = 30
_STRIDE = 3  # "Grade 3 or 4" goes on with labels; "Phase 3 and 120 patients" does not


def is_subject(scan: Scan, number: Quantity, word: str) -> bool:
    """Whether a count follows the name that opens its clause: "In the Placebo Group 45 died"."""
    text, start = scan.text, number.start
    if text[start] == "0" or number.step != 1 or word in WORDS["rankings"]:
        return False
    reach = max(scan.layout.sentence_at(start).start, start - _PHRASE_REACH)
    if not (phrase := _OPENING_PHRASE.search(text[reach:start])):
        return False
    predicate, noun = _PREDICATE.match(text, number.end), (number.noun or "").lower()
    if word in SURE_LABELS or word in WORDS["time_points"]:  # "In the Pivotal Phase 3 trials"
        is_large = number.value > _LARGEST_RANK and word not in WORDS["references"]
        is_counted = noun in _COUNTED or (is_plural(noun) and word not in _RANKED)
        is_stated = predicate is not None and (is_large or not predicate["past"]) and predicate[0][0] == " "
        return bool(phrase["modifiers"]) and (is_counted or is_stated)
    if predicate and predicate[0][0] != " ":  # "In the North 118 left, and in the West 92."
        return phrase[0][0].islower()
    return bool(predicate or (phrase["modifiers"] and is_plural(noun)))


def is_label(scan: Scan, number: Quantity, word: str, word_start: int) -> bool:
    """Whether the word before a number makes a name of it."""
    if word in WORDS["numbered"]:  # "order number 88213", but not "the total number 450"
        kind = scan.before(word_start)[0]
        word = "id" if kind in WORDS["weak_labels"] or kind in WORDS["numbered_things"] else word
    if word not in LABELS:
        # A plural labels a list, as in "Tables 3 and 4"; "Visits 12" is a count.
        more = _NEXT_LABEL.match(scan.text, number.end) if word in _PLURAL_LABELS else None
        if not more or scan.is_measured(more.end()):
            return False
        word = word[:-1]
        if int(more[2]) < int(number.value) and not (word in WORDS["references"] and more[1] == "-"):
            return False
    counts = is_plural((number.noun or "").lower())
    if word in WORDS["keys"]:
        return number.step == 1 and not counts
    if (number.value > _LARGEST_NAME and word != "iso") or word in WORDS["need_full_stop"]:
        return False
    if word not in WORDS["rankings"] and _follows_name(scan, number, word, word_start, counts=counts):
        return False
    before = scan.before(word_start)[0]
    is_capital = scan.text[word_start].isupper()
    if word in WORDS["references"]:
        if word in WORDS["verbs"] and (counts or number.form == "words") and not (is_capital and before):
            return False  # "Note 12 stores closed"
        return is_capital or before not in WORDS["recurring"]
    if number.step != 1:
        return word in WORDS["releases"] and not counts and number.value <= _LARGEST_VERSION
    if word in WORDS["labels"]:
        return is_capital or number.value <= _SMALL or word in WORDS["rankings"]
    if word in WORDS["time_points"]:
        if before in WORDS["recurring"]:
            return before in ("the", "a") and bool(number.noun) and not counts  # "the day 28 visit"
        return number.value < 1000 and (is_capital or before in GRAMMAR["prepositions"] or not counts)
    return _is_weak_label(scan, number, word, word_start, counts=counts)


def _is_weak_label(scan: Scan, number: Quantity, word: str, word_start: int, *, counts: bool) -> bool:
    """Whether a word such as "group" or "store", which may as well be a figure's subject, labels a number."""
    before = scan.before(word_start)[0]
    is_governed = before in _GOVERNING and not (
        word in WORDS["activities"] and before in ("after", "before", "during", "on")
    )
    if number.value > _SMALL:
        has_share = scan.text.startswith(" (", number.end) and not is_governed  # "Control Group 19 (16%)"
        if has_share or word in WORDS["measures"] or _is_listed_with_figures(scan, number, word, word_start):
            return False
    if scan.text[word_start].isupper():
        return True
    return not counts and (is_governed or (not before and _is_verb(scan.after(number.end)[0])))


def _is_listed_with_figures(scan: Scan, number: Quantity, word: str, word_start: int) -> bool:
    """Whether a word and its number are an entry of "Branch 320, Online 450"."""
    entry = _NEXT_ENTRY.match(scan.low, number.end)
    if entry:
        return entry[1] not in LABELS and entry[1] not in FUNCTION_WORDS and entry[1] != "aged"
    last = scan.last_ending(word_start, len(", "))
    return bool(last and not last.unit and scan.text[last.end] == "," and not scan.after(number.end)[0])


def _follows_name(scan: Scan, number: Quantity, word: str, word_start: int, *, counts: bool) -> bool:
    """Whether a label only ends a name, as in "Starter Tier 820 accounts", so that a count follows."""
    if scan.text[number.start] == "0" or number.step != 1 or scan.text[number.start - 1] != " ":
        return False
    modifier, start = scan.before(word_start)
    is_large = number.value > _LARGEST_RANK
    if not modifier:  # "Warehouse 450 orders"
        return counts and is_large and word not in WORDS["references"] and word not in WORDS["time_points"]
    if modifier in FUNCTION_WORDS or not modifier.isalpha() or not scan.text[start].isupper():
        return False
    is_counted = (number.noun or "").lower() in _COUNTED
    if word in WORDS["time_points"]:  # "Study Day 21 values"
        return is_counted and is_large
    return counts and word not in WORDS["references"] and (is_large or (is_counted and word not in _RANKED))


def _is_verb(word: str) -> bool:
    return word in WORDS["after_subject"] or word.endswith("ed")


def read_label(scan: Scan, number: Quantity, word: str, word_start: int) -> int:
    """Record a label's number, and those that are listed with it."""
    is_plural_label = word not in LABELS and word in _PLURAL_LABELS
    word = word[:-1] if is_plural_label else word
    is_reference = word in WORDS["references"] or word in WORDS["abbreviated"]
    # "Table 14-2.01" and "Subject 01-101" are one name each, where "Grade 3-4" is two.
    has_parts = is_reference or (
        word not in _RANKED and (not is_plural_label or scan.text[number.start] == "0")
    )
    found = [_label(scan, word, number.start, number.end, number.value, has_parts=has_parts)]
    last = int(number.value)
    while (more := _NEXT_LABEL.match(scan.text, found[-1].end)) and not scan.is_measured(more.end()):
        stride = int(more[2]) - last
        if stride < 0 or not (is_plural_label or len(more[1]) == 1 or stride <= _STRIDE):
            break
        label = _label(scan, word, more.start(2), more.end(), Decimal(more[2]), has_parts=has_parts)
        following = _NEXT_LABEL.match(scan.text, label.end)
        is_compound = is_plural_label and not scan.text[label.start : label.end].isdecimal()
        if more[1] == ", " and (not following or following[1] == "/") and not is_compound:
            break  # "In Phase 2, 3 patients left", or "In Phase 2, 3/4 did"
        found.append(label)
        last = int(more[2])
    if not is_reference:
        scan.found.labels += found
    whole = _OF_ALL.match(scan.text, found[-1].end) if word in WORDS["in_sequence"] else None
    end = whole.end() if whole and int(whole[1]) >= last else found[-1].end
    return scan.add_non_claim(word_start, end, "reference" if is_reference else "label")


def _label(scan: Scan, word: str, start: int, end: int, value: Decimal, *, has_parts: bool) -> Label:
    stop = end_of_parts(scan, end) if has_parts else end
    ending = _LABEL_ENDING.match(scan.text, stop)
    assert ending
    return Label(start, ending.end(), word, value if stop == end else None)


def end_of_parts(scan: Scan, end: int) -> int:
    """Where a name ends whose digits may go on after a hyphen."""
    parts = _PARTS.match(scan.text, end)
    return parts.end() if parts and not scan.is_measured(parts.end()) else end


def read_scale_name(scan: Scan, number: Quantity) -> int | None:
    """Record the bracketed part of an instrument's name: "the HAM-D (17)", "the SF (36) score"."""
    text, start = scan.text, number.start
    name = (
        _INSTRUMENT.search(text, max(0, start - _NAME_REACH), start)
        if text[number.end : number.end + 1] == ")"
        else None
    )
    if not name or number.step != 1:
        return None
    is_named = (
        " " not in name[0]
        or scan.before(name.start())[0] == "the"
        or scan.layout.sentence_at(start).kind == "heading"
    )
    if scan.after(number.end + 1)[0] in WORDS["instruments"] or (name["variant"] and is_named):
        return scan.add_non_claim(name.start(), number.end + 1, "name")
    return None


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
    if before == "to" and scan.before(before_start)[0] in WORDS["upgrades"]:
        before = "using"
    if before in WORDS["before_version"] and number.value <= _LARGEST_VERSION and not number.noun:
        return True  # "using Stata 17"
    if _BRAND.fullmatch(scan.text, word_start, number.start - 1) and number.value <= _LARGEST_VERSION:
        return not counts or not before or before in FUNCTION_WORDS  # but "sent PayPal 25 invoices"
    if counts or number.step != 1 or is_plural(word):
        return False
    if scan.layout.sentence_at(number.start).kind == "heading":
        return False
    if not before or before in FUNCTION_WORDS or not scan.text[before_start].isupper():
        return before in _NAME_OPENERS
    opener = scan.before(before_start)[0]
    has_verb = opener not in GRAMMAR["prepositions"] and _is_verb(scan.after(number.end)[0])
    return opener in _NAME_OPENERS or (has_verb and number.value <= _SMALL)  # "Toy Story 4 made"


def read_identifier(scan: Scan, start: int, end: int) -> int:
    """Record a name whose letters lead up to some digits: CP-101, v3.2."""
    rest = _REST_OF_NAME.match(scan.text, end)
    assert rest
    return scan.add_non_claim(start, rest.end(), "identifier")
