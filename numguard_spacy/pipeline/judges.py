"""One judge for each fact set, which lives as long as the set does."""

from collections.abc import Callable, Sequence
from copy import copy
from functools import lru_cache, partial
from weakref import WeakKeyDictionary

from numguard_spacy.facts import FactSet
from numguard_spacy.grounding.membership import Membership, Threshold
from numguard_spacy.grounding.opinions import Panel
from numguard_spacy.grounding.verdict import Verdict
from numguard_spacy.quantities.period import Period
from numguard_spacy.quantities.quantity import Reading
from numguard_spacy.quantities.reader import Reader
from numguard_spacy.text.layout import Layout

Judging = Callable[[Layout, Reading, Period | None], list[Verdict]]

RULES: dict[str, Callable[[FactSet, Reader, Sequence[str]], Judging]] = {
    "default": Panel,
    "membership": Membership,
    "threshold": Threshold,
}

_JUDGES_PER_SET = 8  # one for each rule, reader and list of sources in recent use
_BUILDERS: WeakKeyDictionary[FactSet, Callable[..., Judging]] = WeakKeyDictionary()


def judge_for(facts: FactSet, rule: str, reader: Reader, sources: tuple[str, ...]) -> Judging:
    if (build := _BUILDERS.get(facts)) is None:
        # The judges get a shallow copy: holding the set itself, they would keep their own key alive.
        build = _BUILDERS[facts] = lru_cache(_JUDGES_PER_SET)(partial(_build, copy(facts)))
    if sources and facts and isinstance(shared := build(rule, reader, ()), Panel):
        return Panel(facts, reader, sources, shared)
    return build(rule, reader, sources)


def _build(facts: FactSet, rule: str, reader: Reader, sources: tuple[str, ...]) -> Judging:
    return RULES[rule](facts, reader, sources)
