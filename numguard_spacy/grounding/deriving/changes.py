"""Differences, percent changes, points and multiples."""

from collections.abc import Iterator
from dataclasses import replace

from numguard_spacy.facts.entries import Entry
from numguard_spacy.grounding.binding.binding import Binding
from numguard_spacy.grounding.binding.bonds import INHERITED, LATER
from numguard_spacy.grounding.binding.rows import Shape
from numguard_spacy.grounding.deriving.counterparts import Counterparts
from numguard_spacy.grounding.deriving.figures import Derived, Figure, Peer, comparable, in_unit
from numguard_spacy.grounding.deriving.operands import Operands
from numguard_spacy.grounding.deriving.shares import exclusions
from numguard_spacy.grounding.matching import PERCENT
from numguard_spacy.grounding.mentions.mention import TARGETS
from numguard_spacy.grounding.placing.pools import bareness
from numguard_spacy.quantities.quantity import Unit

_TIMES = Unit("x", "count")
_POINTS_BACK = frozenset({"versus", "pronoun"})  # "5 points above it"
_COMPARES = frozenset({"gap", "versus", "by", "cell"})


def changes(
    binding: Binding, peers: tuple[Peer, ...], operands: Operands, counterparts: Counterparts
) -> Iterator[Derived]:
    if "aside" in binding.cues:
        yield from _changes_of_the_rest(binding, operands, counterparts)
    for figure in operands.figures(binding, peers):
        if "gap" in binding.cues and not TARGETS.isdisjoint(figure.entries[0].label.words):
            for actual in counterparts.actuals(figure):  # "the gap to the target"
                if comparable(figure.unit, actual.unit):
                    yield from _compared(figure, actual, binding.shape, is_reversible=True)
        for base, is_reversible in _bases(figure, binding, peers, counterparts):
            if _can_be_base(base, figure):
                yield from _compared(figure, base, binding.shape, is_reversible)
                # Two counts may be compared as rates, each out of its own population.
                rates = (
                    [counterparts.as_rate(each) for each in (figure, base)] if is_in_points(binding) else []
                )
                if rates and rates[0] and rates[1]:
                    yield Derived.difference(rates[0], rates[1], is_reversible)


def _changes_of_the_rest(
    binding: Binding, operands: Operands, counterparts: Counterparts
) -> Iterator[Derived]:
    """The change in a total less one part: "excluding North, sales grew 4%"."""
    dated = replace(binding, others=tuple(mention for mention in binding.others if mention.kind == "period"))
    for rest in exclusions(binding, operands, counterparts):
        parts, wholes = (named_bases(figure, dated, (), counterparts) for figure in rest.operands)
        now = rest.operands[1]._replace(value=rest.value)
        for part, whole in zip(parts, wholes, strict=False):
            then = whole._replace(value=whole.value - in_unit(part.value, part.unit, whole.unit))
            yield from _compared(now, then, binding.shape, is_reversible=False)


def is_in_points(binding: Binding) -> bool:
    unit = binding.shape.unit
    return unit.kind == "points" if unit else bareness(binding) == "points" and not binding.noun


def _can_be_base(base: Figure, figure: Figure) -> bool:
    own, other = figure.entries[0], base.entries[0]
    is_later = own.period and other.period and own.period.last < other.period.first
    is_actual = not TARGETS.isdisjoint(own.label.words) and own.label.words - TARGETS == other.label.words
    is_apart = set(figure.entries).isdisjoint(base.entries)
    return is_apart and comparable(figure.unit, base.unit) and not (is_later or is_actual)


def _compared(figure: Figure, base: Figure, shape: Shape, is_reversible: bool) -> Iterator[Derived]:
    new, old, pair = figure.value, in_unit(base.value, base.unit, figure.unit), (figure, base)
    if shape.form == "multiple":
        if old:
            yield Derived("ratio", new / old, _TIMES, pair)
        if is_reversible and new and len(base.entries) == len(figure.entries):
            yield Derived("ratio", old / new, _TIMES, (base, figure))
        return
    if old and shape.is_percent:
        yield Derived("change", 100 * (new - old) / abs(old), PERCENT, pair, is_reversible)
        if shape.form == "fraction":  # "half the rate in South"
            yield Derived("share", 100 * new / old, PERCENT, pair)
    yield Derived.difference(figure, base, is_reversible)


