"""The units and scales that a table's headings give to its cells."""

import re
from bisect import bisect_left
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from numguard_spacy.quantities.quantity import ONE, Quantity, Unit
from numguard_spacy.quantities.scan import Scan
from numguard_spacy.quantities.suffixes import apply_scale
from numguard_spacy.quantities.unit_table import CURRENCY_SIGNS, TOKEN, UnitTable
from numguard_spacy.quantities.vocabulary import SCALE_WORDS, SCALES
from numguard_spacy.text.layout import Sentence

_LONGEST_HEADING = 300  # characters
_YEAR = r"\b(?:19|20)\d\d\b"
_FIGURE = re.compile(
    rf"{_YEAR}|(?:[{CURRENCY_SIGNS}] ?)?(?<![\d'])(?!000s?\b)\d[\d,.]*+(?: ?%|[ -]?[a-zA-Z]+\b)?"
)
_COUNT = r"\b(?:n(?:/n)?|no\.?|number(?: of \w+)?|count|patients|participants)"
_PAIRED = re.compile(
    rf"(?i){_COUNT},? ?[(\[]%(?: of [^)\]]{{1,40}})?[)\]]|(?P<first>%,? ?[(\[]{_COUNT}[)\]])"
)
_VISIT = re.compile(r"(?i)\b(?:day|week|month|quarter|year|hour)s? \d+")  # says when, and is no unit
_OWN_SHARE = re.compile(r" ?\([\d.]+ ?%\)")
_SEGMENT = re.compile(r"(?P<opening>[(\[,;:]?)(?P<text>[^()\[\],;:]+)")
_TOKEN = re.compile(TOKEN)
_FILLER = re.compile(r"(?i)\s*(?:(?:all |amounts |figures |values |are |expressed |stated )*in )?")
# A row or column of these is not in the money that the rest of its table is in.
_NOT_MONEY = re.compile(
    r"(?i)\b(?:per|eps|margin|ratio|rate|share|growth|price|average|number|count|headcount|employees|staff|"
    r"customers|orders|units|stores|users|n|rank|days|multiple)\b(?! (?:profit|capital|based|revenue|cost))"
)


class _Heading(NamedTuple):
    """What a heading says of the figures under it."""

    unit: Unit | None = None
    scale: Decimal = ONE
    bracketed: bool | None = (
        None  # for "n (%)": the unit is only that of the figure in brackets, or outside them
    )
    is_exempt: bool = False


_SILENT = _Heading()


def apply_headings(scan: Scan) -> None:
    """Give each bare figure in a table the unit and scale of its row, column, corner or caption."""
    starts = [quantity.start for quantity in scan.quantities]
    for table in scan.layout.tables:
        columns = [_read(scan, cell) for cell in table.rows[0]]
        caption = _read(scan, table.caption, is_caption=True) if table.caption else _SILENT
        for row in table.rows[1:]:
            if row and columns:
                _apply_to_row(scan, starts, row, columns, caption)


def _apply_to_row(
    scan: Scan, starts: list[int], row: list[Sentence], columns: list[_Heading], caption: _Heading
) -> None:
    is_labelled = not scan.text[row[0].start : row[0].end].replace(".", "").replace(",", "").isdecimal()
    label = _read(scan, row[0]) if is_labelled else _SILENT
    shared = columns[0] if is_labelled and _speaks(columns[0]) else caption
    for cell, column in zip(row, columns, strict=False):
        heading = _choose(label, column, shared) if cell.column else column
        if _speaks(heading) and (cell.column or not is_labelled):
            for quantity in scan.quantities[bisect_left(starts, cell.start) : bisect_left(starts, cell.end)]:
                _apply(scan, quantity, cell, heading)


def _speaks(heading: _Heading) -> bool:
    return heading.unit is not None or heading.scale > 1


def _choose(row: _Heading, column: _Heading, shared: _Heading) -> _Heading:
    if column.unit and column.unit.kind in ("percent", "points") and column.bracketed is None:
        return column
    if _speaks(row):
        return row
    heading = column if _speaks(column) else shared
    is_exempt = row.is_exempt or (column.is_exempt and heading is shared)
    return (
        _SILENT
        if is_exempt and (heading.scale > 1 or (heading.unit and heading.unit.kind == "money"))
        else heading
    )


def _apply(scan: Scan, quantity: Quantity, cell: Sentence, heading: _Heading) -> None:
    if quantity.form != "digits" or quantity.is_p_value or quantity.noun or quantity.tail:
        return
    before = scan.text[max(cell.start, quantity.start - _LONGEST_HEADING) : quantity.start]
    if before.rstrip().endswith("="):
        return
    if heading.bracketed is not None and heading.bracketed != ("(" in before or "[" in before):
        return
    if (
        heading.unit
        and heading.unit.kind == "percent"
        and _OWN_SHARE.match(scan.text, quantity.end, cell.end)
    ):
        return  # the 9 of "9 (4.2%)" is a count, whatever the heading
    if quantity.unit is None:
        quantity.unit = heading.unit
    elif quantity.unit.kind != "money" or quantity.unit.factor != 1:
        return
    if quantity.scale == 1:
        apply_scale(quantity, heading.scale)


def _read(scan: Scan, cell: Sentence, *, is_caption: bool = False) -> _Heading:
    return _describe(
        scan.units, scan.text[max(cell.start, cell.end - _LONGEST_HEADING) : cell.end], is_caption
    )


@lru_cache(maxsize=2048)
def _describe(units: UnitTable, text: str, is_caption: bool) -> _Heading:
    if paired := _PAIRED.search(text):
        return _Heading(units.percent, ONE, not paired["first"])
    unit, scale = None, ONE
    for segment in _SEGMENT.finditer(_FIGURE.sub(" ", _VISIT.sub(" ", text))):
        part = segment["text"].partition("except")[0].strip().rstrip(".")
        start = _start_of_unit(units, part, is_aside=bool(segment["opening"]), is_caption=is_caption)
        if start is not None:
            part_unit, part_scale = units.described(part[start:], len(part) - start)
            unit, scale = unit or part_unit, max(scale, part_scale)
    if unit and unit.name == "pounds" and scale > 1:
        unit = units.named("GBP")
    return _Heading(unit, scale, is_exempt=_NOT_MONEY.search(text) is not None)


def _start_of_unit(units: UnitTable, part: str, *, is_aside: bool, is_caption: bool) -> int | None:
    """Where a part of a heading starts to name a unit or a scale."""
    filler = _FILLER.match(part)
    assert filler
    rest = part[filler.end() :]
    if is_aside or filler.end():
        found = units.at(rest, 0)
        is_whole = found and (found[1] == len(rest) or found[0].kind in ("money", "percent"))
        if is_whole or rest.lower() in SCALES or rest.strip("'s") == "000":
            return filler.end()
    for token in _TOKEN.finditer(part):
        word = token[0]
        is_money = (
            word in CURRENCY_SIGNS
            or (word.isupper() and word.lower() in units.prefixes)
            or units.scaled_currency(word)
        )
        is_scale = word.lower() in SCALE_WORDS and not part.endswith("per ", 0, token.start())
        if is_scale and is_caption and not is_aside:
            is_scale = part.lower().endswith("in ", 0, token.start())
        if is_money or is_scale or (word == "%" and not is_caption):
            prefixed = re.search(r"\b[A-Z]{1,3}$", part[: token.start()]) if word == "$" else None
            return (
                prefixed.start()
                if prefixed and f"{prefixed[0].lower()}$" in units.prefixes
                else token.start()
            )
    return None
