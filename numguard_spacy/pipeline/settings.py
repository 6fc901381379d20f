"""A draft's own settings, and reading a setting from any form that a caller may give it in."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from os import PathLike
from typing import Any, NamedTuple

from numguard_spacy.errors import InputError, brief
from numguard_spacy.facts import Fact, FactSet
from numguard_spacy.quantities.dates import parse_period
from numguard_spacy.quantities.period import Period

NO_FACTS = FactSet()


class DraftSettings(NamedTuple):
    """What one draft brings of its own. None leaves the component's setting in force."""

    facts: FactSet | None = None
    sources: Sequence[str] | None = None
    required_names: Sequence[str] | None = None
    period: object = None
    first_edition: bool | None = None


def as_fact_set(facts: Any) -> FactSet:
    """A fact set from itself, its JSON form, a list of facts, its file's path or None."""
    if isinstance(facts, FactSet):
        return facts
    if facts is None:
        return NO_FACTS
    if isinstance(facts, str | PathLike):
        return FactSet.load(facts)
    if isinstance(facts, list | tuple):
        return FactSet(fact if isinstance(fact, Fact) else Fact.from_dict(fact) for fact in facts)
    return FactSet.from_dict(facts)


def as_texts(texts: Iterable[str] | None) -> tuple[str, ...]:
    """Some texts as a tuple. One text alone is not a list of its letters."""
    return (texts,) if isinstance(texts, str) else tuple(texts or ())


def as_period(period: object) -> Period | None:
    return None if period is None or period == "" else _parsed_period(str(period))


@lru_cache(maxsize=256)
def _parsed_period(text: str) -> Period:
    if (period := parse_period(text)) is None:
        raise InputError(
            f"{brief(text)} is not a period. Write it like 2026, 2026-Q3, 2026-09 or 2026-09-30."
        )
    return period
