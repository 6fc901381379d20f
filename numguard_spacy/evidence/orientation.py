"""Which axis of a table has the labels. Grounding reads every facet alike, so this mostly decides names."""

import re
from collections.abc import Mapping, Sequence
from itertools import islice, takewhile

from numguard_spacy.evidence.context import TableContext
from numguard_spacy.evidence.steps import Heading, heading_of
from numguard_spacy.evidence.stubs import are_codes, is_lone_code
from numguard_spacy.evidence.times import NO_TIME
from numguard_spacy.evidence.titles import BY
from numguard_spacy.evidence.totals import ends_in_total, summing_row
from numguard_spacy.quantities.headings import NO_MEASURE, stated_measure
from numguard_spacy.quantities.unit_table import CURRENCY_SIGNS
from numguard_spacy.tables import Table
from numguard_spacy.tables.cells import LISTS, NUMBER, folded, words_of

_LONGEST_KEY = 50  # characters
_ACCOUNTS = 4  # names: if more than one in so many is a measure, all are
_SAMPLE = 200  # rows
_NOTE_OF_UNIT = re.compile(r"(?i)(?:all )?(?:figures|amounts|values) in ")
_SHARE = re.compile(r"(?i)(?:as an? )?(?:%|percent(?:age)?) of ")
_OF_PARTS = re.compile(r"(?i)^(?:segment(?:al)?|divisional|regional) ")


def names_measures(table: Table, stub: int, paths: Mapping[int, Sequence[Heading]]) -> bool:
    """Whether the names in a stub column are measures. `paths` has the headings of each value column."""
    headings = [each for path in paths.values() for each in path]
    spanning = (path[0].name.lower().partition(" of ")[0] for path in paths.values() if path[1:])
    are_groups = any(name in LISTS["groupings"] for name in spanning)
    if are_groups or any(each.size is not None for each in headings):
        return True
    is_bare = any(not any(each.name for each in path) for path in paths.values())
    own = [each for each in headings if each.name and not (is_bare and _SHARE.match(each.name))]
    if any(each.said.measure != NO_MEASURE for each in own):
        return False
    texts = table.sample(stub)
    distinct = islice(dict.fromkeys(texts), _SAMPLE)
    names = [heading_of(text, "label") for text in distinct if not is_lone_code(text, texts)]
    if are_codes(texts) or not any(each.name or each.statistics for each in names):
        return False
    if any(each.said.measure != NO_MEASURE or each.statistics for each in names):
        return True
    units_vary = all(len(_signs(table, at)) > 1 for at in table.value_columns)
    are_accounts = _ACCOUNTS * sum(has_measure(each.name) for each in names) > len(names) > 2
    if corner_name(table.heading(stub)) not in ("", "name"):
        return (units_vary and len(paths) > 1) or (are_accounts and 2 * len(own) < len(paths))
    if not (is_bare or units_vary or are_accounts) and any(_is_measure(each.name) for each in own):
        return False
    is_unnamed = not all(
        any(each.name.strip("0123456789") or each.is_total for each in path) for path in paths.values()
    )
    return units_vary or is_unnamed or any(each.time != NO_TIME or each.scenario for each in headings)


def title_measure(context: TableContext, stub: int, paths: Mapping[int, Sequence[Heading]]) -> str | None:
    """The one measure of a table such as "Net sales by segment", whose headings name none."""
    table, subject = context.table, context.subject
    if not subject or len(table.body_rows) > _SAMPLE or len(table.stub_columns) > 1:
        return None
    is_split = any(map(BY.search, context.subjects[:1])) or ends_in_total(table)
    is_breakdown = is_split and summing_row(table) is not None
    if not (is_breakdown or _is_measure(subject)) or any(
        len(_signs(table, at) - {""}) > 1 for at in table.value_columns
    ):
        return None
    named = [any(each.name or each.size is not None for each in path) for path in paths.values()]
    if all(named) or (any(named) and not is_breakdown):
        return None
    names = [heading_of(text, "label") for text in table.sample(stub)]
    parts = names[:-1] if is_breakdown or (names and is_titled_total(names[-1].name, subject)) else names
    if any((has_measure(each.name) and not is_breakdown) or each.has_role for each in parts):
        return None
    is_flat = len(parts) > 1 and not any(path.sections for _, path in table.row_paths())
    return _OF_PARTS.sub("", subject) if is_flat else None


def corner_as_measure(table: Table, stub: int, paths: Mapping[int, Sequence[Heading]]) -> str | None:
    """The "Revenue" or "Sales by region" over the rows' names, where no heading has a name."""
    name = heading_of(table.heading(stub), "column").name
    is_unnamed = not any(each.name for path in paths.values() for each in path)
    return BY.split(name)[0] if is_unnamed and _is_measure(name) else None


def is_titled_total(name: str, measure: str) -> bool:
    """Whether a row such as "Total net sales" only repeats what its table's title measures."""
    words = set(words_of(name))
    return has_measure(name) and words - {"total", "consolidated", "group"} <= set(words_of(measure))


def _is_measure(subject: str) -> bool:
    """Whether a title's head word is a measure, as in "Net sales" but not in "Allowance for losses"."""
    words = list(takewhile(lambda word: word not in LISTS["prepositions"], words_of(subject)))
    return bool(words) and words[-1] in LISTS["measures"]


def has_measure(name: str) -> bool:
    forms = {form for word in words_of(name) for form in (word, word.removesuffix("s"))}
    return not (forms.isdisjoint(LISTS["measures"]) and forms.isdisjoint(LISTS["accounts"]))


def corner_name(text: str) -> str:
    """What the text over a column of names calls them, unless it speaks of the whole table."""
    states_unit = stated_measure(text).scale > 1 or _sign(text) or _NOTE_OF_UNIT.match(text)
    is_title = len(text) > _LONGEST_KEY or states_unit
    heading = heading_of(text, "column")
    return (
        ""
        if is_title or heading.time != NO_TIME or folded(text) == "time"
        else folded(heading.name or heading.word)
    )


def _signs(table: Table, column: int) -> set[str]:
    rows = (row for row in table.body_rows[:_SAMPLE] if table.kind(row, column) == NUMBER)
    return {_sign(table.figure(row, column)) for row in rows}


def _sign(text: str) -> str:
    return "".join(sign for sign in f"%{CURRENCY_SIGNS}" if sign in text)
