"""What each column of a table is for."""

from collections import Counter
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from itertools import islice

from numguard_spacy.errors import InputError, brief, nearest
from numguard_spacy.facts.tables.cells import Cell, is_date, is_missing, is_number, text_of
from numguard_spacy.facts.tables.grid import MAX_CELLS, Table
from numguard_spacy.facts.tables.words import (
    ROLES,
    SYNONYMS,
    WORDS,
    Heading,
    folded,
    heading_of,
    is_total,
    measure_of,
    period_of,
    serial_day,
)

_SAMPLE = 200  # cells that decide whether a column holds figures
_ANY_YEAR = "2000"


@dataclass(eq=False)
class Column:
    """`role` is a fact's field, "facet", "figures" (in a wide table) or "note", which is not read."""

    index: int
    title: str
    levels: list[Heading]
    sample: list[Cell]
    role: str = ""

    @cached_property
    def word(self) -> str:
        return folded(" ".join(level.name for level in self.levels))

    @cached_property
    def key(self) -> str:
        """The name of its facet."""
        return self.word.removeprefix("about.") or (
            "subject" if not self.index else f"column {self.index + 1}"
        )

    @cached_property
    def holds_figures(self) -> bool:
        return 2 * sum(is_number(cell) or is_date(cell) for cell in self.sample) >= len(self.sample) > 0


def is_part_of_year(text: str) -> bool:
    """Whether a text is a period that lacks its year: "Q3", "September"."""
    return not period_of(text) and not text.isdigit() and period_of(f"{text} {_ANY_YEAR}") is not None


def read_columns(table: Table) -> list[Column]:
    """The columns with their roles. A table is long if one has the role "value"."""
    if len(table.headings) * len(table.rows) > MAX_CELLS:
        raise InputError(f"the table is over the limit of {MAX_CELLS:,} cells. Split it.")
    columns = []
    for index, texts in enumerate(table.headings):
        cells = (
            cell for row in table.rows if len(row.cells) > index and not is_missing(cell := row.cells[index])
        )
        title = " ".join(dict.fromkeys(filter(None, texts))).replace("\n", " ")
        levels = [_level(text, is_lower=depth > 0) for depth, text in enumerate(dict.fromkeys(texts)) if text]
        columns.append(Column(index, title, levels, list(islice(cells, _SAMPLE))))
    for column in columns:
        is_plain = not any(level.period for level in column.levels)
        column.role = ROLES.get(column.word, "") if is_plain else ""
    _settle_shape(columns)
    _find_periods(columns)
    _assign_rest(table, columns)
    _check(table, columns)
    return columns


def _level(text: str, is_lower: bool) -> Heading:
    measure = measure_of(text) if is_lower else None
    if measure or (is_lower and (text.lower() in WORDS["counts"] or is_missing(text))):
        return Heading(measure=measure) if measure else Heading()
    return heading_of(text)


def _settle_shape(columns: list[Column]) -> None:
    """Tell a long table from a wide one, in which "Name", "Value" and "Units" are ordinary headings."""
    roles = {column.role: column for column in columns}
    for column in columns:
        if column.role == "unit" and column.holds_figures and not {"name", "value"} <= roles.keys():
            column.role = ""
    if "label" not in roles:
        for column in columns:
            if SYNONYMS.get(column.word) == "label" and not column.holds_figures:
                column.role, roles["label"] = "label", column
                break
    others = [column for column in columns if not column.role and _is_measure(column)]
    if "value" in roles and (not others or (roles.keys() & {"name", "label"} and not _has_periods(others))):
        return
    if len(others) == 1 and "value" not in roles and "name" in roles:
        if SYNONYMS.get(others[0].word) == "value":
            others[0].role = "value"
            return
        if nearest(others[0].word, ["value"]):
            raise InputError(f"there is no 'value' column. Is {brief(others[0].title)} meant as that?")
    for column in columns:
        names_things = column.role == "unit" and not ("label" in roles or any(map(_is_unit, column.sample)))
        if (
            column.role in ("name", "value")
            or names_things
            or (column.role == "unit" and column.holds_figures)
        ):
            column.role = ""


def _has_periods(columns: list[Column]) -> bool:
    return any(level.period for column in columns for level in column.levels)


def _is_unit(cell: Cell) -> bool:
    return measure_of(text_of(cell)) is not None


def _is_measure(column: Column) -> bool:
    is_key = SYNONYMS.get(column.word) in ("period", "sample_size") or _is_identifier(column)
    return column.holds_figures and bool(column.title) and not is_key


