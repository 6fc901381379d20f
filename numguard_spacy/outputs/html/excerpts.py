"""The part of a source table around the cells that a figure rests on."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from numguard_spacy.evidence import Excerpt, excerpt
from numguard_spacy.facts import Fact, FactSet

_MOST_CELLS = 12  # for one figure; the other operands of a long sum are only listed
_AROUND = 2  # rows and columns on each side of a marked cell


class Row(NamedTuple):
    number: int
    is_heading: bool
    cells: tuple[tuple[str, bool], ...]  # each text, and whether it is marked


class Window(NamedTuple):
    """Some rows and columns of a table, under the numbers and letters that they have in their file."""

    title: str
    letters: tuple[str, ...]
    rows: tuple[Row, ...]


def windows(cited: Iterable[Fact], facts: FactSet) -> list[Window]:
    """One for each table that the facts come from, with their cells marked."""
    tables: dict[object, list[Excerpt]] = defaultdict(list)
    for origin in list(dict.fromkeys(fact.origin for fact in cited if fact.origin))[:_MOST_CELLS]:
        if found := excerpt(facts, origin, _AROUND):
            header = tuple(found.row_numbers[: found.header_rows])
            tables[origin.file, origin.table, origin.title, header].append(found)
    return list(map(_joined, tables.values()))


def _joined(parts: Sequence[Excerpt]) -> Window:
    texts: dict[int, dict[str, str]] = defaultdict(dict)
    wanted: set[str] = set()
    for part in parts:
        letters = part.column_letters
        wanted.update(
            letters[: part.header_columns], letters[max(0, part.column - _AROUND) : part.column + _AROUND + 1]
        )
        for number, row in zip(part.row_numbers, part.rows, strict=True):
            texts[number].update(zip(letters, row, strict=True))
    marked = {(part.row_numbers[part.row], part.column_letters[part.column]) for part in parts}
    header = parts[0].row_numbers[: parts[0].header_rows]
    shown = tuple(sorted(wanted, key=lambda letter: (len(letter), letter)))
    rows = (
        Row(number, number in header, tuple((row.get(it, ""), (number, it) in marked) for it in shown))
        for number, row in sorted(texts.items())
    )
    return Window(parts[0].title, shown, tuple(rows))
