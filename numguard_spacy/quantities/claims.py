"""The last steps that a number takes to become a claim, in digits or in words."""

from numguard_spacy.quantities import relative
from numguard_spacy.quantities.hedges import read_hedge
from numguard_spacy.quantities.non_claims import WORDS
from numguard_spacy.quantities.quantity import Quantity
from numguard_spacy.quantities.scan import Scan
from numguard_spacy.quantities.vocabulary import step_of

_MOST_PARTS = 10  # a text that announces more steps than this is counting something else
_PARTS = WORDS["parts"] | WORDS["qualified_parts"]
_ODDS = (3, 4, 5, 10, 20, 100, 1000)  # "three in ten" is a share; "three in seven games" is two counts


def add_claim(scan: Scan, quantity: Quantity) -> int:
    """Record a number with its hedge, unless it turns out to name a period or to be an idiom."""
    unit = quantity.unit
    if unit and unit.kind == "time" and (end := relative.read_duration(scan, quantity)):
        return end
    read_hedge(scan, quantity)
    end = quantity.end + quantity.tail
    if not unit and quantity.step >= 1 and quantity.form != "multiple":
        if quantity.noun and quantity.value <= _MOST_PARTS and (name := _idiom(scan, quantity)):
            return scan.add_non_claim(quantity.start, end, name)
        if scan.low.endswith((" in ", "-in-", " in every "), 0, quantity.start) and _join_odds(
            scan, quantity
        ):
            return end
    scan.quantities.append(quantity)
    return end


def _idiom(scan: Scan, quantity: Quantity) -> str | None:
    if quantity.value == 1 and quantity.bound in ("at least", "over") and scan.text[quantity.end] != "-":
        return "at least one"
    noun = (quantity.noun or "").lower()
    if noun not in _PARTS or quantity.bound != "exact" or quantity.signed:
        return None
    word = scan.after(quantity.end)[0]
    is_qualified = word in WORDS["part_adjectives"] or scan.before(quantity.start)[0] == "following"
    return "count of parts" if is_qualified or noun in WORDS["parts"] else None


def _join_odds(scan: Scan, whole: Quantity) -> bool:
    """Make one fraction of "one in five"."""
    part = scan.quantities[-1] if scan.quantities else None
    if (
        not part
        or part.unit
        or part.step != 1
        or part.form not in ("digits", "words")
        or whole.bound != "exact"
    ):
        return False
    between = scan.low[part.end : whole.start] if whole.start - part.end < 30 else ""
    if between.replace("-", " ") not in (" in ", " in every ", f" {part.noun} in "):
        return False
    if not 0 < part.value < whole.value or (part.value > 1 and (whole.value not in _ODDS or part.noun)):
        return False
    if part.noun and whole.noun:  # "one goal in five games"
        return False
    value = part.value / whole.value
    part.value, part.step, part.end, part.form = value, step_of(value), whole.end, "fraction"
    part.noun = whole.noun or part.noun
    return True
