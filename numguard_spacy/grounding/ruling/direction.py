"""Whether "rose", "fell", a sign or "higher than" agrees with the facts."""

from decimal import Decimal

from numguard_spacy import lexicon
from numguard_spacy.facts.entries import Entry
from numguard_spacy.grounding.binding.binding import Binding
from numguard_spacy.grounding.binding.bonds import INHERITED
from numguard_spacy.grounding.deriving.changes import named_bases
from numguard_spacy.grounding.deriving.counterparts import Counterparts
from numguard_spacy.grounding.deriving.figures import Derived, Figure, comparable
from numguard_spacy.grounding.mentions.cues import Cue
from numguard_spacy.grounding.ruling.claim import Claim
from numguard_spacy.text.words import stem_set

_LEXICON = lexicon.load("words")
_FALLS, _OUTGOINGS, _UNSIGNED = (stem_set(_LEXICON[name]) for name in ("falls", "outgoings", "unsigned"))
_BETTER_UP, _BETTER_DOWN, _TURNING = (stem_set(_LEXICON[n]) for n in ("better_up", "better_down", "turning"))
_CHANGES = stem_set(_LEXICON["changes"]) | _FALLS
_SIGNS = {"up": 1, "down": -1}
# These do not make a number a change, as "added 18 points" shows; but if it is one, they give its sign.
_WORD_SIGNS = {
    word: sign for name, sign in (("gains", 1), ("losses", -1)) for word in lexicon.entries(_LEXICON[name])
}
_SAYS_NEGATIVE = ("loss", "deficit", "outflow", "negative")
_STEADY_WITHIN = Decimal("0.05")  # of the earlier figure, for "flat" and "stable"
_LOOSELY_WITHIN = Decimal("0.1")  # for "broadly flat"


def is_change(entry: Entry) -> bool:
    """Whether a fact measures a change, by its name or its unit."""
    return not _CHANGES.isdisjoint(entry.words) or bool(entry.unit and entry.unit.kind == "points")


def has_right_sign(claim: Claim, entry: Entry) -> bool:
    """Whether the sign of a fact is the one that the text gives it, in symbols or in words."""
    binding, quantity, stated = claim.binding, claim.quantity, claim.interval
    value, words = stated.own(entry.value, entry.unit), entry.words
    if not value or stated.low < 0 < stated.high:
        return True
    said = {word for mention in binding.mentions("label", INHERITED) for word in mention.words}
    is_fall = not _FALLS.isdisjoint(words)  # "reduction: 8.4"
    has_either_sign = is_fall or not _OUTGOINGS.isdisjoint(words | said)
    if quantity.signed or quantity.value < 0:
        return (value < 0) == (quantity.value < 0) or (value > 0 and has_either_sign)
    sign = _SIGNS.get(binding.direction.kind) if binding.direction and binding.change else None
    if sign and (value < 0 or (binding.change == "sure" and is_change(entry))):
        if is_fall:  # a loss may rise
            return sign < 0 or value < 0 or not _OUTGOINGS.isdisjoint(words)
        return (value > 0) == (sign > 0) or (has_either_sign and not is_change(entry))
    if value > 0:
        return has_either_sign or not (binding.negative and binding.negative.word in _SAYS_NEGATIVE)
    # Where other changes are written with signs, the word "change" does not excuse a missing one.
    is_neutral = not binding.direction or binding.direction.word.startswith("change")
    is_moved = (binding.change or binding.direction) and not (
        is_neutral and (claim.is_among_signs or binding.needs_sign)
    )
    is_said = binding.negative or is_moved or "down" in binding.cues
    return bool(is_said) or has_either_sign or not _UNSIGNED.isdisjoint(words)


