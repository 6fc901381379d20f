"""Shared facts together with one draft's source passages."""

from collections.abc import Sequence

from numguard_spacy.facts import FactSet
from numguard_spacy.grounding.judge import Judge
from numguard_spacy.grounding.passages import content_words
from numguard_spacy.grounding.verdict import Verdict
from numguard_spacy.quantities.period import Period
from numguard_spacy.quantities.quantity import Reading
from numguard_spacy.quantities.reader import Reader
from numguard_spacy.text.layout import Layout

_REACH = 150  # characters on either side of a number in which its own words stand
_SHARED_WORDS = 2  # from which on a passage and a sentence speak of the same thing


class WithSources:
    """Judges by the facts and by the passages apart, so that new passages do not index the facts again."""

    def __init__(self, by_facts: Judge, facts: FactSet, reader: Reader, sources: Sequence[str]) -> None:
        settings = FactSet(abs_tol=facts.abs_tol, rel_tol=facts.rel_tol, aliases=facts.aliases)
        self._by_facts, self._by_sources = by_facts, Judge(settings, reader, sources)

    def __call__(self, layout: Layout, reading: Reading, period: Period | None) -> list[Verdict]:
        others = {verdict.claim.start: verdict for verdict in self._by_sources(layout, reading, period)}
        return [
            _better(verdict, others.get(verdict.claim.start), layout.text)
            for verdict in self._by_facts(layout, reading, period)
        ]


def _better(by_facts: Verdict, by_sources: Verdict | None, text: str) -> Verdict:
    if not (by_facts.problem and by_sources):
        return by_facts
    if by_sources.problem:
        return (
            by_sources
            if by_facts.problem == "value" and not by_facts.expected and by_sources.facts
            else by_facts
        )
    if not by_facts.expected:
        return by_sources
    # The text selects a fact, so a passage supports the number only if it speaks of the same thing.
    start, sentence = by_facts.claim.start, by_facts.sentence
    said = content_words(text[max(sentence.start, start - _REACH) : min(sentence.end, start + _REACH)])
    quoted = content_words(" ".join(fact.sentence or "" for fact in by_sources.facts))
    return by_sources if sum(word.isalpha() for word in said & quoted) >= _SHARED_WORDS else by_facts
