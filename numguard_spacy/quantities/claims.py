"""The last steps that a number takes to become a claim, in digits or in words."""

import re

from numguard_spacy.quantities import durations, relative, selections
from numguard_spacy.quantities.hedges import read_hedge
from numguard_spacy.quantities.labels import WORDS
from numguard_spacy.quantities.quantity import Quantity
from numguard_spacy.quantities.scan import Scan
from numguard_spacy.quantities.vocabulary import step_of

_MOST_PARTS = 10  # a text that announces more steps than this is counting something else
_PARTS = WORDS["parts"] | WORDS["qualified_parts"]
_LONGEST_GAP = 30  # characters
_KINDS_OF_YEAR = ("fiscal", "financial", "calendar")
_IN = (" in ", "-in-", " in every ", " out of every ", " of every ")
_AND = ("", " ", " and ")
_OF_EACH = re.compile(r" (?:(?:out of|of|in) (?:every|each)|(?:in|on) the) (?:pound|dollar|euro)\b")
_NEXT_SMALLER, _SIXTY = {"hours": "minutes", "minutes": "seconds"}, 60
_ODDS = (3, 4, 5, 10, 20, 100, 1000)  # "three in ten" is a share; "three in seven days" is two counts


def add_claim(scan: Scan, quantity: Quantity) -> int:
    """Record a number with its hedge, unless it turns out to name a period or to be an idiom."""
    unit = quantity.unit
    is_duration = unit.kind == "time" and not unit.per if unit else _counts_periods(scan, quantity)
    name = unit.name if unit else quantity.noun or ""
    if unit and _join_time(scan, quantity):
        return quantity.end + quantity.tail
    if is_duration and (end := durations.read_duration(scan, quantity, name)):
        return end
    if (is_duration or name in relative.GRAINS) and (end := selections.read_time_span(scan, quantity, name)):
        return end
    read_hedge(scan, quantity)
    if end := _read_selection(scan, quantity):
        return end
    end = quantity.end + quantity.tail
    if unit:
        if unit.name == "cents" and _join_cents(scan, quantity):
            return end
        if unit.name in ("cents", "pence") and _OF_EACH.match(scan.low, end):
            quantity.unit = scan.units.percent
    elif quantity.step >= 1 and quantity.form != "multiple":
        if quantity.noun and quantity.value <= _MOST_PARTS and (idiom := _idiom(scan, quantity)):
            return scan.add_non_claim(quantity.start, end, idiom)
        if scan.low.endswith(_IN, 0, quantity.start) and _join_odds(scan, quantity):
            return end
    scan.quantities.append(quantity)
    return end


def _counts_periods(scan: Scan, count: Quantity) -> bool:
    """Whether a number with no unit is a length of time: "two quarters", "three fiscal years"."""
    return count.noun == "quarters" or (count.noun == "years" and scan.after(count.end)[0] in _KINDS_OF_YEAR)


def _read_selection(scan: Scan, quantity: Quantity) -> int | None:
    if quantity.bound == "exact":
        return selections.read_significance(scan, quantity)
    return None if quantity.bound in ("about", "nearly") else selections.read_threshold(scan, quantity)


def _idiom(scan: Scan, quantity: Quantity) -> str | None:
    if (
        quantity.value == 1
        and quantity.bound in ("at least", "over")
        and not scan.text.startswith("-", quantity.end)
    ):
        return "at least one"
    noun = (quantity.noun or "").lower()
    if noun not in _PARTS or quantity.bound != "exact" or quantity.signed:
        return None
    word = scan.after(quantity.end)[0]
    is_qualified = word in WORDS["part_adjectives"] or scan.before(quantity.start)[0] == "following"
    return "count of parts" if is_qualified or noun in WORDS["parts"] else None


def _join_odds(scan: Scan, whole: Quantity) -> bool:
    """Make one fraction of "one in five"."""
    part = scan.last_ending(whole.start, _LONGEST_GAP)
    if not part or part.unit or part.step != 1 or part.form not in ("digits", "words"):
        return False
    gap = scan.text[part.end : whole.start]
    if gap not in _IN and not (gap == f" {part.noun} in " and part.value == 1 and not whole.noun):
        return False  # "one adult in five" is a share; "one order in five days" is not
    if not 0 < part.value < whole.value or (part.value > 1 and whole.value not in _ODDS):
        return False
    part.value /= whole.value
    part.step, part.end, part.form, part.noun = (
        step_of(part.value),
        whole.end,
        "fraction",
        whole.noun or part.noun,
    )
    return True


def _join_time(scan: Scan, rest: Quantity) -> bool:
    """Make one length of "3 hours and 15 minutes", "1h 20m" or "2m 35s", in the smaller unit."""
    whole = scan.last_ending(rest.start, len(" and "))
    if not (whole and whole.unit and rest.unit) or whole.step != 1 or rest.signed or rest.value >= _SIXTY:
        return False
    larger, smaller = ("minutes" if each.name == "m" else each.name for each in (whole.unit, rest.unit))
    if _NEXT_SMALLER.get(larger) != smaller or scan.low[whole.end + whole.tail : rest.start] not in _AND:
        return False
    if scan.low.endswith("between ", 0, whole.start):
        return False
    whole.value = whole.value * _SIXTY + rest.value.copy_sign(whole.value)
    whole.step, whole.end, whole.tail, whole.unit = rest.step, rest.end, rest.tail, scan.units.named(smaller)
    return True


def _join_cents(scan: Scan, cents: Quantity) -> bool:
    """Make one amount of "two dollars and fifty cents"."""
    whole = scan.last_ending(cents.start, len(" and "))
    if not whole or whole.step != 1 or cents.step != 1 or not 0 < cents.value < 100:
        return False
    if not scan.low.endswith(("dollar", "dollars", "euro", "euros"), 0, whole.end):
        return False
    if scan.low[whole.end : cents.start] not in _AND:
        return False
    whole.value += (cents.value / 100).copy_sign(whole.value)
    whole.step, whole.end, whole.tail = whole.step / 100, cents.end, cents.tail
    return True
