"""What a key leaves open, and the arithmetic of its row settles."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import permutations
from math import prod

from numguard_spacy.evidence.data.fields import Fields
from numguard_spacy.evidence.data.keys import Key

_MOST_FIGURES = 12  # of one row, that are tried in pairs
_MOST_CHANCE = Decimal("0.05")


def check_rows(rows: Sequence[Fields]) -> None:
    """A `fg_pct` of 0.488 beside 42 of 86 is a fraction, and a `rate` that gives an `amount` is a price."""
    for written, key, value in rows[0].entries if rows else ():
        is_small = key.unit == "%" and type(value) is Decimal and 0 < value < 1
        if not (is_small or key.text == "rate") or len(rows[0].entries) > _MOST_FIGURES:
            continue
        tables = [
            {name: Decimal(n) for name, _, n in row.entries if type(n) in (int, Decimal)} for row in rows
        ]
        if not all(written in own for own in tables):
            continue
        others = [name for name in tables[0] if name != written]
        if found := _settled(key, written, tables, list(permutations(others, 2))):
            for row in rows:
                row.entries = [(name, found if name == written else k, v) for name, k, v in row.entries]


def _settled(
    key: Key, written: str, rows: list[dict[str, Decimal]], pairs: list[tuple[str, str]]
) -> Key | None:
    steps = [Decimal(1).scaleb(int(row[written].as_tuple().exponent)) for row in rows]
    is_quotient = any(
        all(
            row.get(whole) and abs(row.get(part, 0) / row[whole] - row[written]) <= step / 2
            for row, step in zip(rows, steps, strict=True)
        )
        for part, whole in pairs
    )
    if not is_quotient:
        return None
    if key.unit:
        return replace(key, scale=Decimal(100)) if len(pairs) * prod(steps) / 2 <= _MOST_CHANCE else None
    return replace(key, is_rate=False, is_money=True) if all(row[written] > 1 for row in rows) else None
