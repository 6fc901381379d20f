"""What a run of digits is: a claim, a time, a named non-claim or a malformed number."""

import re

from numguard_spacy.quantities import dates, non_claims
from numguard_spacy.quantities.affixes import read_brackets, read_prefix, read_suffix
from numguard_spacy.quantities.claims import add_claim
from numguard_spacy.quantities.digits import read_numeral
from numguard_spacy.quantities.non_claims import LABELS, WORDS
from numguard_spacy.quantities.quantity import ONE, ZERO, Quantity, Stretch
from numguard_spacy.quantities.scan import FUNCTION_WORDS, Scan
from numguard_spacy.quantities.unit_table import CURRENCY_SIGNS
from numguard_spacy.quantities.years import read_year

_PAIR_OF_DECIMALS = re.compile(r"\d+\.\d+(?=,\d+\.\d+[)\]])")
_PAIR_OF_YEARS = re.compile(r"(?:19|20)\d\d(?=,(?:19|20)\d\d\b)")
_DOTTED = re.compile(r"\d+(?:\.\d+){2,}")
_DOT_GROUPED = re.compile(r"\d{1,3}(?:\.\d{3})+")
_JOINING_WORDS = FUNCTION_WORDS | {"sub", "near", "x", "negative", "high", "low", "best", "record"}
_DATE_MARKS = frozenset("-/.–qQhHwWmM")


def read_digits(scan: Scan, start: int, end: int) -> int:
    """Record whatever a run of digits belongs to, and return where that ends."""
    text = scan.text
    if text[start].isdigit() and not text[start].isdecimal():
        return _read_mark(scan, start, end)
    if text[start - 1 : start] in (".", "·") and _is_leading_point(scan, start - 1):
        start -= 1
    word, word_start = scan.before(start)
    is_whole = text[start:end].isdecimal()
    if word and text[start - 1] != " " and (done := _read_attached(scan, start, end, word, word_start)):
        return done
    if is_whole and end - start <= 4 and (done := _read_date(scan, start, end, word, word_start)):
        return done
    number = read_numeral(scan, start, end, spaced=word not in LABELS)
    if isinstance(number, Stretch):
        return _read_faulty(scan, number, word, word_start)
    is_plain = number.end == end
    read_prefix(scan, number, word)
    read_suffix(scan, number)
    if (
        number.start == start
        and is_whole
        and end - start == 4
        and is_plain
        and number.scale == 1
        and number.form == "digits"
    ):
        if done := read_year(scan, number, word, word_start):
            return done
    if number.unit or number.scale > 1:
        done = non_claims.read_measured(scan, number, word, word_start)
    elif (number.signed and text[start - 1] != "+") or number.form != "digits":
        done = None
    else:
        done = non_claims.read_bare(scan, number, start, word, word_start)
    if done:
        return done
    if (
        text[number.start - 1 : number.start] == "("
        and text.startswith(")", number.end)
        and not number.signed
    ):
        read_brackets(scan, number)
    return add_claim(scan, number)


def _is_leading_point(scan: Scan, at: int) -> bool:
    """Whether a full stop opens ".5", rather than closing what came before."""
    before = scan.text[at - 1 : at]
    return scan.text[at] == "." and not (before.isalnum() or (before and before in ".)]%"))


def _read_mark(scan: Scan, start: int, end: int) -> int:
    """Raised, lowered or circled digits: a footnote mark, an index or a bullet, if they stand as one."""
    before = scan.text[start - 1 : start]
    is_attached = before.strip() and before not in CURRENCY_SIGNS
    if (is_attached or non_claims.line_opening(scan, start)) and not scan.text.startswith("%", end):
        return scan.add_non_claim(start, end, "footnote or index")
    return scan.add_malformed(start, end, "raised or circled digits")


