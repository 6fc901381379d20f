"""Reading a setting from any form that a caller may give it in."""

from collections.abc import Iterable
from functools import lru_cache
from os import PathLike
from pathlib import Path
from typing import Any

from numguard_spacy.errors import InputError, brief
from numguard_spacy.evidence import load_evidence
from numguard_spacy.facts import Fact, FactSet
from numguard_spacy.files import expanded
from numguard_spacy.quantities.dates import parse_period
from numguard_spacy.quantities.period import Period

NO_FACTS = FactSet()


def as_fact_set(facts: Any, fiscal_year_end: int | None = None) -> FactSet:
    """A fact set from itself, its JSON form, a list of facts, its files' paths or globs, or None."""
    if isinstance(facts, FactSet):
        return facts
    if facts is None:
        return NO_FACTS
    if isinstance(facts, str | PathLike):
        facts = [facts]
    if isinstance(facts, list | tuple) and facts and all(isinstance(path, str | PathLike) for path in facts):
        return load_evidence(expanded([Path(path) for path in facts]), fiscal_year_end)
    if isinstance(facts, list | tuple):
        return FactSet(fact if isinstance(fact, Fact) else Fact.from_dict(fact) for fact in facts)
    return FactSet.from_dict(facts)


def as_texts(texts: Iterable[str] | None) -> tuple[str, ...]:
    """Some texts as a tuple. One text alone is not a list of its letters."""
    return (texts,) if isinstance(texts, str) else tuple(texts or ())


def as_period(period: object, fiscal_year_end: int | None = None) -> Period | None:
    return None if period is None or period == "" else _parsed_period(str(period), fiscal_year_end)


@lru_cache(maxsize=256)
def _parsed_period(text: str, fiscal_year_end: int | None) -> Period:
    if (period := parse_period(text, fiscal_year_end)) is None:
        raise InputError(
            f"{brief(text)} is not a period. Write it like 2026, 2026-Q3, 2026-09 or 2026-09-30."
        )
    return period
