"""The figures in a cell, and the notation that a file writes them in."""

import re
from collections.abc import Iterable
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple

from numguard_spacy.errors import InputError, brief
from numguard_spacy.facts.tables.words import NO_MEASURE, WORDS, Measure, day_of, measure_of, unit_named
from numguard_spacy.quantities.unit_table import CURRENCY_SIGNS

Cell = Any  # text without its outer spaces, a Decimal, a Figure, a date, None, or a record's list or mapping

_SIGN = r"[-+−–]"
_GAP = r"[ \u00a0\u202f\u2009'’]"
_DIGITS = rf"(?:\d{{1,3}}(?:{_GAP}\d{{3}}(?!\d)){{1,9}}(?:[.,]\d+)?|[.,]?\d[\d.,]*+)"
_CURRENCY = rf"[A-Z]{{0,2}}[{CURRENCY_SIGNS}]|[A-Z]{{3}}"
_FIGURE = re.compile(
    rf"(?P<sign>{_SIGN})?\s?(?P<open>\()?(?P<currency>{_CURRENCY})?\s?(?P<inner>{_SIGN}|\()?"
    rf"(?P<digits>{_DIGITS})(?P<exponent>[eE][-+]?\d{{1,4}})?(?P<early>\))?"
    rf"\s?(?P<unit>(?:[^\W\d_]|[%‰°¢{CURRENCY_SIGNS}])[^\d()\[\]±*†‡]{{0,40}})?(?P<close>\)|-)?[*†‡]*"
)
_PLAIN = re.compile(r"-?\d+(\.(?:\d\d?|\d{4,}))?")  # most cells, which need no more than this
_AROUND = re.compile(r"([^()\[\]±]+?)\s?(?:[(\[]([^()\[\]]+)[)\]]|±\s?(.+))")
_BETWEEN = re.compile(r" to |; ?|, |(?<=[\d%]) ?[-–] ?")
_BOUND = re.compile(r"[<>≤≥]=?\s?[\d.,]+%?")
_POINT_STYLE = re.compile(r"(?:[1-9]\d{0,2}(?:,\d{2})*(?:,\d{3})+|\d*)(?:\.\d*)?")
_COMMA_STYLE = re.compile(r"(?:[1-9]\d{0,2}(?:\.\d{3})+|\d*)(?:,\d+)?")
_GAPS = re.compile(_GAP)
_NUMERIC_DATE = re.compile(r"(\d\d?)([./-])(\d\d?)\2(\d{4}|\d\d)(?: 0?0:00(?::00)?)?")
_PLAIN_FORMS = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | dict.fromkeys([0x200B, 0xFEFF])
_LONGEST = 400  # characters: a longer cell holds no figure


class Figure(NamedTuple):
    """A value as a cell shows it, before any heading's scale."""

    value: Decimal | date
    measure: Measure = NO_MEASURE
    role: str = ""  # in a cell of several: "out of", "second", "lower" or "upper"


def typed(text: str) -> str | None:
    """A cell's text without padding, and with full-width characters in their plain form."""
    return (text if text.isascii() else text.translate(_PLAIN_FORMS)).strip().strip("\0") or None


def is_missing(cell: Cell) -> bool:
    return cell is None or (
        type(cell) is str and cell.lower().lstrip(f"{CURRENCY_SIGNS} ") in WORDS["missing"]
    )


def is_bound(cell: Cell) -> bool:
    """Whether a cell says only "<0.001" or the like."""
    return type(cell) is str and _BOUND.fullmatch(cell) is not None


def is_number(cell: Cell) -> bool:
    if type(cell) is str:
        return bool(_parts(cell)) or is_bound(cell)
    return isinstance(cell, Decimal | Figure)


def is_date(cell: Cell) -> bool:
    return isinstance(cell, date) or (
        type(cell) is str and bool(_NUMERIC_DATE.fullmatch(cell) or day_of(cell))
    )


def text_of(cell: Cell) -> str:
    if isinstance(cell, Figure):
        return f"{cell.value}%" if cell.measure.unit == "%" else f"{cell.measure.unit}{cell.value}"
    if isinstance(cell, Decimal) and cell.is_finite() and cell.adjusted() < 20 and cell == int(cell):
        return str(int(cell))
    return "" if cell is None else str(cell)


def _parts(text: str) -> list[tuple[str, re.Match[str]]]:
    """The figures of "79.2%", "19 (79.2%)", "19/24", "5.4 ± 4.1" or "0.72 (0.58 to 0.89)", by role."""
    if len(text) > _LONGEST:
        return []
    if alone := _figure(text):
        return [("", alone)]
    around = _AROUND.fullmatch(text)
    pieces = list(zip(("", "out of"), (around[1] if around else text).split("/", 1), strict=False))
    if around:
        inner = _BETWEEN.split(around[2] or around[3], 1)
        pieces += zip(("lower", "upper") if len(inner) > 1 else ("second",), inner, strict=True)
    parts = [(role, match) for role, piece in pieces if (match := _figure(piece.strip()))]
    return parts if len(parts) == len(pieces) else []


def _figure(text: str) -> re.Match[str] | None:
    match = _FIGURE.fullmatch(text)
    if not match or text.count("(") != text.count(")"):
        return None
    if match["currency"] and unit_named(match["currency"]).kind != "money":
        return None
    word = (match["unit"] or "").strip()  # a known unit, or a thing counted: "12 stores"
    return match if not word or measure_of(word) or (word.islower() and f" {word}" in text) else None


