"""Which units convert into which."""

from decimal import Context, Decimal

from numguard_spacy.quantities.quantity import ONE, Unit

# Factors such as 5/9 are cut at 28 digits; rounding to fewer makes 212 °F exactly 100 °C again.
_CONVERTED = Context(prec=22)
_BARE_POINTS = ("point", "points", "pt", "pts")


def fits(written: Unit, stored: Unit) -> bool:
    """Whether a number in one unit can state a fact in the other."""
    if written.kind != stored.kind:
        if written.kind == "points":
            return stored.name.lower() in _BARE_POINTS
        if written.currencies & stored.currencies:  # "pounds" are weight or money
            return True
        return {written.kind, stored.kind} == {"degrees", "temperature"}
    if written.per and stored.per and written.per != stored.per:
        return False
    return written.kind != "money" or not written.currencies.isdisjoint(stored.currencies)


def convert(value: Decimal, source: Unit, target: Unit) -> Decimal:
    """A value in another unit that fits its own."""
    if source.kind != target.kind:
        if "degrees" in (source.kind, target.kind):
            return value
        if source.currencies & target.currencies:
            source, target = (u if u.kind == "money" else u._replace(factor=ONE) for u in (source, target))
    if source.offset != target.offset:
        converted = (value * source.factor + source.offset - target.offset) / target.factor
        return Decimal(f"{converted:.18f}".rstrip("0"))
    if source.factor == target.factor:
        return value
    return _CONVERTED.divide(value * source.factor, target.factor)
