"""Which axis of a table has the labels. Grounding reads every facet alike, so this mostly decides names."""

from collections.abc import Mapping, Sequence
from itertools import islice

from numguard_spacy.evidence.steps import Heading, heading_of
from numguard_spacy.evidence.stubs import are_codes
from numguard_spacy.evidence.times import NO_TIME
from numguard_spacy.quantities.headings import NO_MEASURE, stated_measure
from numguard_spacy.quantities.unit_table import CURRENCY_SIGNS
from numguard_spacy.tables import Table
from numguard_spacy.tables.cells import NUMBER, folded

_LONGEST_KEY = 50  # characters
_SAMPLE = 200  # rows


def names_measures(table: Table, stub: int, paths: Mapping[int, Sequence[Heading]]) -> bool:
    """Whether the names in a stub column are measures. `paths` has the headings of each value column."""
    headings = [each for path in paths.values() for each in path]
    if any(each.size is not None for each in headings):
        return True
    if any(each.name and each.said.measure != NO_MEASURE for each in headings):
        return False
    texts = table.sample(stub)
    names = [heading_of(text, "label") for text in islice(dict.fromkeys(texts), _SAMPLE)]
    if are_codes(texts) or not any(each.name or each.statistics for each in names):
        return False
    if any(each.said.measure != NO_MEASURE or each.statistics for each in names):
        return True
    units_vary = all(len(_signs(table, at)) > 1 for at in table.value_columns)
    if corner_name(table.heading(stub)) not in ("", "name"):
        return units_vary and len(paths) > 1
    is_unnamed = not all(
        any(each.name.strip("0123456789") or each.is_total for each in path) for path in paths.values()
    )
    return units_vary or is_unnamed or any(each.time != NO_TIME or each.scenario for each in headings)


def corner_name(text: str) -> str:
    """What the text over a column of names calls them, unless it speaks of the whole table."""
    is_title = len(text) > _LONGEST_KEY or stated_measure(text).scale > 1 or _sign(text)
    heading = heading_of(text, "column")
    return (
        ""
        if is_title or heading.time != NO_TIME or folded(text) == "time"
        else folded(heading.name or heading.word)
    )


def _signs(table: Table, column: int) -> set[str]:
    rows = (row for row in table.body_rows[:_SAMPLE] if table.kind(row, column) == NUMBER)
    return {_sign(table.figure(row, column)) for row in rows}


def _sign(text: str) -> str:
    return "".join(sign for sign in f"%{CURRENCY_SIGNS}" if sign in text)
