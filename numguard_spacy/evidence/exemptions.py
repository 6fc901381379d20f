"""The rows and columns whose scale or unit is not the one that their own names suggest."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from itertools import product

from numguard_spacy.evidence.context import TableContext
from numguard_spacy.evidence.figures import shown_decimals, shown_figures
from numguard_spacy.evidence.steps import Heading
from numguard_spacy.evidence.totals import summed_runs
from numguard_spacy.quantities.headings import Measure, is_money
from numguard_spacy.quantities.scaling import Basis, Look, Said, basis_of, names_indicators
from numguard_spacy.tables import Step, Table
from numguard_spacy.tables.cells import LISTS, words_of

Lines = tuple[set[int], set[int]]  # rows and columns

_SCOPE = re.compile(
    r"(?i)\((?:([a-z]{4,}) and )?(?:[a-z]+ )?([a-z]{4,}) in (?:\S{1,4} )?(?:thousand|million|billion)"
)
_IN_PERCENT = Heading(said=Said(Measure("%")))
_CENTS = 2  # decimals
_MANY_SHARES = 1000
_MOST_ROWS = 200
_NEAR_TITLES = 3
_STEM = 4  # letters


def exempt_lines(context: TableContext) -> Lines:
    table, (unit, scale, _) = context.table, context.measure
    if scale == 1:
        return set(), set()
    titles = " ".join(context.titles[:_NEAR_TITLES]) if context.file.mending.scale is None else ""
    rows, columns = _outside_scope(table, titles)
    columns |= {at for at in table.value_columns if words_of(table.heading(at))[-1:] == ("ratio",)}
    if len(table.body_rows) > _MOST_ROWS:
        return rows, columns
    if is_money(unit) and titles and not context.measure.share_scale:
        rows, columns = (
            each | more for each, more in zip((rows, columns), _whole_shares(table), strict=True)
        )
    finer_rows, finer_columns = _finer_lines(table) if is_money(unit or "$") else (set(), set())
    counts = {row for run, bases in _sums(table) if bases[-1] == "count" for row in run}
    return rows | finer_rows | counts | _excepted(table, titles), columns | finer_columns


def amount_lines(context: TableContext) -> Lines:
    """Those that are named like rates or counts, but are as large as amounts or are added to some."""
    table = context.table
    if len(table.body_rows) > _MOST_ROWS:
        return set(), set()
    rows, columns = table.body_rows, table.value_columns
    are_added = (run for run, bases in _sums(table) if not bases[-1] and bases.count("") > 1)
    added = {row for run in are_added for row in run} if context.measure.scale > 1 else set()
    named = (row for row in rows if _basis(table, row) == "rate")
    headed = (at for at in columns if basis_of(table.heading(at)) == "rate")
    return (
        added | {row for row in named if _are_large(table, product([row], columns))},
        {at for at in headed if _are_large(table, product(rows, [at]))},
    )


def carried_percents(context: TableContext) -> dict[int, Heading]:
    """In a table of ratios, the rows that the "%" of one above holds for, up to the next sign."""
    table, found, decimals = context.table, {}, None
    if "ratios" not in words_of(context.title) or len(table.body_rows) > _MOST_ROWS:
        return {}
    for row, at in product(table.body_rows, table.value_columns[:1]):
        for figure in shown_figures(table, row, at)[:1]:
            shown = figure.value and figure.value.as_tuple().exponent
            if figure.measure.unit or not table.text(row, at).rstrip(")")[-1:].isdigit():
                decimals = shown if figure.measure.unit == "%" else None
            elif shown and shown == decimals and _basis(table, row) in ("", "rate"):
                found[row] = _IN_PERCENT
    return found


def _basis(table: Table, row: int) -> Basis:
    return basis_of(" ".join(table.text(row, at) for at in table.leading_columns[-1:]))


def _sums(table: Table) -> Iterator[tuple[list[int], list[Basis]]]:
    """The runs of rows that end in their sum, with what each row's name says that it measures."""
    if any(_basis(table, row) for row in table.body_rows):
        yield from ((run, [_basis(table, row) for row in run]) for run in summed_runs(table))


