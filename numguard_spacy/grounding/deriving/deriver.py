"""Chooses the operations that a number's words name."""

from collections.abc import Iterator
from itertools import islice

from numguard_spacy.grounding.binding.binding import Binding
from numguard_spacy.grounding.binding.bonds import INHERITED
from numguard_spacy.grounding.deriving.changes import changes, is_in_points
from numguard_spacy.grounding.deriving.counterparts import Counterparts
from numguard_spacy.grounding.deriving.figures import Derived, Peer
from numguard_spacy.grounding.deriving.operands import Operands
from numguard_spacy.grounding.deriving.readings import Readings
from numguard_spacy.grounding.deriving.shares import complements, exclusions, ratios, remainders, shares
from numguard_spacy.grounding.deriving.totals import totals
from numguard_spacy.grounding.memo import memo
from numguard_spacy.grounding.placing.pools import bareness, can_state
from numguard_spacy.grounding.placing.selection import Selection

_MOST_RESULTS = 40  # for one number; with more, the sentence has not bound its operands
_GUESSES_A_READING = 6
_NAMES_A_RATIO = frozenset({"share", "per", "mean"})
_NAMES_A_SUM = _NAMES_A_RATIO | {"total", "rest", "aside", "lacking"}


class Deriver:
    def __init__(self, selection: Selection) -> None:
        self.operands, self.counterparts = Operands(selection), Counterparts(selection)
        self._readings = Readings(selection)
        self.likeliest = memo(self._likeliest)
        self.guesses = memo(self._guesses)
        self.results = memo(self._results)

    def _likeliest(self, binding: Binding, peers: tuple[Peer, ...]) -> Derived | None:
        """The first result in the number's unit. It is usually the one meant, which spares the rest."""
        results = islice(self._derive(binding, peers), _MOST_RESULTS)
        return next((result for result in results if has_unit(result, binding)), None)

    def _results(self, binding: Binding, peers: tuple[Peer, ...]) -> list[Derived]:
        """What a number may state, likeliest first. `peers` are nearest first."""
        distinct: dict[object, Derived] = {}
        for result in islice(self._derive(binding, peers), 4 * _MOST_RESULTS):
            distinct.setdefault((result.operation, result.operands), result)
        return list(distinct.values())[:_MOST_RESULTS]

    def _guesses(self, binding: Binding, peers: tuple[Peer, ...], most: int) -> list[Derived]:
        """The results of a number's looser readings, likeliest first."""
        is_named = any(mention.is_firm for mention in binding.mentions("label", INHERITED))
        if binding.shape.form == "fraction" and (binding.whole or binding.noun or "of" not in binding.cues):
            return []  # so rough a number would match one by chance
        if binding.shape.is_hedged and is_named and not binding.change:
            return []
        shape = binding.shape
        if not (binding.change or shape.is_percent or is_in_points(binding) or binding.cues & _NAMES_A_SUM):
            return []  # no operation is named
        found: dict[object, Derived] = {}
        for reading in self._readings(binding):
            results = (r for r in islice(self._derive(reading, peers), _MOST_RESULTS) if has_unit(r, reading))
            for result in islice(results, _GUESSES_A_READING):
                found.setdefault((result.operation, result.operands), result)
            if len(found) >= most:
                break
        return list(found.values())[:most]

    def _derive(self, binding: Binding, peers: tuple[Peer, ...]) -> Iterator[Derived]:
        shape, cues = binding.shape, binding.cues
        sources = binding, peers, self.operands, self.counterparts
        if shape.is_p_value or shape.is_implied:
            return
        if binding.change or is_in_points(binding):
            yield from changes(*sources)
        if binding.change == "sure" and shape.form != "multiple":
            return
        if shape.is_percent or (binding.relation == "aside" and shape.has_decimals and not shape.unit):
            yield from shares(*sources)
        if (
            not shape.is_percent
            and not _NAMES_A_RATIO.isdisjoint(cues)
            and cues.isdisjoint(("range", "each"))
        ):
            yield from ratios(*sources)
        if not binding.is_paired and not (binding.is_loose and cues.isdisjoint(("total", "mean"))):
            yield from totals(*sources)
        if "lacking" in cues:
            yield from complements(binding, self.operands, self.counterparts)
        if "aside" in cues:
            yield from exclusions(binding, self.operands, self.counterparts)
        if "rest" in cues:
            yield from remainders(binding, peers, self.counterparts)


def has_unit(result: Derived, binding: Binding) -> bool:
    """Whether a number is written in a unit that can state a result."""
    shape, kind = binding.shape, result.unit and result.unit.kind
    if kind == "percent" or shape.is_percent:
        return kind == "percent" and (shape.is_percent or not (shape.unit or shape.noun))
    if kind == "points" and not shape.unit:
        return bareness(binding) != "counted"
    return can_state(shape.unit, "decimal", result.unit)
