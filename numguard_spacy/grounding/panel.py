"""Facts, passages and prompts each judge a text apart, so that new passages do not index the facts again."""

from typing import NamedTuple

from numguard_spacy.facts import Fact, FactSet
from numguard_spacy.facts.index import FactIndex
from numguard_spacy.grounding.incidental import with_incidentals
from numguard_spacy.grounding.indexing import add_facts
from numguard_spacy.grounding.judge import Judge
from numguard_spacy.grounding.passages import add_passage
from numguard_spacy.grounding.verdict import Verdict
from numguard_spacy.quantities.period import Period
from numguard_spacy.quantities.quantity import Reading
from numguard_spacy.quantities.reader import Reader
from numguard_spacy.text.layout import Layout

_CLEARLY_BETTER = 0.5  # how far a passage's words must outscore a fact's, to support a figure against it


class Panel:
    """The judges of one fact set, the most trusted first."""

    def __init__(self, facts: FactSet, reader: Reader) -> None:
        self._facts = facts
        by_facts, worded = _indexed(facts, reader)
        owners = [
            (passage, Fact(passage.name or f"sources[{at}]", None))
            for at, passage in enumerate(facts.passages)
        ]
        texts = [
            worded + [(passage.text, owner) for passage, owner in owners if not passage.is_prompt],
            [(passage.text, owner) for passage, owner in owners if passage.is_prompt],
        ]
        self._judges = [_by_prose(each, facts, reader) for each in texts if each]
        if not by_facts.is_empty or not self._judges:
            self._judges.insert(0, by_facts)

    def __call__(self, layout: Layout, reading: Reading, period: Period | None) -> list[Verdict]:
        first, *others = self._judges
        verdicts = first(layout, reading, period)
        for judge in others:
            if any(verdict.problem for verdict in verdicts):
                opinions = {verdict.claim.start: verdict for verdict in judge(layout, reading, period)}
                verdicts = [_better(verdict, opinions.get(verdict.claim.start)) for verdict in verdicts]
        return list(with_incidentals(verdicts, layout.text, self._facts))


class _Indexed(NamedTuple):
    by_facts: Judge
    worded: list[tuple[str, Fact]]  # the facts whose sentences are read as prose


# The facts that were last given with passages. Drafts often bring passages of their own to the same facts.
_LAST: list[tuple[FactSet, Reader, _Indexed]] = []


def _indexed(facts: FactSet, reader: Reader) -> _Indexed:
    for other, own_reader, found in _LAST[:]:
        if other.facts is facts.facts and own_reader is reader and _settings(other) == _settings(facts):
            return found
    index = FactIndex(facts.aliases)
    add_facts(index, (fact for fact in facts if fact.label or not fact.sentence), reader)
    found = _Indexed(Judge(index, facts), [(f.sentence, f) for f in facts if f.sentence and _is_prose(f)])
    if facts.passages:
        _LAST[:] = [(facts, reader, found)]
    return found


def _settings(facts: FactSet) -> object:
    return (
        facts.aliases,
        facts.context_values,
        facts.abs_tol,
        facts.rel_tol,
        facts.period,
        facts.fiscal_year_end,
    )


def _by_prose(texts: list[tuple[str, Fact]], facts: FactSet, reader: Reader) -> Judge:
    index = FactIndex(facts.aliases)
    for text, owner in texts:
        add_passage(index, text, owner, reader)
    return Judge(index, facts)


def _is_prose(fact: Fact) -> bool:
    """Whether a fact's sentence says more than its facets do."""
    return (
        not fact.label
        or sum(word[0].isdigit() or word[1:2].isdigit() for word in (fact.sentence or "").split()) > 1
    )


def _better(first: Verdict, second: Verdict | None) -> Verdict:
    if not (first.problem and second):
        return first
    if second.problem:
        return (
            second
            if not first.expected and (second.expected or (second.facts and not first.facts))
            else first
        )
    if first.expected and first.candidates and second.candidates:
        own = max((candidate.score for candidate, agrees in second.candidates if agrees), default=0)
        return second if own > first.candidates[0][0].score - _CLEARLY_BETTER else first
    return second
