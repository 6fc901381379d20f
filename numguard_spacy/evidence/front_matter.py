"""Tables that only describe their file: its contents, its sheets or its terms."""

import re
from collections.abc import Sequence
from itertools import pairwise

from numguard_spacy.document import Grid, Paragraph
from numguard_spacy.tables import Table
from numguard_spacy.tables.cells import LISTS, NUMBER, folded, kinds_of, text_of, words_of

_PAGE = re.compile(r"(?:[A-Z]-)?(\d{1,3})(?: ?[-–] ?\d{1,3})?")
_MOST_ENTRIES = 300
_TOP = 3  # rows
_PROSE = 100  # characters in a row
_RISING = 0.8  # of the entries: an appendix may be numbered anew


def is_contents(grid: Grid, above: Sequence[Paragraph]) -> bool:
    """Whether a grid has only names and rising numbers, under "Page" or in parts and items."""
    if len(grid.rows) > _MOST_ENTRIES:
        return False
    rows = [texts for row in grid.rows if (texts := [*filter(None, map(text_of, row))])]
    pages = [int(page[1]) for texts in rows if texts[1:] and (page := _PAGE.fullmatch(texts[-1]))]
    if len(pages) < 2 or sum(first <= second for first, second in pairwise(pages)) < _RISING * len(pages[1:]):
        return False
    is_headed = any(folded(texts[-1]).rstrip(".") in LISTS["pages"] for texts in rows[:_TOP])
    openings = {word for texts in rows for word in words_of(texts[0])[:1]}
    is_titled = any(folded(each.text) in LISTS["page_furniture"] for each in above[-1:])  # as any page may be
    has_parts = len(LISTS["divisions"] & openings) + is_titled > 1
    return (is_headed or has_parts) and not any(NUMBER in kinds_of(texts[1:-1]) for texts in rows)


def is_front_matter(table: Table) -> bool:
    """Whether a table only lists a workbook's sheets, terms or sources."""
    if not (table.grid.is_sheet and folded(table.grid.name) in LISTS["front_sheets"]):
        return False
    lines = [table.line(row) for row in table.body_rows[:_MOST_ENTRIES] if NUMBER in table.kinds[row]]
    is_prose = sum(map(len, lines)) > _PROSE * len(lines)
    return is_prose or not any(NUMBER in kinds.lstrip()[1:] for kinds in table.shapes)
