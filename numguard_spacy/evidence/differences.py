"""Which columns a bare "Variance" compares, and which are of one measure, by their figures."""

from decimal import Decimal
from itertools import permutations

from numguard_spacy.evidence.figures import first_value
from numguard_spacy.tables import Table

_REACH = 6  # columns to the left
_ROWS = 8
_NEAR = Decimal("0.3")
_SLACK = Decimal("0.03")  # of a difference, whose terms may be rounded


def compared_columns(table: Table, column: int) -> tuple[int, int] | None:
    """The nearest two columns whose difference, or change in percent, most of a column's figures are."""
    rows = [row for row in table.body_rows[: 2 * _ROWS] if first_value(table, row, column)][:_ROWS]
    left = [at for at in table.value_columns if at < column][-_REACH:]
    lines = {at: [first_value(table, row, at) for row in rows] for at in (*left, column)}
    for first, second in sorted(permutations(left, 2), key=min, reverse=True):
        if 2 * sum(map(_is_difference, lines[column], lines[first], lines[second])) > len(rows):
            return first, second
    return None


def are_near(table: Table, column: int, other: int) -> bool:
    """Whether most figures of two columns are of a size, as those of one measure are."""
    pairs = [
        (first_value(table, row, column), first_value(table, row, other))
        for row in table.body_rows[: 2 * _ROWS]
    ]
    near = [abs(first - second) <= _NEAR * abs(second) for first, second in pairs if first and second]
    return 2 * sum(near) > len(near) > 1


def _is_difference(own: Decimal | None, first: Decimal | None, second: Decimal | None) -> bool:
    if not (own and first and second):
        return False
    gaps = first - second, 100 * (first - second) / second
    return any(abs(abs(gap) - abs(own)) <= _SLACK * abs(own) for gap in gaps)