def _is_identifier(column: Column) -> bool:
    return column.word.rpartition(" ")[2] in WORDS["identifiers"] and not _has_periods([column])


def _find_periods(columns: list[Column]) -> None:
    """Give the role to a column of periods, or to a year column and the quarter or month beside it."""
    whole, parts = [], []
    for column in columns:
        is_named = column.role == "period" or SYNONYMS.get(column.word) == "period"
        if not column.sample or column.role not in ("", "period") or not (is_named or column.index == 0):
            continue
        cells = [cell for cell in column.sample if not is_total(text_of(cell))]
        dated = sum(bool(is_date(c) or period_of(text_of(c)) or serial_day(text_of(c))) for c in cells)
        is_count = not is_named and any(text_of(cell).isdigit() and not _is_year(cell) for cell in cells)
        if 2 * dated > len(cells) and not is_count and (is_named or not _is_identifier(column)):
            whole.append(column)
        elif is_named and all(is_part_of_year(part_of_year(text_of(cell), column.word)) for cell in cells):
            parts.append(column)
        elif column.role == "period" and not dated and all(other.role != "value" for other in columns):
            column.role = "facet"  # "Before" and "After"
    named = [column for column in columns if column.role == "period"]
    if main := next((c for c in named if c not in parts), None) or min(whole, key=_length, default=None):
        main.role = "period"
        for column in whole:
            column.role = column.role or "note"  # the year beside the date says nothing more
    for column in parts:
        column.role = "part of year" if main and _length(main) > 360 and column is parts[-1] else "facet"


def part_of_year(text: str, word: str) -> str:
    """A quarter's or a month's name, where a column has only its number."""
    if text.isdecimal() and len(text) < 3 and word in ("quarter", "qtr", "half"):
        return f"{word[0].upper()}{text}"
    if text.isdecimal() and len(text) < 3 and word == "month" and 1 <= int(text) <= 12:
        return "JanFebMarAprMayJunJulAugSepOctNovDec"[3 * int(text) - 3 : 3 * int(text)]
    return text


def _is_year(cell: Cell) -> bool:
    return "1900" <= text_of(cell) <= "2099" and len(text_of(cell)) == 4


def _length(column: Column) -> int:
    period = period_of(text_of(column.sample[0])) if column.sample else None
    return period.last - period.first if period else 0


def _assign_rest(table: Table, columns: list[Column]) -> None:
    roles = {column.role for column in columns}
    rest = [column for column in columns if not column.role]
    for column in rest:
        if not column.title and (not column.sample or "value" in roles or _counts_rows(column)):
            column.role = "note"
        elif "value" in roles:
            is_size = SYNONYMS.get(column.word) == "sample_size" and "sample_size" not in roles
            column.role = "sample_size" if is_size and column.holds_figures else "facet"
        elif column.title and not _is_identifier(column) and (column.holds_figures or _has_periods([column])):
            column.role = "figures"
        else:
            column.role = "facet" if column.sample else "note"
    figures = [column for column in rest if column.role == "figures"]
    if len(figures) > 1 and figures[0] is next(column for column in columns if column.role != "note"):
        is_only_key = not {column.role for column in columns} & {"facet", "label", "period"}
        has_names = any(not is_number(cell) and not is_date(cell) for cell in figures[0].sample)
        if has_names or (is_only_key and len(table.rows) > 1):
            figures[0].role = "facet"
    for column in rest:  # text after the figures and under no heading is a remark
        if not column.title and figures and column.index > figures[0].index:
            column.role = "note"


def _counts_rows(column: Column) -> bool:
    """Whether a column is a data frame's index."""
    numbers = [Decimal(text) for text in map(text_of, column.sample) if text.isdecimal()]
    return len(numbers) == len(column.sample) and numbers == list(range(len(numbers)))


def _check(table: Table, columns: list[Column]) -> None:
    used = Counter(
        c.key if c.role == "facet" else c.role for c in columns if c.role not in ("figures", "note")
    )
    for role, count in used.items():
        if count > 1:
            raise InputError(f"{table.place(table.header_row)}: two columns are {brief(role)}. Keep one.")
    first = min((column.index for column in columns if column.title), default=0)
    unheaded = [column.index for column in columns[first:] if not column.title]
    for row in table.rows:
        for cell in (*map(row.at, unheaded), *row.cells[len(columns) :]):
            if is_number(cell):
                raise InputError(
                    f"{table.place(row.number)}: {brief(text_of(cell))} stands under no heading. "
                    "Name its column, or put quotes around a cell that holds the separator."
                )
