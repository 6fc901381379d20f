"""The units and scales that the headings of a draft's table give to its cells."""

import re
from bisect import bisect_left
from functools import lru_cache

from numguard_spacy.quantities.headings import (
    Measure,
    corner_measure,
    nearest_measure,
    split_measure,
    stated_measure,
)
from numguard_spacy.quantities.quantity import Quantity
from numguard_spacy.quantities.scaling import Look, Said, basis_of, settle
from numguard_spacy.quantities.scan import Scan
from numguard_spacy.quantities.statistics import Figure, parts_of, split_statistics
from numguard_spacy.quantities.suffixes import apply_scale
from numguard_spacy.quantities.unit_table import UnitTable
from numguard_spacy.tables.cells import LONGEST
from numguard_spacy.tables.names import cleaned, split_size
from numguard_spacy.text.layout import Sentence, Table

_OPENS_ASIDE = re.compile(r"[(\[]\s*$")


def apply_headings(scan: Scan) -> None:
    """Give each bare figure in a table the unit and scale of its row, column, corner or caption."""
    starts = [quantity.start for quantity in scan.quantities]
    for table in scan.layout.tables:
        shared = _shared(scan, table)
        for row in table.rows[table.header_rows :]:
            for cell in row:
                found = scan.quantities[bisect_left(starts, cell.start) : bisect_left(starts, cell.end)]
                if found := [each for each in found if _is_open(scan, each, cell)]:
                    _apply(scan, table, cell, found, shared)


def _text(scan: Scan, cell: Sentence) -> str:
    return scan.text[max(cell.start, cell.end - LONGEST) : cell.end]


def _shared(scan: Scan, table: Table) -> Measure:
    """What the corner or the caption states."""
    corners = [row[0] for row in table.rows[: table.header_rows] if row]
    stated = [corner_measure(_text(scan, cell), scan.units) for cell in corners]
    caption = [stated_measure(_text(scan, table.caption), scan.units)] if table.caption else []
    return nearest_measure([*stated, *caption])


def _is_open(scan: Scan, quantity: Quantity, cell: Sentence) -> bool:
    """Whether a number is a figure of its cell, and not one that explains itself."""
    before = scan.text[max(cell.start, quantity.start - LONGEST) : quantity.start].rstrip()
    return quantity.form == "digits" and not (quantity.is_p_value or quantity.noun or before.endswith("="))


def _apply(scan: Scan, table: Table, cell: Sentence, quantities: list[Quantity], shared: Measure) -> None:
    if all(each.tail or (each.unit and each.unit.kind != "money") for each in quantities):
        return
    across, down = table.headings(cell)
    if not cell.column and not scan.text[cell.start : cell.end].replace(".", "").replace(",", "").isdecimal():
        return  # a row's name
    down = down or [row[cell.column] for row in table.rows[: table.header_rows] if cell.column < len(row)]
    rows = [_read(_text(scan, each), False, scan.units) for each in reversed(across)]
    columns = [_read(_text(scan, each), True, scan.units) for each in reversed(down)]
    named = [statistics for _, statistics, _ in (*rows[:1], *columns, *rows[1:]) if statistics]
    size = next((size for _, _, size in columns if size), None)
    figures = [_figure(scan, quantities, at) for at in range(len(quantities))]
    for quantity, part in zip(quantities, parts_of(figures, named, size), strict=True):
        is_money = quantity.unit is not None and quantity.unit.kind == "money" and quantity.unit.factor == 1
        if quantity.tail or (quantity.unit and not is_money):
            continue
        if part.is_share and not any("%" in each for each in named):
            continue  # only arithmetic says so, and the draft's figures are not yet known to be right
        look = Look.of(quantity.value, part.figure.measure)
        measure = part.held(settle(look, [each[0] for each in rows], [each[0] for each in columns], shared))
        if quantity.unit is None and measure.unit:
            quantity.unit = scan.units.named(measure.unit)
        if quantity.scale == 1:
            apply_scale(quantity, measure.scale)


def _figure(scan: Scan, quantities: list[Quantity], at: int) -> Figure:
    quantity = quantities[at]
    measure = Measure(quantity.unit.name if quantity.unit else None, quantity.scale)
    is_end = {"range", "dash"} & {each.link for each in quantities[at : at + 2]}
    before = scan.text[quantities[at - 1].end : quantity.start] if at else ""
    role = "spread" if quantity.link == "plus-minus" else "after" if quantity.link == "out of" else ""
    return Figure(
        quantity.value, measure, role or ("second" if _OPENS_ASIDE.search(before) and not is_end else "")
    )


@lru_cache(maxsize=2048)
def _read(text: str, is_column: bool, units: UnitTable) -> tuple[Said, tuple[str, ...], int | None]:
    """A heading's measure, its statistics and its group's size."""
    name, size = split_size(cleaned(text))
    name, statistics = split_statistics(name, is_column)
    rest, measure = split_measure(name, is_column, units)
    return Said(measure, basis_of(name), bool(rest)), statistics or ("%",) * (measure.unit == "%"), size
