"""What a cell looks like. A row's kinds, one letter for each cell, are all that its structure rests on."""

import re
from collections.abc import Sequence
from datetime import date
from functools import lru_cache
from itertools import chain
from sys import intern
from typing import Any

from numguard_spacy import lexicon
from numguard_spacy.document import Cell
from numguard_spacy.tables.time_forms import (
    CLOCK_AFTER,
    ISO_DATE,
    MONTH,
    NAMED_YEAR,
    NUMERIC_DATE,
    PART,
    WHOLE,
    YYYY,
    respelled,
)

EMPTY = " "
MISSING = "-"  # "n/a", "..", or a ruled line
AFFIX = "$"  # a sign or a bracket in a cell of its own
MARK = "m"  # a letter or two: a name, or the flag of a value
NUMBER = "n"
YEAR = "y"
TIME = "t"  # a date or a period
AMOUNT = "a"  # a figure that may as well be a name: "18-34", "10 mg"
WORDS = "w"

FIGURES = NUMBER + YEAR + TIME + AMOUNT
NAMES = WORDS + MARK + YEAR + TIME + AMOUNT
BATCH = 2048  # rows: a long table is gone through a column at a time, which is much the quicker way
LONGEST = 300  # characters: a longer text is prose

LISTS = {
    name: frozenset(lexicon.entries(words))
    for name, words in lexicon.load("tables").items()
    if isinstance(words, str)
}
# Letters that can only be a currency, as in "Rs 500" or "Tk1,200.50".
LETTER_CURRENCY = (
    r"(?:Rs|Rp|RM|[Kk]r)\.?(?= ?\(?\d)|[A-Z][A-Za-z]{0,2}(?=\d{1,3},\d{3})|[A-Z][a-z]{1,2}(?=\d+\.\d\d$)"
)
_CURRENCY = (
    r"(?:[A-Z]{0,2}[$¢-¥₠-₿฿]|(?:USD|EUR|GBP|CHF|JPY|CAD|AUD|CNY|RMB|INR|SEK|NOK|DKK|ZAR)\b"
    rf"|\b(?:{LETTER_CURRENCY}))"
)
_FLAG = r"(?: ?(?:[(\[]\w{1,4}[)\]]|[*†‡¹²³⁴-⁹]+|[a-fpr]))*"
_YEAR = re.compile(rf"[XY]?{YYYY}(?:\.0|[AEFBP]| \((?:[^\d()]{{1,12}}|\D{{0,4}}000s?)\))?{_FLAG}")
_TIME = re.compile(
    rf"(?:{WHOLE}|(?:{PART})(?:[ ,/'’-]*(?:{NAMED_YEAR}|\d\d))?,?|(?:{NAMED_YEAR})(?: q\d)?"
    rf"|(?:0?\d|1[0-2])/20[0-4]\d|{YYYY}[-/]\d|f\d\d|(?={YYYY}){ISO_DATE}"
    rf"|(?=\d+/|.*\D{YYYY}){NUMERIC_DATE}){CLOCK_AFTER}{_FLAG}",
    re.IGNORECASE,
)
_PART = re.compile(rf"(?:{PART}),?", re.IGNORECASE)
_OPENS_FIGURE = re.compile(rf"(?:[-−–+±~▲▼↑↓<>≤≥=(\[\s]|{_CURRENCY}|[pP] ?(?=[<=>]))*[.,]?\d")
_NOT_WORDS = re.compile(
    rf"{_CURRENCY}|(?<=\d)[eE][-+]?\d+|(?<=\d%) ?CI(?=[ :,=]+[-−]?\d)"
    r"|\b(?:to|N[EARC]|bps|pp|ppts?|pts)\b|^[pP]\b"
    r"|(?<=[\d)%\]]) ?(?:[a-fijkmnopqruvwxzA-Z](?:,[a-z])*|bn|mn|MM)\b|[(\[][a-z][)\]]"
)
_SIGNS = re.compile(_CURRENCY)
EFFECT = re.compile(r"(a?[A-Z]{2,3})[ ,:=]+(?=[-−]?\d*\.\d+ ?[(\[][^()]+[)\]]$)")  # "HR 0.7 (0.5-0.9)"
LIMIT = re.compile(r"(?i)(?:max|min)(?:imum|\.)? (?=\D?\d[\d.,]*[x%]?$)")  # "max 3.0x", beside the actual
OUT_OF = re.compile(r"(?<=\d) of (?=[\d,]+ ?\(\d)")  # "7 of 142 (4.9)"
# Most cells are like "$1,204.5" or "19 (79.2%)", which need no closer look.
_SHORT = r"(?:0|[1-9]\d{0,2})"
PLAIN = re.compile(
    rf"([-$]?{_SHORT}(?:,\d{{3}}){{0,5}}(?:\.\d{{1,6}})?%?)(?: ?\( *({_SHORT}(?:\.\d{{1,6}})?%?)\))?",
    re.ASCII,
)
_NUMERAL = rf"(?!{YYYY}(?:\.0)?$)\d++(?:\.\d++)?+"
_NUMERALS = re.compile(rf"{_NUMERAL}(?:\n{_NUMERAL})*+", re.MULTILINE)  # one to a line, and none a year
_REMARKED = re.compile(r"(\d[\d,.]*)\s*\(([\d.]+ ?%) (?:(of )|(?!CI)(?=[^\W\d]))[^()]*\)(?:\s*\([^()]*\))*")
_BRACKETED_SIGN = re.compile(r"^\(([-+−])\) ?(?=\d)")
_POWER = re.compile(r"10(?:\^[369]|[³⁶⁹])")  # a scale
_ENUMERATED = re.compile(r"\d\d?\. [<>≤≥]?\d+ ?(?:[-–+]|to )")  # "1. 15-24"
_MARK_BEFORE = re.compile(r"^[*†‡]{1,3} ?(?=[-−+]?\d)")
_CODE = re.compile(r"[^\W\d]\d|_")
_NAMING = re.compile(r"[<>≤≥]=? ?\d+|\S+\+|[\d.,]+ ?(?:[-–]|to) ?<?[\d.,]+%?|\d+(?::\d\d)+")
_THOUSANDS = re.compile(r"(?<![\d,.])(?<!\d )(?<!\d['’])000(?![\d.,])")
_LETTERS = re.compile(r"[^\W\d_⁰-₟¹²³ᵃᵇᶜᵈᵉᶠᵍ]+")
_MARK = re.compile(r"[a-zA-Z]|[A-Z]{2}")
_AFFIX = re.compile(rf"[-−(]?{_CURRENCY}[-−(]?|\(|\) ?%?|% ?\)?|\)? ?(?:bps|pp|ppts?)")
_NOTHING = re.compile(rf"{_CURRENCY}?[-–—―−_=.…*†‡:·•#\s]+%?")
_NOTE = re.compile(r"(?i)[(\[](?:see )?notes? [\d, ]+[)\]]")
_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z])")
_PLAIN_FORMS = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | dict.fromkeys([0x200B, 0xFEFF])
_MOST_UNIT_WORDS = 3
_REMEMBERED = 200_000  # texts


