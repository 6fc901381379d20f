"""What holds for a whole table: its titles' scale and period, and its file's notation."""

from dataclasses import dataclass, field
from functools import lru_cache

from numguard_spacy.evidence.mending import Mending
from numguard_spacy.evidence.times import NO_TIME, Time
from numguard_spacy.facts.origin import LeftOut, Origin
from numguard_spacy.quantities.headings import NO_MEASURE, Measure
from numguard_spacy.quantities.period import Period
from numguard_spacy.tables import Table


@dataclass(slots=True)
class FileContext:
    """What a file, or the user, says of all its tables."""

    name: str = ""
    mending: Mending = field(default_factory=Mending)
    fiscal_year_end: int | None = None
    period: Period | None = None
    current: Period | None = None  # the stated period, or else the one that most tables report
    numbers_periods: bool = False  # a title has one such as "Period 7"
    measure: Measure = NO_MEASURE  # "All amounts are in thousands"
    decimal_mark: str | None = None
    day_first: bool | None = None
    scenario: str = ""  # of "budget.csv", beside "actuals.csv"
    named_period: str = ""  # of "sales-2026-05.csv", beside "sales-2026-06.csv"
    are_rows_complete: bool = False  # as from a program: an empty cell never stands for the one above


@dataclass(slots=True)
class TableContext:
    """A table, with what stands around it."""

    table: Table
    file: FileContext
    titles: list[str]  # the nearest first
    title: str
    subjects: list[str]  # the lines of the title, the likeliest to name the figures first
    subject: str | None = None  # what they say that the figures are of
    measure: Measure = NO_MEASURE
    time: Time = NO_TIME
    standing: Measure = NO_MEASURE  # what a line far above states for the rest of the document
    is_to_date: bool = False
    scenario: str = ""  # of figures whose headings give none
    statistics: tuple[str, ...] = ()
    about: dict[str, str] = field(default_factory=dict)  # what tells it from like tables
    left_out: list[LeftOut] = field(default_factory=list)

    def origin(self, row: int, column: int, number: int | None = None) -> Origin:
        """The origin of a cell. `number` is its row's, in a table of records."""
        cell = f"{column_letters(column)}{row + 1}"
        return Origin(self.file.name, self.table.grid.name, cell, self.title, number)


@lru_cache(maxsize=1024)
def column_letters(column: int) -> str:
    """A column as a spreadsheet names it: 0 is A, and 26 is AA."""
    return (column_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)
