"""Builds the index of a fact set and its source passages."""

from collections.abc import Sequence
from decimal import Decimal

from numguard_spacy.facts import Fact, FactSet
from numguard_spacy.facts.index import FactIndex
from numguard_spacy.grounding.passages import content_words, statements
from numguard_spacy.quantities.period import parse_canonical
from numguard_spacy.quantities.reader import Reader


def build_index(facts: FactSet, reader: Reader, sources: Sequence[str]) -> FactIndex:
    index = FactIndex(facts.aliases)
    for fact in facts:
        unit = reader.unit(fact.unit) if fact.unit else None
        period = parse_canonical(fact.period) if fact.period else None
        if not fact.sentence:
            index.add(fact, unit, period)
            continue
        stated = list(statements(fact.sentence, reader, period))
        own = next((each for each in stated if _states(each, fact)), None)
        if own and not fact.period:
            period = own.period
        index.add(fact, unit, period, own.words if own else content_words(fact.sentence))
        for each in stated:
            if each is not own and fact.value is not None:
                extra = Fact(fact.name, each.value, each.unit and each.unit.name, about=fact.about, sentence=fact.sentence, sample_size=fact.sample_size)
                index.add(extra, each.unit, each.period, each.words)
    for number, passage in enumerate(sources):
        for each in statements(passage, reader):
            fact = Fact(f"source[{number}]", each.value, each.unit and each.unit.name, sentence=each.sentence)
            index.add(fact, each.unit, each.period, each.words)
    index.finish()
    return index


def _states(statement, fact: Fact) -> bool:  # type: ignore[no-untyped-def]
    """Whether a number in a fact's sentence is the fact's own value, perhaps rounded."""
    if not (statement.quantity and isinstance(fact.value, Decimal)):
        return bool(statement.value == fact.value)
    return bool(abs(abs(statement.value) - abs(fact.value)) <= statement.quantity.step)
