"""A figure's sentence, filled in from one result row."""

import re
from collections.abc import Mapping
from datetime import date
from decimal import ROUND_HALF_UP, Context, Decimal
from string import Formatter

from numguard_spacy.errors import InputError, brief
from numguard_spacy.quantities.quantity import ONE, Unit

_WIDE = Context(prec=700, rounding=ROUND_HALF_UP)  # room for every digit of any fact
_SIGNIFICANT = 3  # digits that a reader takes in: 41.7, 4.17, 0.0417
_CENTS = 2
_SIGN_AFTER_CURRENCY = re.compile(r"([$€£¥₹])-(?=\d)")


class SentenceTemplate:
    """A text with `{column}` and `{value:.2f}` placeholders. Unlike `str.format`, it reaches no attribute."""

    def __init__(self, template: str) -> None:
        try:
            self._parts = list(Formatter().parse(template))
        except ValueError as error:
            raise InputError(
                f"its sentence has a stray brace ({error}). Write {{{{ for a plain one."
            ) from None

    def fill(self, fields: Mapping[str, object], unit: Unit | None) -> str:
        """`fields` has lower-case keys."""
        pieces = []
        for literal, name, style, _ in self._parts:
            pieces.append(literal)
            if name is None:
                continue
            if (item := fields.get(name.strip().lower())) is None:
                known = ", ".join(f"{{{key}}}" for key, item in fields.items() if item is not None)
                raise InputError(f"its sentence has {{{name}}}, which the query does not give. Use {known}.")
            pieces.append(_styled(item, style) if style else _plain(item, unit))
        return _SIGN_AFTER_CURRENCY.sub(r"-\1", "".join(pieces))


def _plain(item: object, unit: Unit | None) -> str:
    if isinstance(item, Decimal):
        return f"{rounded(item, unit):,f}"
    return f"{item.day} {item:%B %Y}" if isinstance(item, date) else str(item)


def _styled(item: object, style: str) -> str:
    try:
        return format(
            int(item) if isinstance(item, Decimal) and style[-1] == "d" and not item % 1 else item, style
        )
    except ValueError:
        raise InputError(
            f"its sentence cannot write {brief(item)} as {style!r}. Try {{value:,.1f}}."
        ) from None


def rounded(value: Decimal, unit: Unit | None) -> Decimal:
    """A value as a report states it: 41.7 for 41.666…, 12.25 as it is, and money to the cent."""
    value = _WIDE.normalize(value)
    decimals = -int(value.as_tuple().exponent)
    if decimals <= 0:
        return _WIDE.quantize(_WIDE.plus(value), ONE)
    if unit and unit.kind == "money" and unit.factor == 1 and value.adjusted() >= -1:
        decimals = _CENTS
    elif decimals > _CENTS:
        decimals = min(decimals, max(1, _SIGNIFICANT - 1 - value.adjusted()))
    return _WIDE.quantize(value, ONE.scaleb(-decimals))
