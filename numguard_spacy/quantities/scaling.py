"""Which of the units and scales around a table's cell hold for it. The nearest statement wins."""

import re
from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache
from typing import Literal, NamedTuple

from numguard_spacy.quantities.headings import NO_MEASURE, Measure, unit_named
from numguard_spacy.quantities.quantity import ONE
from numguard_spacy.tables.cells import LISTS, LONGEST, words_of

# What a name measures, where that keeps it from a scale that is stated elsewhere.
# Things, such as "Stores", are counted only if their figure is whole.
COUNTED = ("count", "things")
Basis = Literal["", "rate", "price", "count", "things", "shares"]

_LARGEST_RATE = 100  # a "gross margin" above this is an amount
_LARGEST_SCALED_SHARES = 1_000_000  # more shares than this are written in full
_ASIDE = re.compile(r"[(\[][^()\[\]]*[)\]]")
_PER = re.compile(
    r"(?i)(?<!\bas )\bper\b(?! (?:cent|annum|the|above|below|notes?|books|financial|\w+ statements?)\b)"
    r"|/ ?(?:share|shr?|unit|head|fte|employee|customer|user|order|hour|hr|sq ?ft|sf)\b|\bpsf\b"
)
# What is per share here is not the heading's own figure: "Dividends ($0.04 per share)", "except per share".
_OTHER_BASIS = re.compile(
    r"(?i)[$£€¥] ?\.?\d[\d.,]*(?<!000)(?: \w+){0,3} per\b(?: \w+){1,2}|\bexcept\b[^()]*"
    r"|\b(?:for|used (?:in|for|to \w+))(?: \w+){0,3} (?:basic|diluted)\b.*|\bquoted (?:market )?prices\b"
)
_NUMBER_OF = re.compile(r"(?i)(?:(?:#|no\.?) ?of|days|d[spi]o)\b")
_AMOUNT = re.compile(  # "Over 60 days" is no count of days, and "Long-term" no term
    r"(?i)(?:(?<=\d)|\b(?:two|three|four|five|six|nine|ten|twelve|later|prior|future))"
    r"[ -](?:day|hour|week|month|year)s\b|\b(?:long|short|medium|near)[- ]term\b"
)
_COUNTS = "|".join(sorted(LISTS["counts"] - {"n"}))
_COUNTED_IN = re.compile(rf"(?i)\((?:(?:in|average|avg\.?) )?(?:units|{_COUNTS})\)$")  # "Staff (FTE)"
_SHARES = re.compile(r"(?i)\bshares\b|\bshare count\b")


class Said(NamedTuple):
    """What one heading says of its figures."""

    measure: Measure = NO_MEASURE
    basis: Basis = ""
    is_named: bool = False  # it names a measure, and is more than a unit or a period


class Look(NamedTuple):
    """What a figure itself shows."""

    measure: Measure = NO_MEASURE
    is_small: bool = False
    is_huge: bool = False
    is_whole: bool = True

    @classmethod
    def of(cls, value: Decimal, measure: Measure = NO_MEASURE) -> "Look":
        size = abs(value)
        return cls(measure, size <= _LARGEST_RATE, size >= _LARGEST_SCALED_SHARES, "." not in str(value))


@lru_cache(maxsize=8192)
def basis_of(name: str) -> Basis:
    """What a name measures, by its head word: "Tax rate" is a rate, and "Rate swaps" are not."""
    name = _OTHER_BASIS.sub(" ", name[:LONGEST])
    plain = _AMOUNT.sub(" ", _ASIDE.sub(" ", name))
    words = words_of(re.split(r"[,:]| [-–—] ", plain)[0])
    end = next((at for at, word in enumerate(words) if at and word in LISTS["prepositions"]), len(words))
    end -= end > 1 and words[end - 1] in LISTS["counted_verbs"] and words[end - 2] in LISTS["counted"]
    head = words[end - 1] if words else ""
    per = _PER.search(name)
    shares = _SHARES.search(name[: per.start()] if per and "(in shares" not in name else name)
    if shares and (
        per or "(in shares" in name.lower() or head in ("shares", "number", "outstanding", "count")
    ):
        return "shares"
    if "dilutive" in words and not per:  # "Dilutive stock options"
        return "shares"
    if per or head in LISTS["prices"] or "eps" in words:
        return "price"
    if head in LISTS["rates"] or words[-2:] == ("market", "share") or words == ("share",):
        return "rate"
    is_counted = head in LISTS["counted"] and LISTS["counted_modifiers"].issuperset(words[: end - 1])
    is_count = (
        head in LISTS["counts"]
        or _NUMBER_OF.match(name)
        or _COUNTED_IN.search(name)
        or (head in LISTS["durations"] and "ended" not in words)
    )
    return "count" if is_count else "things" if is_counted else ""


