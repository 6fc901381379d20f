"""Totals and means. A measure named without its subjects is their total."""

from collections.abc import Iterable, Iterator

from numguard_spacy.facts.entries import Entry, by_name
from numguard_spacy.grounding.binding.binding import Binding
from numguard_spacy.grounding.binding.bonds import INHERITED, SENTENCE
from numguard_spacy.grounding.deriving.counterparts import Counterparts
from numguard_spacy.grounding.deriving.figures import (
    MOST_OPERANDS,
    Derived,
    Figure,
    Peer,
    are_parts,
    is_average,
)
from numguard_spacy.grounding.deriving.operands import Operands
from numguard_spacy.quantities.quantity import Unit

_AMOUNTS = ("count", "money", "mass", "energy", "volume")  # what adds up without the text saying so


def totals(
    binding: Binding, peers: tuple[Peer, ...], operands: Operands, counterparts: Counterparts
) -> Iterator[Derived]:
    cues = binding.cues
    for figure in dict.fromkeys(_sums(binding, peers, operands, counterparts)):
        if "mean" in cues:
            yield Derived("mean", figure.value / len(figure.entries), figure.unit, (figure,))
        is_amount = figure.unit is None or figure.unit.kind in _AMOUNTS
        is_said = "total" in cues or (figure.is_rate and "and" in cues)
        # Average counts add up, if the text says so: "a combined 900 visits a day".
        is_combined = "total" in cues and figure.unit is not None and figure.unit.kind == "count"
        if (is_amount or is_said) and (is_combined or not is_average(figure.entries[0])):
            yield Derived("total", figure.value, figure.unit, (figure,))


def _sums(
    binding: Binding, peers: tuple[Peer, ...], operands: Operands, counterparts: Counterparts
) -> Iterator[Figure]:
    cues, selections = binding.cues, operands.selections(binding)
    for selected in selections:
        yield from operands.sums_in(selected)
    named = [
        m
        for m, strength, _ in binding.bonds
        if strength >= INHERITED and m.is_firm and m not in binding.others
    ]
    if (
        len(named) > 1
        and not cues.isdisjoint(("total", "and"))
        and sum(map(len, selections)) <= 4 * MOST_OPERANDS
    ):
        # Several measures in one: "agreed or strongly agreed".
        groups = by_unit(by_name(entry for selected in selections for entry in selected))
        yield from (Figure.sum_of(group) for group in groups if 1 < len(group) <= MOST_OPERANDS)
    levels = (peer for peer in peers if peer.is_stated and not peer.binding.is_base)
    stated = [
        peer.figures[0].entries[0] for peer in levels if len({figure.value for figure in peer.figures}) == 1
    ]
    singles = [entry for selected in selections if len(selected) == 1 for entry in selected]
    if not cues.isdisjoint(("total", "mean")):
        for mention in binding.mentions("label", SENTENCE):
            stated = [entry for entry in stated if mention.is_whole and entry in mention.exact] or stated
        yield from (Figure.sum_of(group) for group in by_unit(stated) if len(group) > 1)
        yield from (figure for entry in singles for figure in counterparts.breakdowns(entry))
    elif not singles or any(peer.binding.shape.is_size for peer in peers):
        # The parts are beside it: "38 were assigned to one arm (n = 18) or the other (n = 20)".
        groups = [group for group in by_unit(stated) if len({entry.period for entry in group}) == 1]
        yield from (Figure.sum_of(group) for group in groups if are_parts(group))


def by_unit(entries: Iterable[Entry]) -> list[list[Entry]]:
    groups: dict[Unit | None, list[Entry]] = {}
    for entry in dict.fromkeys(entries):
        groups.setdefault(entry.unit, []).append(entry)
    return list(groups.values())
