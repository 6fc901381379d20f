"""How neighbouring numbers are tied together, and what they share."""

from decimal import Decimal
from itertools import pairwise

from numguard_spacy.quantities.quantity import Link, Quantity
from numguard_spacy.quantities.scan import GRAMMAR, Scan
from numguard_spacy.quantities.suffixes import apply_scale
from numguard_spacy.quantities.units import fits

_JOINTS: dict[Link, list[str]] = {
    "dash": ["-", "–", "−", "‒", "—", "--", "~"],
    "range": ["to", "through", "up to", "down to", "→", "->"],
    "out of": ["/", "of", "out of", "for"],
    "plus-minus": ["±", "+/-", "+/−", "+-", "plus or minus", "(±", "(+/-"],
    "colon": [":"],
}
_LINKS = {joint: link for link, joints in _JOINTS.items() for joint in joints}
_LINKS |= {f"{of} {words}": "out of" for of in ("of", "out of") for words in GRAMMAR["before_whole"]}
_LISTS = frozenset(["and", "or", ", and", ", or", "vs", "vs.", "versus", ","])
_LONGEST_JOINT = 32  # characters: "participants out of a total of"
# Figures in one unit are of like size: "from 624 to 3.1%" and "$500 to $1.2 million" share nothing.
_MOST_SMALLER, _MOST_LARGER = 20, 5
_FORECASTS = ("to", "will", "should", "could", "would", "may")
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
        elif joint == "/" and second.unit and second.unit.kind != "percent" and not first.unit:
            first.unit = second.unit  # "120/80 mmHg"


def _link(scan: Scan, first: Quantity, second: Quantity, joint: str, gap: str) -> Link | None:
    link = _LINKS[joint]
    if link == "out of":
        return link if joint == "/" or _is_part(first, second, joint, gap) else None
    if link in ("colon", "plus-minus"):
        return link if link == "plus-minus" or gap == ":" else None
    if first.unit and second.unit and not fits(first.unit, second.unit):
        return None
    if link == "dash":
        falls = first.value > second.value and bool(first.unit or second.unit)
        is_punctuation = gap != joint and (falls or joint in ("—", "--"))
        return None if is_punctuation else link
    if first.unit and not second.unit and (first.unit.kind != "money" or second.noun):
        return None
    return None if _is_change(scan, first) else link


def _is_part(part: Quantity, whole: Quantity, joint: str, gap: str) -> bool:
    """Whether "7 of 9" is a part and its whole. "20% of 120" and "3 for 10 days" are not."""
    if part.form not in ("digits", "words") or (part.value > whole.value and "out" not in joint):
        return False
    if joint == "for":
        return "-" in gap or not (part.unit or whole.unit or whole.noun)
    return not part.unit or (part.unit == whole.unit and part.unit.kind != "percent")


def _is_change(scan: Scan, first: Quantity) -> bool:
    """Whether the 5 of "rose 5 to 7%" is a change. In "will rise 5 to 7%" it opens a range."""
    verb, start = scan.before(first.start - first.lead)
    if verb not in GRAMMAR["movements"]:
        return False
    if verb == "by":
        start = scan.before(start)[1]
    return bool(first.unit) or scan.before(start)[0] not in _FORECASTS


def _is_list(scan: Scan, first: Quantity, second: Quantity) -> bool:
    """Whether "45 and 50 mg" lists like things. "Aged 54 and 60% were women" does not."""
    is_sample_size = first.lead > 0 and scan.low.startswith(("n=", "n ="), first.start - first.lead)
    if first.noun or is_sample_size or first.form != second.form:
        return False
    kind = second.unit.kind if second.unit else None
    if kind == "percent":
        return scan.after(second.end)[0] in _AFTER_SHARED_PERCENT
    return kind != "money" or bool(first.unit) or scan.text[second.start].isdecimal()


def _share(first: Quantity, second: Quantity) -> None:
    """Copy what one of two neighbours states for both."""
    if first.scale in (1, second.scale):  # "$5 million, or $1.20 per share" is not all per share
        first.per = first.per or second.per
    if second.link:
        _share_onward(first, second)
    if first.noun or first.form in ("fraction", "multiple") or first.is_p_value:
        return
    is_margin = second.link == "plus-minus"
    are_alike = _are_alike(abs(first.value) / first.scale, abs(second.value) / second.scale)
    has_own_ending = first.scale > 1 or first.tail or (first.unit and first.unit.kind != "money")
    if second.scale > 1 and not has_own_ending and (is_margin or are_alike):
        apply_scale(first, second.scale)
    if first.unit:
        return
    ascends = second.link is not None and first.value <= second.value
    if not second.unit:
        first.noun = second.noun if second.link == "range" or (ascends and not is_margin) else None
        first.form = "multiple" if ascends and second.form == "multiple" else first.form
        return
    may_fall_far = second.link is not None and second.unit.kind in ("temperature", "degrees")
    is_no_percentage = second.unit.kind == "percent" and first.value > 100
    if is_margin or ascends or may_fall_far or (are_alike and not is_no_percentage):
        first.unit = second.unit


def _share_onward(first: Quantity, second: Quantity) -> None:
    is_margin = second.link == "plus-minus"
    if first.bound == "about" and second.bound == "exact" and not is_margin:
        second.bound = "about"
    if first.unit and not second.unit and not second.noun:
        ascends = second.link == "dash" and first.value <= second.value and first.unit.name != "ft"
        second.unit = first.unit if is_margin or ascends or first.unit.kind == "money" else None


def _are_alike(first: Decimal, second: Decimal) -> bool:
    return second <= first * _MOST_SMALLER and first <= second * _MOST_LARGER