def settle(look: Look, rows: Sequence[Said], columns: Sequence[Said], shared: Measure) -> Measure:
    """A figure's unit and scale. `rows` and `columns` go outwards from it, and `shared` is the title's."""
    own = look.measure
    if own.unit and _kind(own) != "money":
        return own
    steps = [*rows[:1], *columns, *rows[1:], Said(shared)]
    basis = _basis(look, rows, columns)
    if own == NO_MEASURE:
        column = next((said.measure for said in columns if said.measure != NO_MEASURE), NO_MEASURE)
        if _kind(column) in ("percent", "points") and (look.is_small or basis != "count"):
            return Measure(column.unit)
        for said in rows if basis in ("shares", "count") else ():
            if said.basis and said.measure.scale > 1:  # "Shares (000s)", across columns of "$m"
                return said.measure
    unit, scale = own.unit, own.scale
    for at, said in enumerate(steps):
        measure, kind = said.measure, _kind(said.measure)
        is_near = bool(rows) and not at
        parents = columns[at - len(rows[:1]) :] if not is_near else ()
        is_own = any(
            each.basis for each in (said, *parents)
        )  # a unit that was stated for this very rate or price
        is_own = is_own or (is_near and bool(measure.unit) and kind != "money")
        if measure == NO_MEASURE:
            continue
        if kind in ("percent", "points"):
            if not unit and scale == 1 and (is_near or (look.is_small and basis not in ("count", "price"))):
                return Measure(measure.unit)
            continue
        if unit and measure.unit and kind != "money":
            continue
        if basis and not is_own:
            is_money = kind == "money" or _kind(shared) == "money"
            if basis == "shares" and shared.share_scale:
                return Measure(unit, shared.share_scale if scale == 1 else scale)
            if basis == "rate" or (basis == "count" and is_money) or (basis == "shares" and look.is_huge):
                break
            if basis == "price":
                return Measure(unit or (measure.unit if kind == "money" else None), scale)
            if basis == "shares" or (basis == "count" and measure.scale == 1):
                measure = Measure(None, measure.scale)
        unit, scale = unit or measure.unit, measure.scale if scale == 1 else scale
        is_final = kind != "money" or (said.is_named and _kind(shared) == "money")
        if measure.unit and is_final:
            break
    return Measure(unit, scale or ONE)


def _kind(measure: Measure) -> str:
    return unit_named(measure.unit).kind if measure.unit else ""


def _basis(look: Look, rows: Sequence[Said], columns: Sequence[Said]) -> Basis:
    """The nearest heading's basis that the figure itself does not belie."""
    for said in (*rows[:1], *columns, *rows[1:]):
        is_far = any(said is each for each in rows[1:])  # a section may not reach as far as this row
        if said.basis == "price" and not (is_far and look.is_whole and not look.is_small):
            return "price"
        if is_far and rows[0].measure.unit:
            continue
        if said.basis == "things" and (look.is_whole or said.measure.scale > 1) and not look.measure.unit:
            return "count"
        is_rate = said.basis == "rate" and look.is_small and not is_far
        if not look.measure.unit and (is_rate or said.basis in ("count", "shares")):
            return said.basis
    return ""


def names_indicators(text: str) -> bool:
    """Whether a title or a section is like "Operating statistics", under which few figures are money."""
    words = words_of(_ASIDE.sub(" ", text))
    return not LISTS["indicators"].isdisjoint(words[-1:]) and not any(
        word.startswith("financ") for word in words
    )
