"""What is wrong with a number that nothing supports, and what belongs there."""

from decimal import Decimal

from numguard_spacy.facts import Fact
from numguard_spacy.facts.entries import Entry, by_name
from numguard_spacy.grounding.binding.binding import Binding
from numguard_spacy.grounding.binding.bonds import INHERITED, LATER, SENTENCE
from numguard_spacy.grounding.deriving.deriver import has_unit
from numguard_spacy.grounding.deriving.figures import Derived
from numguard_spacy.grounding.placing.pools import Pool
from numguard_spacy.grounding.placing.selection import FEW, keys_of
from numguard_spacy.grounding.ruling.claim import Claim, names_measure
from numguard_spacy.grounding.ruling.direction import is_change
from numguard_spacy.grounding.ruling.support import Support
from numguard_spacy.grounding.verdict import Expected, Verdict

_SCALES = [Decimal(10) ** power for power in (3, -3, 6, -6, 9, -9)]
_ONE_DIGIT = 10


class Diagnosis:
    def __init__(self, support: Support) -> None:
        self._support, self._selection, self._index = support, support.selection, support.selection.index

    def __call__(self, claim: Claim, results: list[Derived]) -> Verdict:
        """The most specific fault: the unit or scale, then the place, then the value."""
        quantity, binding, stated = claim.quantity, claim.binding, claim.interval
        pool = self._support.selected(binding).pool
        expected = None if _may_be_a_new_measure(binding) else self._expected(claim, results)
        if quantity.value and (slip := self._unit_slip(claim, pool, results, expected)):
            belongs = _as_worded(slip if slip.formula or not expected else expected, claim)
            return Verdict(quantity, claim.sentence, "ungrounded", slip.facts, slip.formula, "unit", belongs)
        if owners := self._selection.with_value(stated, pool, binding.bonds):
            owner = self._selection.likeliest(owners, binding.bonds)
            if stated.holds(owner.value, owner.unit) or not expected:
                if not expected or names_measure(binding, (owner,), INHERITED):
                    expected = self._sibling(owner, binding) or expected
                expected = _as_worded(expected, claim)
                return Verdict(
                    quantity, claim.sentence, "misattributed", (owner.fact,), None, "place", expected
                )
        nearest = None if expected else self._nearest(claim, pool)
        return Verdict(
            quantity, claim.sentence, "ungrounded", (), None, "value", _as_worded(expected, claim), nearest
        )

    def _expected(self, claim: Claim, results: list[Derived]) -> Expected | None:
        """The fact that the text selects or, for a change or with no such fact, the result that it names."""
        binding, meant = claim.binding, self._meant(claim)
        names_total = "total" in binding.cues and "range" not in binding.cues
        named = (
            r
            for r in results
            if has_unit(r, binding) and not r.is_reversible and (r.operation != "total" or names_total)
        )
        if (
            not any(mention.is_firm for mention in binding.mentions("label", INHERITED))
            and "cell" not in binding.cues
            and not binding.relation
            and "that" not in binding.cues
        ):
            named = (
                result
                for result in named
                if not binding.mentions("label")
                or result.operands[0].entries[0] in binding.mentions("label")[0].entries
            )
        is_level = meant and not (binding.change == "sure" and not is_change(meant))
        if not is_level and (result := next(named, None)):
            return result.expected
        return _as_expected(meant) if meant else None

    def _meant(self, claim: Claim) -> Entry | None:
        """The one fact that belongs where a number stands, if the text selects one."""
        selection, binding = self._selection, claim.binding
        selected = self._support.selected(binding).pointed.entries
        if claim.meant:
            selected = selection.narrowed(frozenset(claim.meant), binding.bonds)
        selected = selection.totals_first(selected, keys_of(binding.bonds))
        if binding.noun:
            selected = selection.both(selected, binding.noun.exact) or selected
        if len(selected) > FEW:
            return None
        fitting = tuple(entry for entry in selected if self._support.admits(entry, binding))
        is_named = len(fitting) == 1 and (
            (len(claim.meant) == 1 and fitting[0].label.text) or fitting[0].label.words
        )
        # A fact with no unit fits any number, so it takes more to say that a percentage should be it.
        floor = SENTENCE if is_named and binding.shape.unit and not fitting[0].unit else 0
        return fitting[0] if is_named and names_measure(binding, fitting, floor) else None

    def _sibling(self, owner: Entry, binding: Binding) -> Expected | None:
        """The figure of a number's own measure, for the subject and period that the text gives it to."""
        selection = self._selection
        series = selection.narrowed(
            owner.label.entries, tuple(b for b in binding.bonds if not b.mention.is_statistic)
        )
        alike = frozenset(
            e for e in series if (e.unit, e.place.is_spread) == (owner.unit, owner.place.is_spread)
        )
        found = selection.totals_first(alike, keys_of(binding.bonds))
        if len(found) != 1 or binding.change == "sure" or not owner.label.text:
            return None
        (entry,) = found
        return _as_expected(entry) if entry is not owner and self._support.admits(entry, binding) else None

    def _unit_slip(
        self, claim: Claim, pool: Pool, results: list[Derived], expected: Expected | None
    ) -> Expected | None:
        """The figure that has the number's digits, in another unit or at another scale."""
        stated, binding = claim.interval, claim.binding
        for result in results:
            if has_unit(result, binding):
                is_slip = any(stated.holds_size(result.value * scale, result.unit) for scale in _SCALES)
            else:  # "1.2%" for 1.2 points
                is_slip = stated.holds_size(result.value, None) and (
                    not expected or expected.facts == result.expected.facts
                )
            if is_slip:
                return result.expected
        if expected and isinstance(value := expected.value, Decimal):
            is_rescaled = any(stated.holds_size(value * scale, expected.unit) for scale in _SCALES)
            if is_rescaled or (
                stated.holds_size(value, None) and not stated.holds_size(value, expected.unit)
            ):
                return expected
        if expected and not stated.unit and claim.quantity.step == 1 and claim.quantity.value < _ONE_DIGIT:
            return None  # so small a count rounds from some rate by chance
        for unit in self._index.by_unit:
            if unit in pool.units and not (stated.unit and unit and unit.factor != stated.unit.factor):
                continue
            own = self._selection.pools.of_units((unit,))
            if found := self._selection.with_value(stated._replace(unit=unit), own, binding.bonds):
                entry = self._selection.likeliest(found, binding.bonds)
                if self._support.admits(entry, binding, own) and (
                    not expected or names_measure(binding, (entry,))
                ):
                    return _as_expected(entry)
        return None

    def _nearest(self, claim: Claim, pool: Pool) -> Fact | None:
        stated = claim.interval
        middle = (stated.low + stated.high) / 2
        around = (
            entry for unit in pool.units for entry in self._index.around(unit, stated.stored(middle, unit))
        )
        nearest = min(
            by_name(around), key=lambda entry: abs(stated.own(entry.value, entry.unit) - middle), default=None
        )
        return nearest.fact if nearest else None


def _may_be_a_new_measure(binding: Binding) -> bool:
    """Whether an unknown word may have ended the measure that an earlier sentence named."""
    if binding.is_plain or binding.change or binding.relation:
        return False
    return bool(binding.mentions("label")) and not binding.mentions("label", LATER)


def _as_worded(expected: Expected | None, claim: Claim) -> Expected | None:
    """A negative figure without its sign, where "fell" or "a loss of" already gives it."""
    binding = claim.binding
    is_said = binding.negative or (binding.change and binding.direction and binding.direction.kind == "down")
    if expected and is_said and not claim.quantity.signed and isinstance(expected.value, Decimal):
        return expected._replace(value=abs(expected.value))
    return expected


def _as_expected(entry: Entry) -> Expected:
    return Expected(entry.value, entry.unit, (entry.fact,))