def agrees(claim: Claim, result: Derived) -> bool:
    """Whether a derived figure goes the way that the text says."""
    quantity, cue = claim.quantity, claim.binding.direction
    if result.operation not in ("difference", "change"):
        return not quantity.signed or (result.value < 0) == (quantity.value < 0)
    sign = (-1 if quantity.value < 0 else 1) if quantity.signed else _sign(cue, result.operands[0])
    sign = sign or (claim.binding.needs_sign and not (cue or claim.binding.negative))
    if not sign or not result.value or result.is_reversible or (result.value > 0) == (sign > 0):
        return True
    # What is paid out "rose" as it fell.
    new, old = result.operands
    if not _FALLS.isdisjoint(new.entries[0].label.words) and new.entries[0].period == old.entries[0].period:
        return True  # a larger reduction "lowered it further"
    return (new.value < 0 and old.value < 0) or (
        new.value < 0 and not _OUTGOINGS.isdisjoint(new.entries[0].words)
    )


def _sign(cue: Cue | None, figure: Figure) -> int:
    """Which way a word says that a figure went, or 0 if it does not say."""
    if cue is None or cue.kind not in ("better", "worse"):
        return _SIGNS.get(cue.kind) or _WORD_SIGNS.get(cue.word, 0) if cue else 0
    words = figure.entries[0].label.words
    good = 0 if words & _TURNING else bool(words & _BETTER_UP) - bool(words & _BETTER_DOWN)
    return good if cue.kind == "better" else -good


def wording(claim: Claim) -> str | None:
    """The word that gives a number its direction, unless its sign does."""
    cue = claim.binding.direction if claim.binding.change else claim.binding.negative
    return cue.word if cue and cue.kind != "moved" and not claim.quantity.signed else None


def true_moves(
    binding: Binding, own: tuple[Entry, ...], beside: tuple[Entry, ...], counterparts: Counterparts
) -> list[Derived]:
    """The changes that a level's direction may speak of, if it is true of none.

    `beside` are the facts of the number that it is compared with.
    """
    cue = binding.direction
    if not cue or cue.kind in ("moved", "gap") or len(own) > 2 or len(beside) > 2:
        return []
    moves = []
    for new, old in (
        pair for entry in own for pair in _comparisons(binding, cue, entry, beside, counterparts)
    ):
        if not comparable(new.unit, old.unit) or (new.value < 0 and old.value < 0):
            return []
        moves.append(move := Derived.difference(new, old))
        room = _LOOSELY_WITHIN if "loosely" in binding.cues else _STEADY_WITHIN if cue.kind == "steady" else 0
        if cue.kind in ("same", "steady"):
            is_true = abs(move.value) <= room * abs(old.value)
        else:
            is_true = not (sign := _sign(cue, new)) or move.value * sign > 0
        if is_true:
            return []
    return moves


def _comparisons(
    binding: Binding, cue: Cue, entry: Entry, beside: tuple[Entry, ...], counterparts: Counterparts
) -> list[tuple[Figure, Figure]]:
    """The two figures of each comparison that the words around a level may mean."""
    figure, main, base = Figure.of(entry), binding.partner, binding.base
    if binding.is_base:
        is_said_once = main is not None and not (main.is_result and main.direction is binding.direction)
        return [(Figure.of(other), figure) for other in beside] if is_said_once else []
    is_earlier = any(other.label is entry.label and other.place is entry.place for other in beside)
    shares_word = binding.is_result and base and base.direction in (None, binding.direction)
    if base and shares_word and (base.relation == "from" or is_earlier):
        return [(figure, Figure.of(other)) for other in beside]
    is_comparative = "versus" in binding.cues or (cue.is_comparative and cue.kind in binding.cues)
    others = [mention for mention in binding.others if entry not in mention.exact]
    if not binding.is_result and not (others and len(others) == len(binding.others) and is_comparative):
        return []
    if others:
        return [(figure, other) for mention in others for other in counterparts.named(figure, mention)]
    if any(entry not in mention.exact for mention in binding.mentions("period", INHERITED)[:1]):
        return []  # a day's figure, said of its month, is not set against the day before
    return [(figure, other) for other in named_bases(figure, binding, (), counterparts)[:1]]
