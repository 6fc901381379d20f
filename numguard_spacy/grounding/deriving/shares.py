"""Shares of a whole, one measure per another, and what remains."""

from collections.abc import Iterator
from itertools import chain

from numguard_spacy.grounding.binding.binding import Binding
from numguard_spacy.grounding.binding.bonds import SENTENCE
from numguard_spacy.grounding.deriving.counterparts import Counterparts
from numguard_spacy.grounding.deriving.figures import Derived, Figure, Peer, comparable, in_unit, is_average
from numguard_spacy.grounding.deriving.operands import Operands
from numguard_spacy.grounding.deriving.totals import by_unit
from numguard_spacy.grounding.matching import PERCENT

_NAMES_A_SHARE = frozenset({"share", "of", "cell", "rest"})


def shares(
    binding: Binding, peers: tuple[Peer, ...], operands: Operands, counterparts: Counterparts
) -> Iterator[Derived]:
    cues, named_whole, is_aside = binding.cues, binding.whole, binding.relation == "aside"
    is_named = is_aside or binding.shape.form == "fraction" or not _NAMES_A_SHARE.isdisjoint(cues)
    host = next((peer.figures for peer in peers if is_aside and peer.binding is binding.partner), ())
    parts = host or operands.figures(binding, peers, named_whole)
    for part in chain(parts, operands.figures(binding, peers) if named_whole and not host else ()):
        own = part.entries[0]
        if (
            part.is_rate or is_average(own) or (not part.unit and part.value % 1 and "share" not in cues)
        ):  # only amounts have shares
            continue
        wholes = counterparts.named(part, named_whole) if named_whole and own not in named_whole.exact else []
        if is_named:
            wholes = [
                *wholes,
                *(total for figure in (part, *wholes) for total in counterparts.wholes(figure)),
            ]
            others = (
                m
                for m, strength, _ in binding.bonds
                if strength >= SENTENCE and m.is_firm and m.kind != "subject"
            )
            wholes += (whole for m in others if own not in m.entries for whole in counterparts.named(part, m))
        if "of" in cues and not cues.isdisjoint(("up", "down")):
            yield from _shares_of_change(part, counterparts)
        stated = (
            figure
            for figure in _stated(peers)
            if figure != part
            and (is_named or figure.value > part.value)
            and (
                figure.entries[0].period in (own.period, None)
                or figure.entries[0] in own.label.by_place[own.place]
            )
        )
        itself = [part] if "total" in cues and "cell" in cues else []
        for whole in dict.fromkeys((*wholes, *counterparts.population(part), *stated, *itself)):
            if whole.value and comparable(part.unit, whole.unit):
                yield _share(part, whole)


def _shares_of_change(part: Figure, counterparts: Counterparts) -> Iterator[Derived]:
    """A part's change, out of its whole's: "73% of the increase"."""
    for whole in counterparts.wholes(part):
        moves = [
            Figure(now.value - in_unit(then.value, then.unit, now.unit), now.unit, now.entries[:1])
            for now in (part, whole)
            for then in counterparts.earlier(now)[:1]
        ]
        if len(moves) == 2 and moves[1].value:
            yield _share(*moves)


def _share(part: Figure, whole: Figure) -> Derived:
    return Derived(
        "share", 100 * part.value / in_unit(whole.value, whole.unit, part.unit), PERCENT, (part, whole)
    )


def ratios(
    binding: Binding, peers: tuple[Peer, ...], operands: Operands, counterparts: Counterparts
) -> Iterator[Derived]:
    """One measure per another: "$147 per order"."""
    for figure in operands.figures(binding, peers, binding.whole):
        stated = [each for each in _stated(peers) if len(figure.entries) == 1 and _is_amount(each)]
        for divisor in counterparts.named(figure, binding.whole) if binding.whole else stated:
            if divisor.value and divisor != figure:
                cancels = figure.unit and divisor.unit and figure.unit.kind == divisor.unit.kind == "money"
                value = figure.value / (
                    in_unit(divisor.value, divisor.unit, figure.unit) if cancels else divisor.value
                )
                yield Derived("ratio", value, None if cancels else figure.unit, (figure, divisor))


def remainders(binding: Binding, peers: tuple[Peer, ...], counterparts: Counterparts) -> Iterator[Derived]:
    """What the neighbouring numbers leave: "the remaining 21%", "the other 90"."""
    is_percent = binding.shape.is_percent
    for group in by_unit(peer.figures[0].entries[0] for peer in peers if len(peer.figures) == 1):
        nearest, together = Figure.of(group[0]), Figure.sum_of(group)
        if nearest.is_rate:
            yield from (Derived("rest", 100 - part.value, PERCENT, (part,)) for part in (nearest, together))
            continue
        wholes = (*counterparts.wholes(nearest), *counterparts.population(nearest))
        splits = [(part, whole) for whole in wholes for part in dict.fromkeys((nearest, together))]
        if len(group) > 1:
            largest = max(group, key=lambda entry: entry.value)
            splits.append((Figure.sum_of(set(group) - {largest}), Figure.of(largest)))
        for part, whole in splits:
            rest = whole.value - in_unit(part.value, part.unit, whole.unit)
            if not is_percent:
                yield Derived("rest", rest, whole.unit, (part, whole))
            elif whole.value:
                yield _share(Figure(rest, whole.unit, part.entries[:1]), whole)


def complements(binding: Binding, operands: Operands, counterparts: Counterparts) -> Iterator[Derived]:
    """Those that a measure does not count: "70% had no fault"."""
    for part in operands.figures(binding, ()):
        if part.is_rate:
            yield Derived("rest", 100 - part.value, PERCENT, (part,))
        for whole in counterparts.population(part):
            yield Derived("rest", rest := whole.value - part.value, whole.unit, (part, whole))
            yield _share(Figure(rest, whole.unit, part.entries[:1]), whole)


def exclusions(binding: Binding, operands: Operands, counterparts: Counterparts) -> Iterator[Derived]:
    """A total less the part that is left out: "excluding North"."""
    for mention in (mention for mention in binding.others if mention.kind == "subject"):
        for figure in operands.figures(binding, ()):
            for part in counterparts.named(figure, mention):
                for whole in counterparts.wholes(part):
                    rest = whole.value - in_unit(part.value, part.unit, whole.unit)
                    yield Derived("rest", rest, whole.unit, (part, whole))


def _is_amount(figure: Figure) -> bool:
    """Whether a figure counts or measures something, so that another can be "per" it."""
    is_counted = figure.unit is not None or not figure.value % 1
    return is_counted and figure.value > 0 and not figure.entries[0].place.is_spread


def _stated(peers: tuple[Peer, ...]) -> list[Figure]:
    return [figure for peer in peers if len(peer.figures) <= 2 for figure in peer.figures]
