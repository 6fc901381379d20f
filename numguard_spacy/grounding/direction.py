"""Whether "rose", "fell", a sign or "higher than" agrees with the facts."""

from decimal import Decimal

from numguard_spacy import lexicon
from numguard_spacy.facts.index import Entry
from numguard_spacy.grounding.bonds import INHERITED
from numguard_spacy.grounding.claims import Claim
from numguard_spacy.grounding.derivation import POINTS, Derived, Deriver
from numguard_spacy.grounding.operands import Figure, comparable, in_unit
from numguard_spacy.text.words import stem_set

_WORDS = lexicon.load("words")
_FALLS, _OUTGOINGS = stem_set(_WORDS["falls"]), stem_set(_WORDS["outgoings"])
_CHANGES = stem_set(_WORDS["changes"]) | _FALLS
_UNSIGNED = stem_set("difference, gap")
_SIGNS = {"up": 1, "down": -1}
_STEADY_WITHIN = Decimal("0.05")  # of the earlier figure, for "flat" and "stable"
_LOOSELY_WITHIN = Decimal("0.1")  # for "broadly flat"


def is_change(entry: Entry) -> bool:
    """Whether a fact measures a change, by its name."""
    names = (entry.label, *entry.place.facets.values())
    return any(not _CHANGES.isdisjoint(name.words) for name in names) or bool(entry.unit and entry.unit.kind == "points")


def has_right_sign(claim: Claim, entry: Entry) -> bool:
    """Whether the sign of a fact is the one that the text gives it, in symbols or in words."""
    value, quantity = claim.interval.own(entry.value, entry.unit), claim.quantity
    words = entry.label.words.union(*(facet.words for facet in entry.place.subjects))
    is_turned = not _FALLS.isdisjoint(words)  # "reduction: 8.4" is a fall
    if not value or claim.interval.low < 0 < claim.interval.high:
        return True
    if quantity.signed or quantity.value < 0:
        return (value < 0) == (quantity.value < 0) or (quantity.value < 0 and not _OUTGOINGS.isdisjoint(words)) or (is_turned and value > 0)
    sign = _SIGNS.get(claim.direction.kind) if claim.direction and claim.change else None
    if sign and (value < 0 or (claim.change == "sure" and is_change(entry))):
        if is_turned:
            return sign < 0 or value < 0 or not _FALLS.isdisjoint(words - stem_set(_WORDS["changes"])) and bool(words & _OUTGOINGS)
        return (value > 0) == (sign > 0) or (not is_change(entry) and not _OUTGOINGS.isdisjoint(words))
    if value > 0:
        return not (claim.negative and claim.negative.word in ("loss", "deficit", "outflow", "negative")) or not _OUTGOINGS.isdisjoint(words) or is_turned
    said = claim.negative or claim.change or claim.direction or claim.relation in ("aside", "plus-minus") and False
    return bool(said) or not _UNSIGNED.isdisjoint(words) or not _OUTGOINGS.isdisjoint(words) or is_turned or "down" in claim.cues or "outgoing" in claim.cues


def agrees(claim: Claim, derived: Derived) -> bool:
    """Whether a derived change goes the way that the text says."""
    if derived.operation not in ("difference", "change"):
        return (derived.value < 0) == (claim.quantity.value < 0) or not claim.quantity.signed
    if derived.is_reversible or not derived.value:
        return True
    sign = _stated_sign(claim)
    both_negative = all(figure.value < 0 for figure in derived.operands)  # a loss "rose" as it fell
    return sign is None or (derived.value > 0) == (sign > 0) or both_negative


def _stated_sign(claim: Claim) -> int | None:
    if claim.quantity.signed:
        return -1 if claim.quantity.value < 0 else 1
    return _SIGNS.get(claim.direction.kind) if claim.direction else None


def wrong_way(claim: Claim, neighbours: list[Claim], deriver: Deriver) -> Derived | None:
    """The true change, if the text says of a level that it went the other way, or did not move."""
    cue = claim.direction
    if not cue or cue.kind in ("moved", "gap") or len(claim.entries) > 2:
        return None
    changes = []
    for entry in claim.entries:
        for new, old in _comparisons(claim, entry, neighbours, deriver):
            if not comparable(new.unit, old.unit) or (new.value < 0 and old.value < 0):
                return None
            before = in_unit(old.value, old.unit, new.unit)
            change = new.value - before
            if cue.kind in _SIGNS:
                if change * _SIGNS[cue.kind] > 0:
                    return None
            else:
                room = _LOOSELY_WITHIN if "loosely" in claim.cues else _STEADY_WITHIN if cue.kind == "steady" else 0
                stated = claim.partner if claim.is_base and claim.partner else claim
                if abs(change) <= room * abs(before) or stated.interval.holds_size(old.value, old.unit):
                    return None
            is_rate = new.unit is not None and new.unit.kind == "percent"
            changes.append(Derived("difference", change, POINTS if is_rate else new.unit, (new, old)))
    return changes[0] if changes else None


def _comparisons(claim: Claim, entry: Entry, neighbours: list[Claim], deriver: Deriver) -> list[tuple[Figure, Figure]]:
    figure = Figure.of([entry])
    if claim.is_base:
        main = claim.partner
        if not main or len(main.entries) > 2 or (main.direction is claim.direction and "arrives" in main.cues):
            return []
        return [(Figure.of([other]), figure) for other in main.entries]
    if "arrives" in claim.cues and claim.base and not (claim.base.direction and claim.base.direction is not claim.direction):
        if claim.base.relation == "from" or any(other.label is entry.label and other.place is entry.place for other in claim.base.entries):
            return [(figure, Figure.of([other])) for other in claim.base.entries]
    others = [mention for mention in claim.others if entry not in mention.exact]
    if "arrives" not in claim.cues and not (others and len(others) == len(claim.others) and "versus" in claim.cues):
        return []
    if not others:
        period = next((each for each in claim.bonds if each.mention.kind == "period"), None)
        if period and period.strength >= INHERITED and entry not in period.mention.exact:
            return []
    bases = [base for base, is_reversible in deriver.bases(figure, claim, []) if not is_reversible]
    if others and not any(deriver._operands.counterparts(figure, mention) for mention in others):
        return []
    return [(figure, base) for base in (bases if others or "yearly" in claim.cues else bases[:1])]
