"""Editions of one table for several periods or subjects: a sheet for each month or shop."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import PurePath

from numguard_spacy.facts import Fact
from numguard_spacy.facts.index import FactIndex
from numguard_spacy.facts.series import Series
from numguard_spacy.grounding.periods import is_like
from numguard_spacy.tables.time_forms import MONTH

_Table = tuple[str, str, str]  # its file, its name and its title

_DATING = re.compile(rf"(?i)(?<![a-z]){MONTH}|\b(?:first|second|third|fourth)\b|[\W\d_]")
_LONGEST_NAME = 3  # words. Titles that differ by more describe their tables, and name no subject.
_WORD = re.compile(r"[^\W\d_]{2,}")


def mark_outdated(index: FactIndex) -> None:
    """A figure with no period is of the latest edition, whichever table it seems to be from."""
    undated = {
        table: _DATING.sub("", table[2]).casefold() for table in {s.table for s in index.series} if table
    }
    editions = Counter(undated.values())
    groups: dict[object, list[Series]] = {}
    for series in index.series:
        if series.table and editions[title := undated[series.table]] > 1 and series.periods:
            groups.setdefault((title, series.names, series.roles, series.unit), []).append(series)
    for group in groups.values():
        latest = max((each.periods[-1] for each in group), key=lambda period: period.last)
        for series in group:
            if series.periods[-1].last < latest.last and is_like(series.periods[-1], latest):
                series.outdated_by = latest


def table_subjects(facts: Sequence[Fact]) -> dict[_Table, str]:
    """Where only a few words of a title or of a file's name tell like figures apart, those words."""
    tables = [(each.file, each.table, each.title) if (each := fact.origin) else None for fact in facts]
    if len(set(tables)) < 2:
        return {}
    having: dict[object, dict[_Table, object]] = {}
    for fact, table in zip(facts, tables, strict=True):
        if table and fact.label and fact.origin and not fact.origin.is_path:
            key = fact.label, fact.unit, fact.period, *fact.about.values()
            having.setdefault(key, {})[table] = fact.value
    clashes = Counter(tuple(each) for each in having.values() if len(set(each.values())) > 1)
    sizes = Counter(tables)
    groups = (group for group, count in clashes.items() if all(2 * count > sizes[each] for each in group))
    return {table: words for group in groups for table, words in _differences(group).items()}


def _differences(tables: Sequence[_Table]) -> dict[_Table, str]:
    """Nothing, if some table has no words of its own or more than a name has."""
    said = {each: _WORD.findall(f"{each[2]} {PurePath(each[0]).stem}") for each in tables}
    shared = set.intersection(*({word.casefold() for word in words} for words in said.values()))
    owns = {
        table: {word.casefold(): word for word in words if word.casefold() not in shared}
        for table, words in said.items()
    }
    is_named = all(0 < len(own) <= _LONGEST_NAME for own in owns.values())
    return {table: " ".join(own.values()) for table, own in owns.items()} if is_named else {}
