"""Bare numbers that are no fact's value: a context value, or the size of a fact's sample."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from numguard_spacy.facts import Fact, FactSet
from numguard_spacy.facts.fact import PRELIMINARY_BELOW
from numguard_spacy.grounding.matching import interval
from numguard_spacy.grounding.tokens import tokenize
from numguard_spacy.grounding.verdict import Verdict
from numguard_spacy.quantities.quantity import Quantity
from numguard_spacy.text.words import stems

_NEIGHBOURS = 8  # figures on either side, whose sample a number may be
_REACH = 40  # characters in which "sample" or "based on" may stand


def with_incidentals(verdicts: Sequence[Verdict], text: str, facts: FactSet) -> Iterator[Verdict]:
    """The verdicts, with each such number supported."""
    for at, verdict in enumerate(verdicts):
        quantity = verdict.claim
        if verdict.problem and isinstance(quantity, Quantity):
            near = verdicts[max(0, at - _NEIGHBOURS) : at + _NEIGHBOURS]
            found = _context_value(verdict, quantity, facts) or _sample_size(
                verdict, quantity, near, text, facts
            )
            yield found or verdict
        else:
            yield verdict


def _context_value(verdict: Verdict, quantity: Quantity, facts: FactSet) -> Verdict | None:
    if quantity.unit and quantity.unit.kind in ("percent", "points", "money"):
        return None
    stated = interval(quantity, facts)
    values = (value for value in facts.context_values if value == quantity.value or stated.holds(value, None))
    value = next(values, None)
    return (
        None if value is None else Verdict(quantity, verdict.sentence, "grounded", (Fact("context", value),))
    )


def _sample_size(
    verdict: Verdict, quantity: Quantity, near: Sequence[Verdict], text: str, facts: FactSet
) -> Verdict | None:
    if quantity.unit or quantity.step < 1:
        return None
    sentence = verdict.sentence
    about = [
        f
        for other in near
        if not other.problem and other.sentence.block == sentence.block
        for f in other.facts
    ]
    about = about or [entry.fact for best, _ in verdict.candidates[:1] for entry in best.figure.entries]
    sampled = [(fact, fact.sample_size) for fact in about if fact.sample_size is not None]
    if not sampled:
        return None
    stretches = [(max(sentence.start, quantity.start - _REACH), min(sentence.end, quantity.end + _REACH))]
    if sentence.table:
        stretches += [(cell.start, cell.end) for cell in sentence.table.headings(sentence)[1]]
    is_sample = any("size" in token.cues for stretch in stretches for token in tokenize(text, *stretch, ()))
    counted = set(stems(quantity.noun or ""))
    stated = interval(quantity, facts)
    for fact, size in sampled:
        counts_others = counted and counted.isdisjoint(stems(f"{fact.label} {fact.unit}"))
        if not (is_sample or counts_others or quantity.link == "out of"):
            continue
        is_threshold = (
            quantity.bound == "under" and quantity.value == PRELIMINARY_BELOW and fact.is_preliminary
        )
        if is_threshold or stated.holds(Decimal(size), None):
            return Verdict(quantity, sentence, "derived", (), f"the sample size of {fact.name} is {size}")
    return None
