"""How neighbouring numbers are tied together, and what they share."""

from decimal import Decimal
from itertools import pairwise

from numguard_spacy.quantities.affixes import apply_scale
from numguard_spacy.quantities.quantity import Link, Quantity
from numguard_spacy.quantities.scan import GRAMMAR, Scan
from numguard_spacy.quantities.units import fits

_JOINTS: dict[Link, list[str]] = {
    "dash": ["-", "–", "−", "‒", "—", "--", "~"],
    "range": ["to", "through", "up to", "down to"],
    "out of": ["/", "of", "out of", "for"],
    "plus-minus": ["±", "+/-", "+/−", "+-", "plus or minus", "(±", "(+/-"],
    "colon": [":"],
}
_LINKS = {joint: link for link, joints in _JOINTS.items() for joint in joints}
_OF_WHOLE = [
    "the",
    "its",
    "their",
    "his",
    "her",
    "our",
    "all",
    "these",
    "those",
    "a total of",
    "every",
    "a possible",
]
_LINKS |= {
    f"{of} {word}{last}": "out of" for of in ("of", "out of") for word in _OF_WHOLE for last in ("", " last")
}
_LISTS = frozenset(["and", "or", ", and", ", or", "vs", "vs.", "versus", ","])
_LONGEST_JOINT = 32  # characters: "participants out of a total of"
# Figures in one unit are of like size: "from 624 to 3.1%" and "$500 to $1.2 million" share nothing.
_MOST_SMALLER, _MOST_LARGER = 20, 5
_AFTER_SHARED_PERCENT = ("", "respectively", "in", "for", "at", "among", "on", "and", "or", "vs")


def link(scan: Scan) -> None:
    """Set each quantity's link to the one before, and copy what they share. Units mostly come last."""
    low, is_listed = scan.low, False
    for second, first in pairwise(reversed(scan.quantities)):
        start, end = first.end + first.tail, second.start - second.lead
        was_listed, is_listed = is_listed, False
        if end - start > _LONGEST_JOINT:
            continue
        gap = low[start:end]
        joint = gap.strip(" ")
        if len(joint) > 2 and "-" in joint and joint not in _LINKS:
            joint = joint.replace("-", " ").strip(" ")  # "7-of-11", "8- to 16-metre"
        if first.noun and joint.startswith(noun := first.noun.lower()) and "out of" in joint:
            joint = joint.removeprefix(noun).lstrip(" ")
        if joint in _LINKS:
            second.link = _link(scan, first, second, joint, gap)
        elif joint not in _LISTS:
            continue
        elif joint == "and" and scan.before(first.start - first.lead)[0] == "between":
            second.link = "range"
        elif (joint != "," or was_listed) and _is_list(scan, first, second):
            is_listed = True
            _share(first, second)
        if second.link in ("dash", "range", "plus-minus"):
            _share(first, second)


def _link(scan: Scan, first: Quantity, second: Quantity, joint: str, gap: str) -> Link | None:
    link = _LINKS[joint]
    if link == "out of":
        if joint == "/":
            if not first.unit and not first.noun and second.unit and second.unit.kind != "percent":
                first.unit = second.unit  # "120/80 mmHg"
            return link
        is_part = first.form in ("digits", "words") and (
            not first.unit or (first.unit == second.unit and first.unit.kind != "percent")
        )
        is_part = is_part and (first.value <= second.value or "out" in joint)
        return (
            link
            if is_part and (joint != "for" or "-" in gap or not (first.unit or second.unit or second.noun))
            else None
        )
    if link == "colon":
        return link if gap == ":" else None
    if link == "plus-minus":
        return link
    if first.unit and second.unit and not fits(first.unit, second.unit):
        return None
    if link == "dash":
        is_punctuation = gap != joint and (
            joint in ("—", "--") or (first.value > second.value and bool(first.unit or second.unit))
        )
        return None if is_punctuation else link
    is_change = scan.before(first.start - first.lead)[0] in GRAMMAR["movements"]
    if is_change or (first.unit and not second.unit and (first.unit.kind != "money" or second.noun)):
        return None
    return link


def _is_list(scan: Scan, first: Quantity, second: Quantity) -> bool:
    """Whether "45 and 50 mg" lists like things. "Aged 54 and 60% were women" does not."""
    if first.noun or (first.lead and scan.low[first.start - first.lead] == "n") or first.form != second.form:
        return False
    if second.unit and second.unit.kind == "percent":
        return scan.after(second.end)[0] in _AFTER_SHARED_PERCENT
    return (
        not second.unit
        or second.unit.kind != "money"
        or bool(first.unit)
        or scan.text[second.start].isdecimal()
    )


def _share(first: Quantity, second: Quantity) -> None:
    is_margin = second.link == "plus-minus"
    if second.link and first.bound == "about" and second.bound == "exact" and not is_margin:
        second.bound = "about"
    if first.unit and not second.unit and second.link and not second.noun:
        second.unit = first.unit if is_margin or first.unit.kind == "money" or second.link == "dash" else None
    if first.noun or first.form in ("fraction", "multiple") or first.is_p_value:
        return
    low, high = abs(first.value) / first.scale, abs(second.value) / second.scale
    has_own_ending = first.scale > 1 or first.tail or (first.unit and first.unit.kind != "money")
    if second.scale > 1 and not has_own_ending:
        if is_margin or _are_alike(low, high):
            apply_scale(first, second.scale)
        elif low > high and not first.unit and second.link is None:
            return
    if first.unit:
        return
    if second.form == "multiple" and second.link:
        first.form = "multiple"
    if second.unit:
        is_percent = second.unit.kind == "percent"
        ascends = second.link is not None and first.value <= second.value
        if (
            is_margin
            or ascends
            or (_are_alike(low, high) and not (is_percent and low > 100))
            or (second.link
            and second.unit.kind == "temperature")
        ):
            first.unit = second.unit
    elif second.link != "plus-minus":
        first.noun = (
            second.noun
            if second.link == "range" or (second.link == "dash" and first.value < second.value)
            else None
        )


def _are_alike(first: Decimal, second: Decimal) -> bool:
    return second <= first * _MOST_SMALLER and first <= second * _MOST_LARGER
