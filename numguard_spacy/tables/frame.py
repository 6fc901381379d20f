"""Where the parts of one table stand in its grid."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, takewhile
from operator import itemgetter
from typing import Any, NamedTuple

from numguard_spacy import lexicon
from numguard_spacy.tables.cells import AFFIX, EMPTY, names_time
from numguard_spacy.tables.sheet import Sheet

SAMPLE = 2000  # rows

_SHORT_TIMES: dict[str, str] = lexicon.load("tables")["short_times"]
_REACH = 3  # columns: spacers may stand between a figure and its sign


def _closes(sign: str) -> bool:
    return sign.startswith((")", "%", "bps", "pp"))


class Step(NamedTuple):
    """A heading on the way to a cell, with its own place in the grid."""

    row: int
    column: int
    text: str


class RowPath(NamedTuple):
    """What names a row."""

    sections: tuple[Step, ...] = ()  # outermost first: rows that only head others, and parents by indent
    stubs: tuple[Step, ...] = ()  # its own names, and those that hold from above
    band: int | None = None  # the latest row of units among the figures, such as "number | percent"
    is_indented: bool = False  # under its section
    continues: bool = False  # it has no name, and holds the percentages or errors of the row above


@dataclass(eq=False)
class Frame(Sheet):
    """A table's regions, as indexes into its grid."""

    titles: list[str] = field(default_factory=list)
    sheet_titles: list[str] = field(default_factory=list)  # those that it shares with other tables
    notes: list[str] = field(default_factory=list)
    header_rows: list[int] = field(default_factory=list)
    body_rows: Sequence[int] = ()  # with sections and bands
    stub_columns: list[int] = field(default_factory=list)  # of names, on either side of the figures
    value_columns: list[int] = field(default_factory=list)
    completions: dict[int, int] = field(
        default_factory=dict
    )  # the column that holds the "-15" or "(3)" of "12"
    _samples: dict[int, list[str]] = field(default_factory=dict)

    @cached_property
    def leading_columns(self) -> list[int]:
        """The stub columns that stand before most of the figures. The others only add to a record."""
        values = self.value_columns
        return [at for at in self.stub_columns if values and at < values[(len(values) - 1) // 4]]

    @cached_property
    def is_plain(self) -> bool:
        """Whether each row has only text cells, and says all about itself: no section, indent or ditto."""
        outer = self.leading_columns[:1]
        are_named = all(
            len(each.replace(EMPTY, "")) > 1 and all(each[at:][:1].strip() for at in outer)
            for each in self.shapes
        )
        return are_named and set(map(type, chain.from_iterable(self._body()))) == {str}

    def plain_path(self, row: int) -> RowPath:
        """The path of a row in a plain table."""
        return RowPath(
            stubs=tuple(Step(row, at, text) for at in self.stub_columns if (text := self.text(row, at)))
        )

    def sample(self, column: int) -> list[str]:
        """The filled cells of a column, from rows all down the table."""
        if column not in self._samples:
            rows = self.body_rows[:: len(self.body_rows) // SAMPLE + 1]
            self._samples[column] = [text for row in rows if (text := self.text(row, column))]
        return self._samples[column]

    def column_texts(self, column: int) -> Iterator[str]:
        """The texts of a column's body, from the top down."""
        if self.is_plain and min(map(len, self.shapes)) > column:
            return filter(None, map(itemgetter(column), self._body()))
        return filter(None, (self.text(row, column) for row in self.body_rows))

    @cached_property
    def shapes(self) -> Counter[str]:
        """How many rows of the body have each row of kinds."""
        return Counter(map(self.kinds.__getitem__, self.body_rows))

    def _body(self) -> Iterator[Sequence[Any]]:
        return map(self.grid.rows.__getitem__, self.body_rows)

    def figure(self, row: int, column: int) -> str:
        """A cell's text, with the "$" before it and the ")" or "%" after it that have cells of their own."""
        text, kinds = self.text(row, column), self.kinds[row]
        if column in self.completions and (end := self.text(row, self.completions[column])):
            if end[0] == "(" or (end[-1] == "%" and self._has_brackets(self.completions[column])):
                return f"{text} ({end.strip('( )')})"
            return f"{text.rstrip('-– ')} - {end.lstrip('-– ')}"
        if AFFIX not in kinds or column >= len(kinds):
            return text
        near = range(max(0, column - _REACH), min(len(kinds), column + _REACH + 1))
        filled = [at for at in near if kinds[at] != EMPTY or at == column]
        signs = {
            at: self.text(row, at) for at in filled if kinds[at] == AFFIX and at not in self.stub_columns
        }
        place = filled.index(column)
        if place and not _closes(sign := signs.get(filled[place - 1], ")")):
            text = sign + text
        return text + "".join(takewhile(_closes, (signs.get(at, "") for at in filled[place + 1 :])))

    def _has_brackets(self, column: int) -> bool:
        return any(text[0] == "(" for text in self.sample(column))

    def heading(self, column: int) -> str:
        """The headings that stand in a column itself, as one text."""
        text = " ".join(filter(None, (self.text(row, column) for row in self.header_rows)))
        spelled = _SHORT_TIMES.get(text.lower())
        return (
            spelled
            if spelled == "year" or (spelled and column and names_time(self.heading(column - 1)))
            else text
        )