def _read_attached(scan: Scan, start: int, end: int, word: str, word_start: int) -> int | None:
    """Digits joined to the letters before them are a period's code or a name, unless they are measured."""
    text = scan.text
    is_hyphenated = text[start - 1] == "-"
    if word in dates.CODES and (done := dates.read_code(scan, word_start)):
        return done
    if scan.last_ending(start, 1) or (not word[-1].isalpha() and not (is_hyphenated and word[0].isalpha())):
        return None
    if is_hyphenated:
        is_year = (
            end - start == 4
            and text[start:end].startswith(("19", "20"))
            and not text[word_start:start].isupper()
        )
        if is_year or (word in _JOINING_WORDS and not text[word_start:start].isupper()):
            return None
    elif (word in scan.units.prefixes and not text[word_start].islower()) or word in ("usd", "eur", "gbp") or (word[-1] == "x" and word[:-1].isdecimal() and word != "0x"):
        return None
    is_index = end - start == 1 and text[start - 1].isupper()  # "CO2 tonnes"
    if word == "ci" or (not is_index and ("," in text[start:end] or _is_measured(scan, start, end))):
        return None
    return non_claims.read_name(scan, word_start, end)


def _is_measured(scan: Scan, start: int, end: int) -> bool:
    """Whether a unit or scale follows that cannot be the last letter of a name, as in "A320s"."""
    probe = Quantity(start, end, ZERO, ONE)
    read_suffix(scan, probe)
    ending = scan.text[end : probe.end + probe.tail]
    is_letter = len(ending) == 1 and ending.isalpha() and "." not in scan.text[start:end]
    return (
        bool(probe.unit or probe.scale > 1)
        and not is_letter
        and not scan.text[probe.end + probe.tail : probe.end + probe.tail + 1].isdecimal()
    )


def _read_date(scan: Scan, start: int, end: int, word: str, word_start: int) -> int | None:
    text = scan.text
    if text[start - 1 : start] in CURRENCY_SIGNS and start:
        return None
    if (text[end : end + 1] in _DATE_MARKS or end - start == 4) and (done := dates.read_numeric(scan, start)):
        return done
    if end - start > 2:
        return None
    if word == "fy" and (done := dates.read_code(scan, word_start)):
        return done
    if (
        word in ("week", "quarter")
        and not scan.is_measured(end)
        and scan.before(word_start)[0] not in WORDS["recurring"]
    ):
        grain = "week" if word == "week" else "quarter"
        if done := dates.read_numbered(scan, word_start, end, grain, int(text[start:end])):
            return done
    if word in LABELS and word not in WORDS["time_points"] | WORDS["weak_labels"]:
        return None
    return dates.read_day_first(scan, start)


def _read_faulty(scan: Scan, fault: Stretch, word: str, word_start: int) -> int:
    """Digits with odd separators may yet be a date, a section's number, a citation or two numbers."""
    text, (start, end, name) = scan.text, fault
    if name != "misplaced separator":
        return scan.add_malformed(*fault)
    if done := dates.read_numeric(scan, start):
        return done
    pair = _PAIR_OF_YEARS.match(text, start) or _PAIR_OF_DECIMALS.match(text, start)
    if pair:
        return read_digits(scan, start, pair.end())
    before = text[max(0, start - 2) : start].rstrip(" ")[-1:]
    if (before and before in CURRENCY_SIGNS) or scan.is_measured(end):
        return scan.add_malformed(*fault)
    if before in ("[", "(") and (done := non_claims.read_bracketed(scan, start)):
        return done
    if before == ".":
        word = scan.before(text.rindex(".", 0, start))[0]
    is_labelled = word.removesuffix("s") in WORDS["references"] | WORDS["labels"] or before == "§"
    if _DOTTED.fullmatch(text, start, end) and not _DOT_GROUPED.fullmatch(text, start, end):
        is_named = word in ("see", "in", "under") or (
            word and text[word_start].isupper() and scan.before(word_start)[0]
        )
        is_item = non_claims.line_opening(scan, start) and text[end : end + 3].lstrip(". ")[:1].isalpha()
        is_labelled = bool(is_labelled or is_named or is_item or text.count(".", start, end) == 3)
    return scan.add_non_claim(start, end, "reference") if is_labelled else scan.add_malformed(*fault)
