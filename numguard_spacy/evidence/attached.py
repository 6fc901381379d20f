"""The evidence that comes with one draft: its `sources`, `tables`, `data` and `messages`."""

from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from numguard_spacy.errors import InputError, brief, naming
from numguard_spacy.evidence import load_sources, table_facts
from numguard_spacy.evidence.data import Gatherer, Scope
from numguard_spacy.evidence.messages import field, gather_messages
from numguard_spacy.facts import FactSet


def with_attached(
    facts: FactSet, sources: Any = (), tables: Any = (), data: Any = None, messages: Any = ()
) -> FactSet:
    """The facts and all the rest, as one set. With nothing to add, it is the same object."""
    sources = source_list(sources)
    if not sources and data is None and _is_empty(tables) and _is_empty(messages):
        return facts
    year_end = facts.fiscal_year_end
    gatherer = Gatherer(year_end)
    for number, source in enumerate(sources):
        if isinstance(source, str):
            with naming(name := f"sources[{number}]"):
                gatherer.add(source, name, Scope())
    if data is not None:
        with naming("data"):
            gatherer.add(data, "data", Scope())
    if not _is_empty(messages):
        gather_messages(messages, gatherer)
    found = [gatherer.fact_set()]
    if not _is_empty(tables):
        found.append(table_facts(tables, year_end))
        if (
            not sources
            and data is None
            and _is_empty(messages)
            and facts == FactSet(fiscal_year_end=year_end)
        ):
            return found[-1]  # whose index may be there already
    if paths := [source for source in sources if isinstance(source, Path)]:
        found.append(load_sources(paths, year_end))
    return joined(facts, *found)


def joined(facts: FactSet, *others: FactSet) -> FactSet:
    """Like `merged`. Where no fact is added, the result shares the facts, however many they are."""
    if any(other.facts or other.period or other.tables for other in others):
        return facts.merged(*others)
    passages = tuple(passage for other in others for passage in other.passages)
    year_end = next(filter(None, (each.fiscal_year_end for each in (facts, *others))), None)
    if not passages and year_end == facts.fiscal_year_end:
        return facts
    return twin(facts, passages=facts.passages + passages, fiscal_year_end=year_end)


def twin(facts: FactSet, **changes: object) -> FactSet:
    """Another set that shares these facts and tables, with no pass over them."""
    other = object.__new__(FactSet)
    vars(other).update(vars(facts), **changes)
    return other


def source_list(sources: Any) -> list[str | Path]:
    """Each source as its text, or as the path of its file."""
    if isinstance(sources, str | PathLike | Mapping) or field(sources, "page_content") is not None:
        sources = [sources] if sources else []
    if not isinstance(sources, Iterable | None) or isinstance(sources, bytes):
        raise InputError(f'"sources" must be a list of texts, not {brief(sources)}')
    found: list[str | Path] = []
    for number, source in enumerate(() if sources is None else sources):
        text = source if isinstance(source, str) else field(source, "text", "page_content")
        if not isinstance(text, str) and not isinstance(source, PathLike):
            raise InputError(
                f'"sources" must be a list of texts, {{"text": ...}} objects or LangChain documents, '
                f"but sources[{number}] is {brief(source)}"
            )
        found.append(Path(source) if isinstance(source, PathLike) else text)
    return found


def _is_empty(items: Any) -> bool:
    return items is None or (isinstance(items, list | tuple) and not items)
