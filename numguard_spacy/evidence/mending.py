"""The settings under `include`, which overrule what the tables of a file seem to say."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any, NamedTuple

from numguard_spacy.errors import InputError, brief, did_you_mean
from numguard_spacy.facts.fact import canonical_period, exact_number
from numguard_spacy.quantities.headings import measure_of
from numguard_spacy.quantities.quantity import ONE


class Mending(NamedTuple):
    """How to read one included file."""

    file: str = ""
    sheets: tuple[str, ...] = ()  # the only ones to read
    ignore: tuple[str, ...] = ()  # headings of columns
    names: tuple[str, ...] = ()  # headings of columns whose numbers name the rows
    scale: Decimal | None = None
    unit: str | None = None
    period: str | None = None
    measure: str | None = None
    decimal_mark: str | None = None
    day_first: bool | None = None


def mendings(include: object) -> list[Mending]:
    """The entries of `include`: file names, or mappings with a `file`."""
    entries = include if isinstance(include, list) else [include]
    return [_mending({"file": entry} if isinstance(entry, str) else entry) for entry in entries]


def _mending(entry: Any) -> Mending:
    if not isinstance(entry, Mapping) or not isinstance(entry.get("file"), str):
        raise InputError(f"include must list files, each a name or like {{file: a.csv}}, not {brief(entry)}")
    found: dict[str, Any] = {}
    for key, item in entry.items():
        if key not in Mending._fields:
            advice = did_you_mean(key, Mending._fields, f"Use {', '.join(Mending._fields)}.")
            raise InputError(f"include: unknown key {brief(key)}. {advice}")
        found[key] = _setting(key, item)
    return Mending(**found)


def _setting(key: str, item: Any) -> object:
    if key in ("sheets", "ignore", "names"):
        return tuple(map(str, item if isinstance(item, list) else [item]))
    if key == "period":
        return canonical_period(item)
    if key == "scale":
        return _scale(item)
    expected = {"day_first": (True, False), "decimal_mark": (".", ",")}.get(key)
    if item not in expected if expected else not isinstance(item, str):
        allowed = " or ".join(map(repr, expected)).lower() if expected else "text"
        raise InputError(f"include: {key} must be {allowed}, not {brief(item)}")
    return item


def _scale(item: object) -> Decimal:
    if item in ("none", "units"):
        return ONE
    measure = measure_of(item) if isinstance(item, str) else None
    if measure and measure.scale > 1 and not measure.unit:
        return measure.scale
    if isinstance(item, str) or (number := exact_number("include: scale", item)) <= 0:
        raise InputError(f"include: scale must be like thousands, millions or 1, not {brief(item)}")
    return number