def _marks(digits: str) -> set[str]:
    """The decimal marks with which some digits make sense."""
    digits = _GAPS.sub("", digits)
    return {mark for mark, style in ((".", _POINT_STYLE), (",", _COMMA_STYLE)) if style.fullmatch(digits)}


def _evidence(cells: Iterable[Cell]) -> dict[str, str]:
    """A cell that proves each decimal mark, and each order of day and month, that the cells use."""
    proofs: dict[str, str] = {}
    for cell in dict.fromkeys(cell for cell in cells if type(cell) is str):
        if plain := _PLAIN.fullmatch(cell):
            if plain[1]:
                proofs.setdefault(".", cell)
            continue
        if day := _NUMERIC_DATE.fullmatch(cell):
            if int(day[1]) > 12 or int(day[3]) > 12 or day[2] == ".":
                proofs.setdefault("month first" if int(day[3]) > 12 else "day first", cell)
            continue
        for _, match in _parts(cell):
            if len(marks := _marks(match["digits"])) == 1:
                proofs.setdefault(marks.pop(), cell)
    return proofs


class Notation:
    """Reads a column. "1,234" and "01/02/2026" are settled by that column, or else by the whole file."""

    def __init__(self, cells: Iterable[Cell], file: dict[str, str], usual_mark: str | None) -> None:
        self._own = _evidence(cells)
        self._file = file  # shared with the file's other columns, and complete before any is read
        self._usual_mark = usual_mark
        file.update(self._own)

    def figures(self, cell: Cell) -> list[Figure]:
        """The figures of a cell: none if it is empty or says that there is none."""
        if isinstance(cell, Figure):
            return [cell]
        if isinstance(cell, Decimal | date):
            return [Figure(cell)]
        if is_missing(cell):
            return []
        if type(cell) is str:
            if _PLAIN.fullmatch(cell) and "," not in self._own:
                return [Figure(Decimal(cell))]
            if parts := _parts(cell):
                return [self._read(match, role) for role, match in parts]
            if day := self.day(cell):
                return [Figure(day)]
        raise InputError(f"{brief(cell)} is not a number or a date. Correct it, or leave the cell empty.")

    def ends(self, cell: Cell) -> list[Figure]:
        """The two figures of "31, 78" or "(31 to 78)", or none. Only a heading can say that it is a range."""
        if type(cell) is not str or len(cell) > _LONGEST:
            return []
        pieces = _BETWEEN.split(cell.strip("()[]"), 1)
        matches = [match for piece in pieces if (match := _figure(piece.strip()))]
        return list(map(self._read, matches, ("lower", "upper"))) if len(matches) == 2 else []

    def day(self, text: str) -> date | None:
        if not (match := _NUMERIC_DATE.fullmatch(text)):
            return day_of(text)
        day, month, year = int(match[1]), int(match[3]), int(match[4])
        if day != month and max(day, month) <= 12:
            if not (order := self._settled("day first", "month first")):
                raise InputError(f"{text} may have the day or the month first. Write dates as 2026-09-30.")
            day, month = (day, month) if order == "day first" else (month, day)
        elif month > 12:
            day, month = month, day
        try:
            return date(year if len(match[4]) == 4 else year + (2000 if year < 69 else 1900), month, day)
        except ValueError:
            return None

    def _settled(self, one: str, other: str) -> str | None:
        for proofs in (self._own, self._file):
            if one in proofs or other in proofs:
                return None if one in proofs and other in proofs else one if one in proofs else other
        return None

    def _read(self, match: re.Match[str], role: str) -> Figure:
        digits = _GAPS.sub("", match["digits"])
        if not digits.isdigit():
            digits = digits.replace("," if self._mark(match) == "." else ".", "").replace(",", ".")
        signs = f"{match['sign'] or ''}{match['open'] or ''}{match['inner'] or ''}{match['close'] or ''}"
        value = Decimal(f"{'-' if signs.strip('+') else ''}{digits}{match['exponent'] or ''}")
        spelled = f"{match['currency'] or ''} {match['unit'] or ''}".strip()
        return Figure(value, (measure_of(spelled) or Measure(spelled)) if spelled else NO_MEASURE, role)

    def _mark(self, match: re.Match[str]) -> str:
        digits, marks = match["digits"], _marks(match["digits"])
        if not marks:
            raise InputError(f"{brief(match[0])} is not a well-formed number. Write it as 1234.5.")
        if len(marks) == 1:
            if "." in self._own and "," in self._own:
                raise InputError(
                    f"the column mixes a decimal point, in {brief(self._own['.'])}, with a decimal comma, "
                    f"in {brief(self._own[','])}. Use one."
                )
            return marks.pop()
        mark = self._settled(".", ",")
        is_english = match["currency"] in ("$", "£")
        if not self._file.keys() & {".", ","}:
            mark = "." if is_english else self._usual_mark
        if mark is None or (is_english and mark == "," and "," in digits):
            whole = digits.replace(",", "").replace(".", "")
            raise InputError(
                f"{brief(match[0])} may be {whole} or {digits.replace(',', '.')}, and the other cells do not "
                f"settle it. Write {whole} or {digits.replace(',', '.')}0."
            )
        return mark