def named_bases(
    figure: Figure, binding: Binding, peers: tuple[Peer, ...], counterparts: Counterparts
) -> list[Figure]:
    """What the text sets a figure against: a name, a stated base, a period, or else the period before."""
    found = [base for mention in binding.others for base in counterparts.named(figure, mention)]
    if found:  # a stray word after "behind" may only look like a name
        is_named = any(mention.is_firm or mention.words & TARGETS for mention in binding.others)
        return found if is_named else found + counterparts.earlier(figure)
    if stated := next((peer for peer in peers if peer.binding.is_base and peer.figures), None):
        found = [base for base in stated.figures if _is_base_of(base, figure, stated, peers)]
    if not found and (own := figure.entries[0].period):
        periods = (
            mention for mention in binding.mentions("period", INHERITED) if mention not in binding.others
        )
        moved = (base for mention in periods for base in counterparts.named(figure, mention))
        found = [base for base in moved if (period := base.entries[0].period) and period.last < own.first]
    # Another stated figure leaves room for the period before: "rose 5 points, short of the 75% target".
    first = figure.entries[0]
    is_open = not found or (
        stated and not any(b.entries[0] in first.label.by_place[first.place] for b in found)
    )
    if is_open and not any(mention.kind == "period" and mention.is_firm for mention in binding.others):
        found += counterparts.earlier(figure)
    return found


def _bases(
    figure: Figure, binding: Binding, peers: tuple[Peer, ...], counterparts: Counterparts
) -> Iterator[tuple[Figure, bool]]:
    """Each figure that one may be set against, and whether the text leaves the order of the two open."""
    named = named_bases(figure, binding, peers, counterparts)
    yield from ((base, False) for base in named)
    cue, shape, cues, own = binding.direction, binding.shape, binding.cues, figure.entries[0]
    is_signed = cue is not None and cue.kind in ("up", "down")
    if binding.is_loose and not any(mention.kind == "period" for mention in binding.others):
        yield from ((base, False) for base in counterparts.yardsticks(figure))
    if named and is_signed and "gap" not in cues and not cues >= _POINTS_BACK:
        return
    is_comparative = cue is not None and cue.is_comparative
    if not (
        is_comparative
        or shape.unit
        or is_in_points(binding)
        or shape.form == "multiple"
        or not _COMPARES.isdisjoint(cues)
    ):
        return
    for peer in peers:
        for base in peer.figures if len(peer.figures) <= 2 and peer.binding.change != "sure" else ():
            other = base.entries[0]
            if other.place.subjects <= own.place.subjects and not TARGETS.isdisjoint(
                other.label.words - own.label.words
            ):
                yield base, False  # a variance is the figure less its target
            elif _are_side_by_side(own, other) and not (named and "cell" in cues):
                yield base, True
    for mention, strength, _ in binding.bonds:
        if strength >= LATER and mention.is_firm and mention.kind != "period" and own not in mention.entries:
            yield from ((base, True) for base in counterparts.named(figure, mention))
    if not named:
        most = 3 if binding.is_loose and "gap" in cues else 2  # subjects, if the text is to leave one unsaid
        yield from ((base, True) for base in counterparts.opposite(figure, most))


def _are_side_by_side(one: Entry, two: Entry) -> bool:
    """Whether two facts are of one measure, or of one subject and in one unit."""
    return one.label is two.label or (one.place is two.place and (one.unit is None) == (two.unit is None))


def _is_base_of(base: Figure, figure: Figure, stated: Peer, peers: tuple[Peer, ...]) -> bool:
    own, other = figure.entries[0], base.entries[0]
    main = next((peer.figures for peer in peers if peer.binding is stated.binding.partner), ())
    if main:
        return figure in main or (other.label is own.label and other.place is own.place)
    return other is not own and (
        other.place is own.place or (other.label is own.label and other.period == own.period)
    )