def _are_large(table: Table, cells: Iterable[tuple[int, int]]) -> bool:
    figures = (each for cell in cells for each in shown_figures(table, *cell)[:1])
    looks = [
        Look.of(each.value * each.measure.scale) for each in figures if each.value and not each.measure.unit
    ]
    return 2 * sum(look.is_small for look in looks) < len(looks)


def _whole_shares(table: Table) -> Lines:
    """Numbers of shares that a scale of money is not for: all but a firm's capital and small figures."""

    def are_in_full(path: Iterable[Step], cells: Iterable[tuple[int, int]]) -> bool:
        names = [step.text for step in path]
        if "shares" not in map(basis_of, names) or not LISTS["capital"].isdisjoint(words_of(" ".join(names))):
            return False
        figures = [each for cell in cells for each in shown_figures(table, *cell)[:1] if each.value]
        sizes = [
            abs(each.value or Decimal(0))
            for each in figures
            if not each.measure.unit and "." not in str(each.value)
        ]
        return len(sizes) == len(figures) and max(sizes, default=0) >= _MANY_SHARES

    rows, columns = table.body_rows, table.value_columns
    return (
        {row for row in rows if are_in_full(table.row_path(row), product([row], columns))},
        {at for at in columns if are_in_full(table.column_path(at), product(rows, [at]))},
    )


def _outside_scope(table: Table, titles: str) -> Lines:
    """What is no loss, if a title says "(losses in millions)"."""
    words = [word.lower() for word in scope.groups() if word] if (scope := _SCOPE.search(titles)) else []
    if not words or any(word in LISTS["notation"] or word[:-1] in LISTS["bare"] for word in words):
        return set(), set()
    stems = re.compile("(?i)" + "|".join(word.removesuffix("s").removesuffix("e") for word in words))

    def others(lines: Iterable[int], are_rows: bool) -> set[int]:
        paths = {at: table.row_path(at) if are_rows else table.column_path(at) for at in lines}
        found = {at for at, path in paths.items() if not any(stems.search(step.text) for step in path)}
        return found if len(found) < len(paths) else set()

    columns = others(table.value_columns, False)
    is_settled = columns or len(table.body_rows) > _MOST_ROWS or not LISTS["bare"].isdisjoint(words)
    return set() if is_settled else others(table.body_rows, True), columns


def _excepted(table: Table, titles: str) -> set[int]:
    """The rows of a section that is of ratios, or is left out by "in thousands, except statistics"."""
    stems = {word[:_STEM] for word in words_of(titles.partition("except")[2])}
    steps = ((row, step.text) for row in table.body_rows for step in table.row_path(row))
    named = [(row, words_of(name)[-1]) for row, name in steps if names_indicators(name)]
    return {
        row
        for row, word in named
        if word[:_STEM] in stems
        or (word == "ratios" and not _are_large(table, product([row], table.value_columns)))
    }


def _finer_lines(table: Table) -> Lines:
    """Those that show two decimals among amounts that show fewer, as prices and ratios do."""
    rows, columns = table.body_rows, table.value_columns
    shown = {(row, at): shown_decimals(table, row, at) for row in rows for at in columns}
    across = _finer({row: [shown[row, at] for at in columns] for row in rows})
    return across, set() if across else _finer({at: [shown[row, at] for row in rows] for at in columns})


def _finer(lines: Mapping[int, Iterable[int | None]]) -> set[int]:
    shown = {at: [each for each in line if each is not None] for at, line in lines.items()}
    even = {at: line[0] for at, line in shown.items() if line[1:] and len(set(line)) == 1}
    usual, count = max(Counter(even.values()).items(), key=lambda each: (each[1], -each[0]), default=(0, 0))
    return {at for at, decimals in even.items() if decimals == _CENTS > usual and count > 1}
