"""Tables that are one table's editions for several periods, such as a sheet for each month."""

import re
from collections import Counter

from numguard_spacy.facts.index import FactIndex
from numguard_spacy.facts.series import Series
from numguard_spacy.grounding.periods import is_like
from numguard_spacy.tables.time_forms import MONTH

_DATING = re.compile(rf"(?i)(?<![a-z]){MONTH}|\b(?:first|second|third|fourth)\b|[\W\d_]")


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
