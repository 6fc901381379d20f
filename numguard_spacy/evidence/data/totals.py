"""Which rows of a list sum up others. A name alone cannot tell: a fund may be called "Total Market"."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import accumulate

from numguard_spacy.evidence.data.fields import Fields
from numguard_spacy.evidence.data.values import Amount
from numguard_spacy.facts.names import is_total

_ROUNDING = Decimal("0.005")  # of a total
_MOST_TOTALS = 100  # in one list, each of which costs a pass over its rows


def mark_totals(rows: Sequence[Fields]) -> None:
    """A row that is named like a total is one if it sums the rows beside it, or if it has only rates."""
    named = [at for at, row in enumerate(rows) if any(map(is_total, row.names.values()))][:_MOST_TOTALS]
    amounts = list(map(_amounts, rows)) if named else []
    for at in named:
        sides = amounts[:at][::-1], amounts[at + 1 :], amounts[:at] + amounts[at + 1 :]
        rows[at].is_total |= not amounts[at] or any(
            _sums(value, [each.get(key, Decimal()) for each in side])
            for key, value in amounts[at].items()
            for side in sides
        )


def _amounts(row: Fields) -> dict[str, Decimal]:
    """Its figures that could be added up."""
    found = (
        (written, value.value if type(value) is Amount else value, key) for written, key, value in row.entries
    )
    return {
        written: Decimal(value)
        for written, value, key in found
        if type(value) in (int, Decimal) and not (key.is_rate or key.unit == "%" or "statistic" in key.roles)
    }


def _sums(total: Decimal, parts: list[Decimal]) -> bool:
    """Whether it is the sum of the first two or more."""
    return bool(total) and any(
        abs(each - total) <= abs(total) * _ROUNDING for each in [*accumulate(parts)][1:]
    )
