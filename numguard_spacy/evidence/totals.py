"""Rows and columns that are totals by their arithmetic, although they are named "Group" or "England"."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import accumulate, islice, takewhile

from numguard_spacy.evidence.figures import first_value
from numguard_spacy.evidence.meaning import SECTION_KEYS, Meaning
from numguard_spacy.evidence.steps import heading_of
from numguard_spacy.evidence.times import NO_TIME
from numguard_spacy.tables import Table
from numguard_spacy.tables.cells import LISTS, NUMBER, folded, opens_total, words_of
from numguard_spacy.tables.names import is_total

TOTAL_KEY = "total"

_MOST_PARTS = 100
_LOOKED_AT = 12  # sums
_LEAST_SUMS = 2  # one may be chance
_LEAST_STEPS = 50  # of its last digit: a smaller sum agrees too easily


def summing_row(table: Table) -> int | None:
    """The last or the first row of figures, if it sums all the others or is named as their whole."""
    if len(table.body_rows) > _MOST_PARTS:
        return None
    rows = [row for row in table.body_rows if NUMBER in table.kinds[row]]
    while rows and _is_comparison(table.text(rows[-1], table.left)):
        rows.pop()
    rows[1:-1] = [row for row in rows[1:-1] if not opens_total(table.text(row, table.left))]
    if len(rows) > 2 and folded(table.text(rows[-1], table.left)) in LISTS["organisations"]:
        return rows[-1]
    lines = [[_value(table, row, at) for row in rows] for at in table.value_columns[:_LOOKED_AT]]
    if _end_in_sums(lines, 2):
        return rows[-1]
    # Of three figures, the first is as often the sum of the second and a difference.
    return rows[0] if _end_in_sums([line[::-1] for line in lines], 3) else None


def _is_comparison(name: str) -> bool:
    """Whether a row such as "Target" or "Last year" is set against the total above it."""
    heading = heading_of(name, "dated label")
    return heading.scenario not in ("", "actual") and not heading.name


def ends_in_total(table: Table) -> bool:
    """Whether the last row of figures is a bare "Total", which only the title can name."""
    rows = (row for row in reversed(table.body_rows[-_LOOKED_AT:]) if NUMBER in table.kinds[row])
    return any(is_total(table.text(row, table.left), "-") for row in islice(rows, 1))


def summing_column(table: Table) -> int | None:
    """The last column of figures, if it sums all the others."""
    columns = table.value_columns[:_MOST_PARTS]
    lines = [[_value(table, row, at) for at in columns] for row in table.body_rows[:_LOOKED_AT]]
    return columns[-1] if _end_in_sums(lines, 2) else None


def summed_runs(table: Table) -> Iterator[list[int]]:
    """Each run of rows whose last is the sum of the others."""
    rows = [row for row in table.body_rows if NUMBER in table.kinds[row]]
    lines = [[_value(table, row, at) for row in rows] for at in table.value_columns[:_LEAST_SUMS]]
    starts = {Decimal(0): 0}
    for end, reached in enumerate(accumulate(lines[0][:-1]) if lines else (), 1):
        start = starts.get(reached - lines[0][end], end)
        if all(_is_sum(line[end], line[start:end], 1) for line in lines) and end - start > 1:
            yield rows[start : end + 1]
        starts[reached] = end


def wholes(table: Table) -> dict[int, str]:
    """For each row such as "Mobile", the "Revenue" below that it is a part of."""
    if len(table.stub_columns) != 1 or not table.value_columns or len(table.body_rows) > _MOST_PARTS:
        return {}
    [stub], found = table.stub_columns, dict[int, str]()
    for *parts, row in summed_runs(table):
        name = heading_of(table.text(row, stub), "label").name
        name = name.partition(" ")[2] if opens_total(name) else name
        words = {each: words_of(table.text(each, stub)) for each in parts}
        are_parts = all(
            _value(table, each, table.value_columns[0]) >= 0 and LISTS["results"].isdisjoint(words[each][:1])
            for each in parts
        )
        if are_parts and _names_whole(name):
            found |= {each: name for each in parts if LISTS["summed"].isdisjoint(words[each])}
    return found


def _names_whole(name: str) -> bool:
    """Whether a name is like "Revenue from operations", and not like "Tax rate" or "Adjusted costs"."""
    words = list(takewhile(lambda word: word not in LISTS["prepositions"], words_of(name)))
    return words == ["income"] or (not LISTS["summed"].isdisjoint(words[-1:]) and "adjusted" not in words)


def is_sum_of(table: Table, row: int, parts: list[int]) -> bool:
    """Whether a row is the sum of two or more others, in more columns than chance would give."""
    columns = table.value_columns[:_LEAST_SUMS] if parts[1:] else []
    return _end_in_sums(([_value(table, each, at) for each in (*parts, row)] for at in columns), 2)


def set_apart(meaning: Meaning) -> None:
    """Keep the name of a total under a key of its own, so that it is no part beside the others."""
    if len(meaning.about) == 1 and not any(each.time != NO_TIME for each in meaning.roles):
        [(key, name)] = meaning.about.items()
        is_known = words_of(name)[:1] in (("all",), ("total",)) or not LISTS["results"].isdisjoint(
            words_of(name)[:1]
        )
        if key not in SECTION_KEYS and (not is_known or folded(name) == "consolidated"):
            meaning.about = {TOTAL_KEY: name}


def _value(table: Table, row: int, column: int) -> Decimal:
    return first_value(table, row, column) or Decimal(0)


def _end_in_sums(lines: Iterable[list[Decimal]], least_parts: int) -> bool:
    return sum(_is_sum(line[-1], line[:-1], least_parts) for line in lines if line) >= _LEAST_SUMS


def _is_sum(total: Decimal, parts: list[Decimal], least_parts: int) -> bool:
    step = Decimal(1).scaleb(min(0, int(total.as_tuple().exponent)))
    is_telling = total >= _LEAST_STEPS * step and sum(part > 0 for part in parts) >= least_parts
    return is_telling and abs(sum(parts, -total)) <= step * (len(parts) // 3)