def text_of(cell: Cell | str) -> str:
    """A cell's text without padding, and with full-width characters in their plain form."""
    text = cell if isinstance(cell, str) else cell.text or ("" if cell.value is None else str(cell.value))
    return (text if text.isascii() else text.translate(_PLAIN_FORMS)).strip().strip("\0")


def kinds_of(row: Sequence[Cell | str]) -> str:
    """The kind of each cell, up to the last that is filled."""
    return "".join([_KINDS[cell] if isinstance(cell, str) else _stored_kind(cell) for cell in row]).rstrip()


def kinds_of_all(rows: Sequence[Sequence[Cell | str]]) -> list[str]:
    """The kinds of each row. Like rows share one string."""
    found: list[str] = []
    for start in range(0, len(rows), BATCH):
        batch = rows[start : start + BATCH]
        if len(set(map(len, batch))) == 1 and set(map(type, chain.from_iterable(batch))) == {str}:
            columns = map(_column_kinds, zip(*batch, strict=True))
            found += map(intern, map(str.rstrip, map("".join, zip(*columns, strict=True))))
        else:
            found += map(intern, map(kinds_of, batch))
    return found


def _column_kinds(texts: Sequence[Any]) -> str:
    lines = "\n".join(texts)
    if _NUMERALS.fullmatch(lines) and lines.count("\n") < len(texts):
        return NUMBER * len(texts)
    return "".join(map(_KINDS.__getitem__, texts))


class _Kinds(dict[str, str]):
    """The kinds of recent texts. Plain numerals seldom come again, and are told at a glance."""

    def __missing__(self, text: str) -> str:
        size = len(text)  # "2026" and "2026.0" may be years
        if (size > 4 and text.isdecimal()) or (size > 6 and text.replace(".", "", 1).isdecimal()):
            return NUMBER
        if len(self) > _REMEMBERED:
            self.clear()
        kind = self[text] = _kind(text)
        return kind


