"""Where evidence came from."""

from typing import Any, NamedTuple


class Origin(NamedTuple):
    """A fact's place in its file. For JSON, `table` is the path of its list and `cell` is its own path."""

    file: str = ""
    table: str = ""
    cell: str = ""
    title: str = ""  # of the table, with its number: "Table 4.2 Summary of weight"
    row: int | None = None  # set in a table of records, whose rows can be counted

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
