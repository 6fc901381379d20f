"""Rows and columns that only say more of their neighbour, such as "95% CI" or "% of sales"."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from numguard_spacy.evidence.figures import shown_figures
from numguard_spacy.evidence.meaning import SECTION_KEYS, Meaning
from numguard_spacy.evidence.steps import Heading
from numguard_spacy.tables import Step, Table
from numguard_spacy.tables.cells import LISTS, NUMBER, words_of

_OF_ROW = frozenset(["CI", "SE", "SD", "range", "IQR", "p-value"])
_OF_COLUMN = frozenset(["CI", "SE", "SD", "IQR", "lower", "upper"])  # a p-value compares all the columns
_SHARE_OF = re.compile(r"(?i)(?:as an? )?(?:%|percent(?:age)?) of (?:\w+ ){0,2}(\w+)")
_SAMPLE = 20  # rows


def join_row(row: Meaning, above: Meaning, recurs: Callable[[], bool]) -> Meaning | None:
    """The meaning of a row that holds more of the named row above it, or None for any other."""
    if not above.label:
        return None
    unnamed = [each for each in row.roles if not each.name]
    if row.label in (None, above.about.get("section")):
        if any(_OF_ROW.intersection(each.statistics[:1]) for each in unnamed):
            return replace(above, roles=(*row.roles, *(replace(each, statistics=()) for each in above.roles)))
        if any(each.scenario.startswith("change") for each in unnamed):
            return replace(above, roles=row.roles, outer=())
    elif _is_relative(row.label or "", recurs) and above.label not in row.about.values():
        key = next((key for key in SECTION_KEYS if key not in row.about), SECTION_KEYS[-1])
        return replace(row, about=row.about | {key: above.label})
    return None


def _is_relative(name: str, recurs: Callable[[], bool]) -> bool:
    """Whether a name says what a figure is set against, and not what it is: "% of sales", "Margin"."""
    share = _SHARE_OF.fullmatch(name)
    if share and share[1].lower() in LISTS["wholes_of_shares"]:
        return True
    return bool(share or words_of(name) in (("margin",), ("growth",))) and recurs()


def join_columns(
    table: Table, columns: dict[int, Meaning], read: Callable[[Sequence[Step]], list[Heading]]
) -> None:
    """Give a column such as "95% CI" the name and the unit of the estimate on its left."""
    owner = None
    for at in columns:
        steps = table.column_path(at)
        own = read(steps[-1:])
        if not own or own[0].name or not _OF_COLUMN.intersection(own[0].statistics[:1]):
            owner = at if own and own[0].name and own[0].size is None else None
        elif owner and table.column_path(owner)[:-1] == steps[:-1] and _may_qualify(table, at, owner):
            inherited = (replace(each, statistics=(), size=None) for each in columns[owner].roles)
            columns[at] = replace(columns[owner], roles=(*own, *inherited))


def _may_qualify(table: Table, aside: int, estimate: int) -> bool:
    """Whether a column's intervals hold the estimates beside them, unlike those of a difference."""
    for row in (row for row in table.body_rows[:_SAMPLE] if table.kind(row, estimate) == NUMBER):
        ends = [each.value for each in shown_figures(table, row, aside) if each.value is not None]
        values = [each.value for each in shown_figures(table, row, estimate)[:1] if each.value is not None]
        if len(ends) == 2 and values and not min(ends) <= values[0] <= max(ends):
            return False
    return table.heading(aside).lower() not in ("from", "to")