_KINDS = _Kinds()


def _stored_kind(cell: Cell) -> str:
    if cell.value is None:
        return _KINDS[cell.text]
    if isinstance(cell.value, date):
        return TIME
    if not _YEAR.fullmatch(digits := str(cell.value)):
        return NUMBER
    is_bare = cell.text == digits or not any(sign in (cell.number_format or "") for sign in ",.%$")
    return YEAR if is_bare else NUMBER


def _kind(text: str) -> str:
    if text.replace(".", "", 1).isdecimal() and not (text[:4].isdecimal() and _YEAR.fullmatch(text)):
        return NUMBER
    if PLAIN.fullmatch(text):
        return NUMBER
    if not (text := " ".join(text_of(text).split())):
        return EMPTY
    if len(text) > LONGEST:
        return WORDS
    if _MARK.fullmatch(text) and text.lower() not in ("na", "ne", "nr", "nm", "nd", "nc", "ns"):
        return MARK
    if _NOTHING.fullmatch(text) or _NOTE.fullmatch(text) or text.lower() in LISTS["missing"]:
        return MISSING
    if _AFFIX.fullmatch(text):
        return AFFIX
    if _POWER.fullmatch(text) or _ENUMERATED.match(text):
        return WORDS
    if _YEAR.fullmatch(text):
        return YEAR
    if _TIME.fullmatch(text.rstrip(" .")) or respelled(text) != text:
        return TIME
    if opening := EFFECT.match(text) or LIMIT.match(text):
        text = text[opening.end() :]
    text = plain_figures(text)
    if not _OPENS_FIGURE.match(text) or _THOUSANDS.search(text):
        return WORDS
    rest = _NOT_WORDS.sub(" ", OUT_OF.sub("/", text))
    words = _LETTERS.findall(rest)
    if _CODE.search(rest) or len(words) > _MOST_UNIT_WORDS or re.search(r"(?i)\bend(?:ed|ing)\b", rest):
        return WORDS
    return AMOUNT if words or _NAMING.fullmatch(_SIGNS.sub("", text)) else NUMBER


def plain_figures(text: str) -> str:
    """A cell's figures alone: "403 (96%)" for "403 (96% of cases) (63% of all)", and "-5" for "(-)5"."""
    text = _BRACKETED_SIGN.sub(r"\1", _MARK_BEFORE.sub("", text))
    remarked = _REMARKED.fullmatch(text)
    return text if not remarked else f"{remarked[1]} ({remarked[2]})" if remarked[3] else remarked[1]


@lru_cache(maxsize=16384)
def words_of(text: str) -> tuple[str, ...]:
    """The words of a heading, in lower case: `orderDate` and `ORDER_DATE` have two."""
    return tuple(_LETTERS.findall(_CAMEL.sub(" ", text[:LONGEST]).lower()))


@lru_cache(maxsize=4096)
def folded(text: str) -> str:
    return " ".join(text.replace("_", " ").lower().split())


@lru_cache(maxsize=4096)
def is_notation(text: str) -> bool:
    """Whether a heading says only how figures are written: "n (%)", "(in thousands)"."""
    words = words_of(text)
    return LISTS["notation"].issuperset(words) if words else "%" in text or not text[-1:].isdigit()


def names_time(text: str) -> bool:
    """Whether a heading has a word of the calendar."""
    low = folded(text[:LONGEST])
    has_word = not LISTS["times"].isdisjoint([*words_of(text), low[:5]])
    return has_word or re.search(rf"\b{MONTH}", low) is not None


def lacks_year(text: str) -> bool:
    """Whether a text is a part of any year, such as "Qtr1" or "June 30,"."""
    return _PART.fullmatch(text) is not None


def is_flag(text: str) -> bool:
    """Whether a cell among figures holds only the letters of a significance test, which stand in order."""
    letters = re.sub(r"[ ,/*]", "", text)
    is_ordered = letters.isalpha() and list(letters) == sorted(set(letters))
    return is_ordered and (len(letters) < 3 or letters.isupper())


@lru_cache(maxsize=4096)
def opens_total(text: str) -> bool:
    return words_of(text)[:1] in (("total",), ("totals",), ("subtotal",)) or folded(text) in LISTS["totals"]
