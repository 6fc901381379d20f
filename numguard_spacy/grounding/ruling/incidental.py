"""Bare numbers that are no fact's value: a context value, a sample size, or the number of subjects."""

from decimal import Decimal

from numguard_spacy.facts import Fact, FactSet
from numguard_spacy.facts.entries import by_name
from numguard_spacy.facts.fact import PRELIMINARY_BELOW
from numguard_spacy.facts.index import FactIndex
from numguard_spacy.grounding.deriving.figures import MOST_OPERANDS, Peer
from numguard_spacy.grounding.deriving.operands import Operands
from numguard_spacy.grounding.ruling.claim import Claim
from numguard_spacy.grounding.verdict import Verdict
from numguard_spacy.text.words import stem, stems


class Incidental:
    def __init__(self, facts: FactSet, index: FactIndex, operands: Operands) -> None:
        self._context = sorted(facts.context_values)
        self._index, self._operands = index, operands
        self._counts = [
            (key, sum(not value.is_total for value in values)) for key, values in sorted(index.by_key.items())
        ]

    def __call__(self, claim: Claim, peers: tuple[Peer, ...]) -> Verdict | None:
        quantity, stated = claim.quantity, claim.interval
        if stated.unit and stated.unit.kind in ("percent", "money"):
            return None
        for value in self._context:
            if stated.holds(value, None):
                return Verdict(quantity, claim.sentence, "grounded", (Fact("context", value),))
        if stated.unit or quantity.step < 1 or claim.binding.shape.is_implied:
            return None
        is_unknown = quantity.noun is not None and stem(quantity.noun) not in self._index.labels.by_word
        formula = self._sample_size(claim, peers, is_unknown) or self._subject_count(claim, is_unknown)
        return Verdict(quantity, claim.sentence, "derived", (), formula) if formula else None

    def _sample_size(self, claim: Claim, peers: tuple[Peer, ...], counts_unknown: bool) -> str | None:
        binding = claim.binding
        speaks_of_sample = "sample" in binding.cues
        if not (binding.shape.is_size or speaks_of_sample or counts_unknown):
            return None
        about = {entry for peer in peers for figure in peer.figures for entry in figure.entries[:1]}
        about.update(*(found for found in self._operands.selections(binding) if len(found) <= MOST_OPERANDS))
        is_threshold = (
            speaks_of_sample and claim.quantity.value == PRELIMINARY_BELOW
        )  # "fewer than 30 responses"
        for fact in (entry.fact for entry in by_name(about)):
            size = fact.sample_size
            if size is not None and (
                claim.interval.holds(Decimal(size), None) or (is_threshold and fact.is_preliminary)
            ):
                return f"the sample size of {fact.name} is {size}"
        return None

    def _subject_count(self, claim: Claim, counts_unknown: bool) -> str | None:
        """The count of a facet's values: "three regions", or "all three" of something unmeasured."""
        quantity, cues = claim.quantity, claim.binding.cues
        for key, count in self._counts if quantity.noun and quantity.bound == "exact" else ():
            is_key = stem(quantity.noun or "") in stems(key)
            if is_key and "rest" in cues and quantity.value == count - 1:  # "the other two regions"
                return f"the facts have {count} values of {key}, less one"
            if count == quantity.value and (is_key or (counts_unknown and "total" in cues)):
                return f"the facts have {count} values of {key}"
        return None
