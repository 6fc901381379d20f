"""Builds the index of a fact set and its source passages."""

import re
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from functools import cache

from numguard_spacy.facts import Fact, FactSet
from numguard_spacy.facts.index import FactIndex
from numguard_spacy.grounding.passages import Passage, Statement, content_words, proper_names
from numguard_spacy.quantities.period import Period, parse_canonical
from numguard_spacy.quantities.quantity import Unit
from numguard_spacy.quantities.reader import Reader

_DIGITS_BUT_A_YEAR = re.compile(r"\b(?:19|20)\d\d\b|(\d+)")


def build_index(facts: FactSet, reader: Reader, sources: Sequence[str]) -> FactIndex:
    index = FactIndex(facts.aliases)

    @cache
    def has_several_numbers(pattern: str) -> bool:
        return len(list(Passage(pattern, reader).statements())) > 1

    for fact in facts:
        unit = reader.unit(fact.unit) if fact.unit else None
        period = parse_canonical(fact.period) if fact.period else None
        # Sentences made from one template read alike, so one of them is read for all.
        if fact.sentence and (not fact.label or has_several_numbers(_pattern(fact, fact.sentence))):
            _add_with_sentence(index, fact, fact.sentence, unit, period, reader)
        else:
            index.add(fact, unit, period)
    for number, passage in enumerate(sources):
        index.proper_names |= proper_names(passage)
        for each in Passage(passage, reader).statements():
            _add_statement(index, each, Fact(f"source[{number}]", None))
    index.finish()
    return index


def _pattern(fact: Fact, sentence: str) -> str:
    """A fact's sentence without its subjects, and with any digits as ones."""
    for subject in fact.about.values():
        sentence = sentence.replace(subject, "X") if not subject.isdigit() else sentence
    return _DIGITS_BUT_A_YEAR.sub(lambda match: "1" * len(match[1]) if match[1] else match[0], sentence)


def _add_with_sentence(
    index: FactIndex, fact: Fact, sentence: str, unit: Unit | None, period: Period | None, reader: Reader
) -> None:
    """Index a fact under its sentence's words, and the other numbers there under theirs."""
    if fact.value is None:
        return
    stated = list(Passage(sentence, reader, period).statements())
    own = next((each for each in stated if _states(each, fact)), None)
    index.add(
        fact, unit, period or (own.period if own else None), own.words if own else content_words(sentence)
    )
    index.proper_names |= proper_names(sentence)
    for each in stated:
        if each is not own:
            _add_statement(index, each, fact)


def _add_statement(index: FactIndex, statement: Statement, owner: Fact) -> None:
    value, _, unit, words, period, sentence = statement
    fact = replace(owner, value=value, unit=unit and unit.name, label=None, period=None, sentence=sentence)
    index.add(fact, unit, period, words)


def _states(statement: Statement, fact: Fact) -> bool:
    """Whether a number in a fact's sentence is the fact's own value, perhaps rounded."""
    if isinstance(statement.value, Decimal) and isinstance(fact.value, Decimal):
        return abs(abs(statement.value) - abs(fact.value)) <= statement.step
    return statement.value == fact.value
