"""What a run of digits is: a claim, a time, a named non-claim or a malformed number."""

import re
from decimal import Decimal

from numguard_spacy.quantities import date_forms, labels, markers, non_claims
from numguard_spacy.quantities.claims import add_claim
from numguard_spacy.quantities.clock import read_clock
from numguard_spacy.quantities.digits import MARKS, read_numeral, value_and_step
from numguard_spacy.quantities.labels import KNOWN_NAMES, LABELS, SURE_LABELS, WORDS
from numguard_spacy.quantities.period import Grain, When
from numguard_spacy.quantities.prefixes import LOWER_CASE_CODES, is_rand, read_brackets, read_prefix
from numguard_spacy.quantities.quantity import ONE, ZERO, Quantity, Stretch
from numguard_spacy.quantities.scan import FUNCTION_WORDS, Scan
from numguard_spacy.quantities.sections import read_section
from numguard_spacy.quantities.suffixes import read_suffix
from numguard_spacy.quantities.unit_table import CURRENCY_SIGNS
from numguard_spacy.quantities.years import YEAR, add_year, read_year

_PAIR_OF_DECIMALS = re.compile(r"\d+\.\d+(?=,\d+\.\d+[)\]])")
_PAIR_OF_YEARS = re.compile(r"(?:19|20)\d\d(?=,(?:19|20)\d\d\b)")
_DOTTED = re.compile(r"\d++(?:\.\d++){2,}+")
_DOT_GROUPED = re.compile(r"\d{1,3}(?:\.\d{3})++")
_JOINING_WORDS = FUNCTION_WORDS | {"sub", "near", "x", "negative", "high", "low", "best", "record"}
_CURRENCY_SIGNS = frozenset(CURRENCY_SIGNS)
_DATE_MARKS = frozenset("-/.–qQhH")
_NUMBERED: dict[str, Grain] = {"week": "week", "quarter": "quarter", "period": "month", "month": "month"}
_MARK = re.compile(f"[{MARKS}]")
_YEAR = re.compile(YEAR)
_PLANNED_YEAR = re.compile(r"20[1-4]\d[BF]\b")  # a budget or forecast, and no billions or degrees
_TITLE = re.compile(r"\.?[ \t]{1,8}(?:[A-ZÀ-Þ]|\d+(?:st|nd|rd|th) [A-Z])")
_LONGEST_FACTOR = 5  # characters
_LONGEST_CODE = 4  # letters: "cp-101" is a name, but "revenue-500" is a figure that lost its space


def read_digits(scan: Scan, start: int, end: int) -> int:
    """Record whatever a run of digits belongs to, and return where that ends."""
    text = scan.text
    mark, is_whole = text[start - 1 : start], text[start:end].isdecimal()
    if (
        is_whole
        and text.startswith(". ", end)
        and text.endswith(("\n", "# "), 0, start)
        and (done := markers.read_item(scan, start, end))
    ):
        return done
    if _TITLE.match(text, end) and mark not in _CURRENCY_SIGNS:
        done = read_section(scan, start, end)
        if done or (is_whole and (done := non_claims.read_address(scan, start, end))):
            return done
    if not is_whole and _MARK.match(text, start):
        return markers.read_mark(scan, start, end)
    if mark == "." and text[start].isdecimal() and _is_leading_point(text, start - 1):
        start, is_whole, mark = start - 1, False, text[start - 2 : start - 1]
    if end - start == 3 and text[start:end] == "000" and not text[start - 2 : start - 1].isdecimal():
        return scan.add_non_claim(start, end, "thousands in a heading")
    if mark in _CURRENCY_SIGNS:
        word, word_start = "", start
    else:
        word, word_start = scan.before(start)
        if (mark == "×" or word == mark == "x") and (done := _read_factor(scan, start, end)):
            return done
        if done := _read_name_or_date(scan, start, end, word, word_start):
            return done
    number = read_numeral(scan, start, end, spaced=word not in LABELS)
    if isinstance(number, Stretch):
        return _read_faulty(scan, number, word, word_start)
    may_be_year = is_whole and end - start == 4 and number.end == end
    read_prefix(scan, number, word)
    read_suffix(scan, number)
    if may_be_year and number.start == start and (done := read_year(scan, number, word, word_start)):
        return done
    if number.unit or number.scale > 1:
        done = non_claims.read_measured(scan, number, word, word_start)
    else:
        done = (
            non_claims.read_bare(scan, number, start, word, word_start) if number.form == "digits" else None
        )
    if done:
        return done
    if text[number.start - 1 : number.start] == "(" and text.startswith(")", number.end):
        read_brackets(scan, number)
    return add_claim(scan, number)


def _read_factor(scan: Scan, start: int, end: int) -> int | None:
    """Record the multiple "x10", but not the second side of "3 x10" or the name "x86"."""
    parsed = value_and_step(scan.text[start:end]) if end - start <= _LONGEST_FACTOR else None
    if (
        not parsed
        or scan.last_ending(start - 1, 1)
        or scan.text[end : end + 1].isalnum()
        or scan.text.startswith(("^", "/"), end)
    ):
        return None
    if scan.low[start - 1 : end] in KNOWN_NAMES:
        return None
    return add_claim(scan, Quantity(start - 1, end, *parsed, form="multiple"))


def _is_leading_point(text: str, at: int) -> bool:
    """Whether a full stop opens ".5", rather than closing what came before."""
    before = text[at - 1 : at]
    return not before.isalnum() and before not in (".", ")", "]", "%")


