"""Where evidence came from."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from numguard_spacy.document import Grid


class Origin(NamedTuple):
    """A fact's place in its file. For JSON, `table` is the path of its list and `cell` is its own path."""

    file: str = ""
    table: str = ""
    cell: str = ""
    title: str = ""  # of the table, with its number: "Table 4.2 Summary of weight"
    row: int | None = None  # set in a table of records, whose rows can be counted

    @property
    def is_path(self) -> bool:
        """Whether `cell` is a path in JSON, and no address such as "D7"."""
        return bool(self.cell) and not self.cell.isupper()

    def to_dict(self) -> dict[str, Any]:
        """The JSON form: `file`, `table` and `cell`, and the other fields where they are set."""
        optional = {"title": self.title or None, "row": self.row}
        data = {"file": self.file, "table": self.table, "cell": self.cell}
        return data | {key: item for key, item in optional.items() if item is not None}

    def __str__(self) -> str:
        return ", ".join(filter(None, self[:3]))


class Passage(NamedTuple):
    """Prose that is evidence."""

    text: str
    name: str = ""  # its file, or such as "messages[2]"
    is_prompt: bool = False  # a user or system message, which loses to any other evidence


class LeftOut(NamedTuple):
    """A cell, a column or a sheet that gave no fact, and why."""

    place: str
    reason: str

    def __str__(self) -> str:
        return f"{self.place}: {self.reason}" if self.place else self.reason


class SourceTable(NamedTuple):
    """How one table of a file was read. `file`, `table` and `title` are those of its facts' origins."""

    file: str
    table: str = ""
    title: str = ""
    grid: Grid | None = None
    header_rows: Sequence[int] = ()  # indexes into the grid's rows
    body_rows: Sequence[int] = ()
    columns: Collection[int] = ()
    stub_columns: Sequence[int] = ()  # those that name the rows
    fact_count: int = 0
    notes: Sequence[str] = ()  # for people: "in millions of $"
    left_out: Sequence[LeftOut] = ()
