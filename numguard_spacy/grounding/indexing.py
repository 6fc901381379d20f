"""Builds the index of a fact set and its source passages."""

import re
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from numguard_spacy.facts import Fact, FactSet
from numguard_spacy.facts.index import FactIndex
from numguard_spacy.grounding.mentions.mention import VAGUE
from numguard_spacy.grounding.passages import Passage, Statement, capitalised_words, content_words
from numguard_spacy.quantities.period import Period, parse_canonical
from numguard_spacy.quantities.quantity import Unit
from numguard_spacy.quantities.reader import Reader

_DIGITS_BUT_A_YEAR = re.compile(r"\b(?:19|20)\d\d\b|(\d+)")


class _Worded(NamedTuple):
    fact: Fact
    unit: Unit | None
    period: Period | None
    words: frozenset[str]


def build_index(facts: FactSet, reader: Reader, sources: Sequence[str]) -> FactIndex:
    index = FactIndex(facts.aliases)

    @cache
    def has_several_numbers(pattern: str) -> bool:
        return len(list(Passage(pattern, reader).statements())) > 1

    worded: list[_Worded] = []
    for fact in facts:
        unit = reader.unit(fact.unit) if fact.unit else None
        period = parse_canonical(fact.period) if fact.period else None
        # Sentences made from one template read alike, so one of them is read for all.
        if fact.sentence and (not fact.label or has_several_numbers(_pattern(fact, fact.sentence))):
            worded += _with_sentence(fact, fact.sentence, unit, period, reader)
        else:
            index.add(fact, unit, period)
    for number, passage in enumerate(sources):
        owner = Fact(f"source[{number}]", None)
        worded += (_as_fact(each, owner) for each in Passage(passage, reader).statements())
    index.proper_names = _proper_names(worded) - VAGUE
    for each in worded:
        index.add(*each)
    index.finish()
    return index


def _proper_names(worded: list[_Worded]) -> set[str]:
    """Words with a capital inside a sentence, and first words of sentences that differ in no other."""
    names: set[str] = set()
    for sentence in {each.fact.sentence or "" for each in worded}:
        names |= capitalised_words(sentence)
    openers: dict[frozenset[str], set[str]] = {}
    for each in worded:
        opener = content_words((each.fact.sentence or "").partition(" ")[0]) & each.words
        if len(opener) == 1 and each.words - opener - names:
            openers.setdefault(each.words - opener, set()).update(opener)
    return names.union(*(words for words in openers.values() if len(words) > 1))


def _pattern(fact: Fact, sentence: str) -> str:
    """A fact's sentence without its subjects, and with any digits as ones."""
    for subject in fact.about.values():
        sentence = sentence.replace(subject, "X") if not subject.isdigit() else sentence
    return _DIGITS_BUT_A_YEAR.sub(lambda match: "1" * len(match[1]) if match[1] else match[0], sentence)


def _with_sentence(
    fact: Fact, sentence: str, unit: Unit | None, period: Period | None, reader: Reader
) -> list[_Worded]:
    """A fact with its sentence's words, and the other numbers there with theirs."""
    if fact.value is None:
        return []
    stated = list(Passage(sentence, reader, period).statements())
    own = next((each for each in stated if _states(each, fact)), None)
    words = own.words if own else content_words(sentence)
    others = (_as_fact(each, fact) for each in stated if each is not own)
    return [_Worded(fact, unit, period or (own.period if own else None), words), *others]


def _as_fact(statement: Statement, owner: Fact) -> _Worded:
    value, _, unit, words, period, sentence = statement
    name = unit.name if unit else None
    fact = replace(owner, value=value, unit=name, label=None, period=None, sentence=sentence)
    return _Worded(fact, unit, period, words)


def _states(statement: Statement, fact: Fact) -> bool:
    """Whether a number in a fact's sentence is the fact's own value, perhaps rounded."""
    if isinstance(statement.value, Decimal) and isinstance(fact.value, Decimal):
        return abs(abs(statement.value) - abs(fact.value)) <= statement.step
    return statement.value == fact.value