def _read_name_or_date(scan: Scan, start: int, end: int, word: str, word_start: int) -> int | None:
    """Record digits that are best not read as a number at all."""
    text = scan.text
    mark = text[start - 1 : start]
    if word and mark != " " and (done := _read_attached(scan, start, end, word, word_start)):
        return done
    if end - start == 1 and "Α" <= mark <= "ω":
        return scan.add_non_claim(start - 1, end, "identifier")  # "χ2"
    if end - start <= len("12.30") and (done := read_clock(scan, start, end)):
        return done
    if end - start > 4 or not text[start:end].isdecimal():
        return None
    if (text[end : end + 1] in _DATE_MARKS or end - start == 4) and (
        done := date_forms.read_numeric(scan, start)
    ):
        return done
    if _PLANNED_YEAR.match(text, start) and word not in scan.units.prefixes:
        return add_year(scan, When(start, end, "year", int(text[start:end])))
    if text.startswith("M", end) and (done := date_forms.read_interim(scan, start)):
        return done
    if end - start > 2 or word in SURE_LABELS:
        return None
    if word == "fy":
        return date_forms.read_code(scan, word_start)
    if (
        word in _NUMBERED
        and not scan.is_measured(end)
        and scan.before(word_start)[0] not in WORDS["recurring"]
    ):
        done = date_forms.read_numbered(scan, word_start, end, _NUMBERED[word], int(text[start:end]))
        return done or date_forms.read_day_first(scan, start)
    return date_forms.read_day_first(scan, start)


def _read_attached(scan: Scan, start: int, end: int, word: str, word_start: int) -> int | None:
    """Digits joined to the letters before them are a period's code or a name, unless they are a figure."""
    text = scan.text
    letters, digits = text[word_start:start], text[start:end]
    if word in date_forms.CODES and (done := date_forms.read_code(scan, word_start)):
        return done
    if (
        word in date_forms.MONTHS
        and _YEAR.match(text, start)
        and not scan.is_measured(end)
        and letters[-1] != "-"
    ):
        return date_forms.read_month(scan, word_start, word)  # "MAR2020"
    if is_rand(text, start):
        return None
    if last := scan.last_ending(start, 1):
        is_footnote = last.end == start and last.scale > 1 and len(digits) <= 2 and not scan.is_measured(end)
        return scan.add_non_claim(start, end, "footnote or index") if is_footnote else None  # "$5 million1"
    if not word[0].isalpha() or word == "ci" or "," in digits:
        return None
    if letters[-1] == "-":
        is_year = len(digits) == 4 and digits.startswith(("19", "20"))
        if not letters.isupper() and (is_year or word in _JOINING_WORDS):
            return None
    elif word in LOWER_CASE_CODES or (word in scan.units.prefixes and letters[0].isupper()):
        return None
    is_ordinary = len(word) > _LONGEST_CODE or (len(word) > 2 and word in FUNCTION_WORDS)
    is_long = len(digits) > (2 if letters[-1] == "-" else 1)
    if is_ordinary and is_long and word.isalpha() and letters[1:].islower() and word not in LABELS:
        return None
    is_index = len(digits) == 1 and letters[-1].isupper()  # "CO2 tonnes"
    return (
        labels.read_identifier(scan, word_start, end)
        if is_index or not _is_figure(scan, start, end)
        else None
    )


def _is_figure(scan: Scan, start: int, end: int) -> bool:
    """Whether a unit or scale follows that cannot be the rest of a name, as in "A320s" or "H1N1"."""
    probe = Quantity(start, end, ZERO, ONE)
    read_suffix(scan, probe)
    stop = probe.end + probe.tail
    is_letter = stop == end + 1 and scan.text[end].isalpha() and "." not in scan.text[start:end]
    return (
        bool(probe.unit or probe.scale > 1) and not is_letter and not scan.text[stop : stop + 1].isdecimal()
    )


def _read_faulty(scan: Scan, fault: Stretch, word: str, word_start: int) -> int:
    """Digits with odd separators may yet be a date, a section's number, a citation or two numbers."""
    text, (start, end, name) = scan.text, fault
    if name != "misplaced separator":
        return scan.add_malformed(*fault)
    if done := date_forms.read_numeric(scan, start):
        return done
    pair = _PAIR_OF_YEARS.match(text, start) or _PAIR_OF_DECIMALS.match(text, start)
    if pair:
        return read_digits(scan, start, pair.end())
    before = text[max(0, start - 2) : start].rstrip(" ")[-1:]
    if before in _CURRENCY_SIGNS or scan.is_measured(end):
        return scan.add_malformed(*fault)
    if before in ("[", "(") and (done := markers.read_bracketed(scan, start)):
        return done
    if before == ".":
        word = scan.before(text.rindex(".", 0, start))[0]
    is_labelled = before == "§" or (word.removesuffix("s") in SURE_LABELS and text[start] != "0")
    if is_labelled or _is_dotted_name(scan, start, end, word, word_start):
        if word in LABELS or word[:-1] in LABELS:
            head = Quantity(start, end, Decimal(re.split(r"\D", text[start:end])[0] or 0), ONE)
            return labels.read_label(scan, head, word, start if before == "." else word_start)
        return scan.add_non_claim(start, end, "reference")
    return scan.add_malformed(*fault)


def _is_dotted_name(scan: Scan, start: int, end: int, word: str, word_start: int) -> bool:
    """Whether "1.2.3" stands as a section, version or network address would."""
    text = scan.text
    if not _DOTTED.fullmatch(text, start, end) or _DOT_GROUPED.fullmatch(text, start, end):
        return False
    if word in ("see", "in", "under") or text.count(".", start, end) == 3:
        return True
    if word:
        return text[word_start].isupper() and bool(scan.before(word_start)[0])
    return bool(markers.line_opening(scan, start)) and text[end : end + 3].lstrip(". ")[:1].isalpha()
