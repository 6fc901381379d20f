"""Whether the figures under a "%" heading are percentages, or fractions with 0.541 for 54.1%."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import permutations
from typing import Literal

from numguard_spacy.evidence.figures import shown_figures
from numguard_spacy.tables import Table
from numguard_spacy.tables.cells import NUMBER, YEAR

Form = Literal["percent", "fraction", "either"]
_Line = Sequence[tuple[int, int]]  # the cells of a row or a column

_LARGEST = 5  # a growth of 500%
_LOOKED_AT = 24  # cells of a line, and lines that it may be worked out from
_SAMPLE = 200  # rows
_LEAST_AGREEING = 2  # quotients: one may be chance


def column_form(table: Table, column: int) -> Form:
    rows, others = table.body_rows[:_SAMPLE], [at for at in table.value_columns if at < column]
    lines = ([(row, at) for row in rows[:_LOOKED_AT]] for at in others[-_LOOKED_AT:])
    return _form(table, [(row, column) for row in rows], lines)


def row_form(table: Table, row: int) -> Form:
    above = (each for each in range(max(table.body_rows[0], row - _LOOKED_AT), row))
    lines = ([(each, at) for at in table.value_columns[:_LOOKED_AT]] for each in above)
    return _form(table, [(row, at) for at in table.value_columns], lines)


def _form(table: Table, own: _Line, others: Iterable[_Line]) -> Form:
    """Fractions are proved by the table's own arithmetic, and suspected from their size and digits."""
    line = _values(table, own, bare=True)
    values = list(filter(None, line))
    if not values or max(map(abs, values)) > _LARGEST:
        return "percent"
    pairs = list(permutations(filter(any, (_values(table, each) for each in others)), 2))
    if any(_are_quotients(line, *pair, 100) for pair in pairs):
        return "percent"
    if _are_shares(values) or any(_are_quotients(line, *pair, 1) for pair in pairs):
        return "fraction"
    is_fine = any(value != round(value, 2) for value in values)
    return "either" if is_fine and max(map(abs, values)) <= 1 else "percent"


def _values(table: Table, line: _Line, bare: bool = False) -> list[Decimal | None]:
    firsts = (shown_figures(table, *cell)[:1] if table.kind(*cell) in NUMBER + YEAR else () for cell in line)
    return [each[0].value if each and not (bare and each[0].measure.unit) else None for each in firsts]


def _rounding(value: Decimal) -> Decimal:
    return max(Decimal("0.5").scaleb(min(-2, int(value.as_tuple().exponent))), Decimal("1e-9"))


def _are_shares(values: list[Decimal]) -> bool:
    parts = [value for value in values if value != 1]  # without their total
    return (
        len(parts) > 2 and min(parts) > 0 and 2 * abs(sum(parts, Decimal(-1))) <= sum(map(_rounding, parts))
    )


def _are_quotients(
    line: list[Decimal | None], tops: list[Decimal | None], bottoms: list[Decimal | None], whole: int
) -> bool:
    """Whether each figure is one line over another, or the change between them, with either sign."""
    cells = [
        (own, top, bottom)
        for own, top, bottom in zip(line, tops, bottoms, strict=False)
        if own and top and bottom
    ]
    return len(cells) >= _LEAST_AGREEING and any(
        all(abs(abs(own) - whole * abs(top / bottom - base)) <= _rounding(own) for own, top, bottom in cells)
        for base in (0, 1)
    )
