"""The part of a source table around the cells that a figure rests on."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

from numguard_spacy.evidence import Excerpt, excerpt
from numguard_spacy.facts import Fact, FactSet
from numguard_spacy.outputs.escaping import xml_safe

_MOST_CELLS = 12  # for one figure; the other operands of a long sum are only listed
_AROUND = 2  # rows and columns on each side of a marked cell


class Window(NamedTuple):
    """Some rows and columns of a table, under the numbers and letters that they have in their file."""

    title: str
    letters: tuple[str, ...]
    header_rows: int
    rows: tuple[tuple[str, ...], ...]  # each opens with its number
    marked: tuple[str, ...]  # addresses, such as D7
    noted: tuple[str, ...]  # those of the later groups


def windows(groups: Sequence[Iterable[Fact]], facts: FactSet) -> list[list[Window]]:
    """For each group of facts, its tables. A table that several groups share goes with the first."""
    tables: dict[object, dict[int, list[Excerpt]]] = defaultdict(lambda: defaultdict(list))
    for at, group in enumerate(groups):
        for origin in list(dict.fromkeys(fact.origin for fact in group if fact.origin))[:_MOST_CELLS]:
            if found := excerpt(facts, origin, _AROUND):
                header = tuple(found.row_numbers[: found.header_rows])
                tables[origin.file, origin.table, origin.title, header][at].append(found)
    shown: list[list[Window]] = [[] for _ in groups]
    for by_group in tables.values():
        shown[min(by_group)].append(_joined(*by_group.values()))
    return shown


def _joined(own: list[Excerpt], *others: list[Excerpt]) -> Window:
    parts = [*own, *chain.from_iterable(others)]
    texts: dict[int, dict[str, str]] = defaultdict(dict)
    wanted: set[str] = set()
    for part in parts:
        letters = part.column_letters
        wanted.update(
            letters[: part.header_columns], letters[max(0, part.column - _AROUND) : part.column + _AROUND + 1]
        )
        for number, row in zip(part.row_numbers, part.rows, strict=True):
            texts[number].update(zip(letters, row, strict=True))
    marked = tuple(f"{part.column_letters[part.column]}{part.row_numbers[part.row]}" for part in parts)
    header = parts[0].row_numbers[: parts[0].header_rows]
    shown = tuple(sorted(wanted, key=lambda letter: (len(letter), letter)))
    for number in header:
        _repeat_spanning(texts[number], wanted, parts[0].header_columns)
    rows = (
        (str(number), *(xml_safe(row.get(letter, "")) for letter in shown))
        for number, row in sorted(texts.items())
    )
    return Window(
        xml_safe(parts[0].title), shown, len(header), tuple(rows), marked[: len(own)], marked[len(own) :]
    )


def _repeat_spanning(headings: dict[str, str], shown: set[str], first: int) -> None:
    """Move a heading that spans the shown columns, but starts to the left of them, into view."""
    hidden = ""
    for letter in list(headings)[first:]:
        text = headings[letter] or hidden
        headings[letter], hidden = text, "" if letter in shown else text
