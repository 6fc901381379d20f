"""The role that a heading gives to a column of a flat table: value, unit, label, note and so on."""

import re

from numguard_spacy import lexicon
from numguard_spacy.errors import InputError, brief, did_you_mean
from numguard_spacy.evidence.context import TableContext, column_letters
from numguard_spacy.evidence.steps import heading_of
from numguard_spacy.quantities.headings import Measure, measure_of, stated_measure
from numguard_spacy.tables import Table
from numguard_spacy.tables.cells import LISTS, folded, names_time, words_of
from numguard_spacy.tables.frame import SAMPLE
from numguard_spacy.tables.names import cleaned

ROLES, SYNONYMS = (
    {word: role for role, words in lexicon.load("tables")[name].items() for word in lexicon.entries(words)}
    for name in ("columns", "synonyms")
)
FIELDS = ("name", "sentence", "query", "source_ids", "sample_size")  # of a fact, in a long table

_FEW = 5  # rows: in a document, so few may be numbered for the text to refer to
_LONGEST_NAME = 80  # characters, on average: a column of longer texts beside the figures holds comments
_PHRASE = 3  # words, on average
_NOTE_NUMBER = re.compile(r"[(\[](?:\d\d?|[a-z](?:, ?[a-z])*)[)\]]")
_CODE = re.compile(r"[A-Z\d_.-]+|\S*\d\S*")


def assign_roles(context: TableContext) -> dict[int, str]:
    """The role of each column that has one. Those that hold no figures move to the table's stub columns."""
    table, mending = context.table, context.file.mending
    headings = {at: folded(cleaned(table.heading(at))) for at in (*table.stub_columns, *table.value_columns)}
    values = [at for at in table.value_columns if ROLES.get(headings[at]) == "value"]
    roles = dict.fromkeys(values, "value") if len(values) == 1 and len(table.header_rows) == 1 else {}
    others = [headings[at] for at in table.value_columns if at not in values]
    has_fields = "name" in headings.values() or any(
        each in (*ROLES, "n") and each != "units" for each in others
    )
    if others and len(table.stub_columns) < 2 and not has_fields:  # "Value" is one measure among others
        roles = {}
    if len(values) > 1 and "name" in headings.values():
        raise InputError("two columns are 'value'. Keep one.")
    for names in (ROLES, SYNONYMS):
        for at in sorted(headings, key=lambda at: _fitness(table, at, names.get(headings[at]))):
            role = names.get(headings[at])
            role = "note" if role == "flag" and at in table.stub_columns else role
            is_free = at not in roles and (role == "note" or role not in roles.values())
            if role and role != "value" and is_free and _suits(table, at, role, "value" in roles.values()):
                roles[at] = role
    for at in headings:
        own = {
            headings[at],
            folded(table.heading(at)),
            *(folded(step.text) for step in table.column_path(at)),
        }
        if own & set(map(folded, mending.ignore)) or column_letters(at) in mending.ignore:
            roles[at] = "ignored"
        elif own & set(map(folded, mending.names)):
            roles[at] = "facet"
        elif at not in roles and (
            _holds_comments(table, at)
            if at in table.stub_columns[1:]
            else _holds_marks(table, at) or _is_stray(table, at)
        ):
            roles[at] = "note"
    if table.stub_columns[1:] and table.value_columns and _names_nothing(table, table.stub_columns[0]):
        roles[table.stub_columns[0]] = "code"
    if "value" in roles.values():
        roles |= dict.fromkeys(_codes(table, roles), "code")
    _move(table, roles)
    return roles


def _names_nothing(table: Table, column: int) -> bool:
    """Whether a column has only "Add:" and "Less:", or is the index that a data frame writes."""
    texts = [table.text(row, column) for row in table.body_rows[:SAMPLE]]
    if any(texts) and all(text.lower().rstrip(" :") in LISTS["operators"] for text in texts if text):
        return True
    firsts = range(max(1, len(table.header_rows)) + 1)  # it may have counted rows of the header
    is_index = any(texts == list(map(str, range(first, first + len(texts)))) for first in firsts)
    return is_index and (table.grid.is_sheet or len(texts) > _FEW) and not table.heading(column).strip("012 ")


def _fitness(table: Table, column: int, role: str | None) -> tuple[int, int]:
    """Of several columns that may hold the labels or units, the one with the most in words comes first."""
    if role not in ("label", "unit"):
        return 0, 0
    names = {text for text in table.sample(column) if not _CODE.fullmatch(text)}
    return -len(names), -column if role == "label" else column


def _suits(table: Table, column: int, role: str, is_long: bool) -> bool:
    is_stub = column in table.stub_columns
    texts = set(table.sample(column))
    if role in ("sentence", "query", "source_ids", "sample_size", "name"):
        return is_long and (role != "sample_size" or not is_stub)
    if role == "unit":
        if table.stub_columns == [column] and not is_long:  # currencies that name the rows
            return False
        is_named = any(folded(table.heading(at)) == "name" for at in table.stub_columns)
        has_others = len(table.stub_columns) > 1 and column != table.stub_columns[0]
        known = [
            text
            for text in texts
            if unit_in_cell(text) or folded(text) in LISTS["counted"] | LISTS["notation"]
        ]
        return (is_long and is_named) or (is_stub and (bool(known) or (is_long and has_others))) or not texts
    if role == "label" and not is_long and len(table.stub_columns) > 2 and _has_own_measures(table):
        return False  # the "Account" of a list of contracts is a customer
    if role == "scale":
        return all(scale_of(text) is not None for text in texts) and (is_stub or is_long)
    if role == "note":
        return is_stub or len(table.value_columns) > 1
    return is_stub or not texts


def _has_own_measures(table: Table) -> bool:
    """Whether the columns are like "Fee ($000)" and "Seats", and not like "Budget" and "Variance %"."""
    headings = [heading_of(table.heading(at), "column") for at in table.value_columns]
    units = {each.said.measure.unit for each in headings if each.name and each.size is None}
    return len(units - {"%"}) > 1


def unit_in_cell(text: str) -> Measure | None:
    """The unit in a column of them, which may say more: "Percentage of firms", "Index, in thousands"."""
    stated = stated_measure(text)
    return measure_of(text) or (stated if stated.unit == "%" or stated.scale > 1 else None)


def scale_of(text: str) -> int | None:
    """The scale in a column of them: "thousands", "units", or a power of ten."""
    if text.isdecimal() and len(text) < 3:
        return 10 ** int(text) if int(text) <= 12 else None
    if folded(text) in ("units", "unit", "ones", "none", ""):
        return 1
    measure = measure_of(text)
    return int(measure.scale) if measure and not measure.unit else None


def _holds_comments(table: Table, column: int) -> bool:
    texts, heading = table.sample(column), table.heading(column)
    is_noted = ROLES.get("".join(words_of(cleaned(heading))[-1:])) == "note"
    is_after = bool(table.value_columns) and column > table.value_columns[0]
    is_apart = is_after and table.grid.is_sheet and _stands_apart(table, column)
    twins = (at for at in table.stub_columns if at > table.value_columns[0] and at != column)
    is_of_round = is_after and bool(heading) and any(table.heading(at) == heading for at in twins)
    return (
        is_noted
        or is_apart
        or is_of_round
        or _holds_marks(table, column)
        or (is_after and sum(map(len, texts)) > _LONGEST_NAME * len(texts))
        or (is_after and _are_remarks(table, texts))
    )


def _are_remarks(table: Table, texts: list[str]) -> bool:
    """Whether phrases stand beside figures that are set against a plan or another period."""
    words = sum(len(text.split()) for text in texts)
    are_phrases = len(set(texts)) == len(texts) and words >= _PHRASE * len(texts)
    headings = (heading_of(table.heading(at), "column") for at in table.value_columns)
    return are_phrases and sum(bool(each.scenario or each.time.dated) for each in headings) > 1


def _holds_marks(table: Table, column: int) -> bool:
    """Whether a column with no heading has only the numbers of notes, such as "(12)"."""
    if table.heading(column) or not table.header_rows or not table.value_columns[1:]:
        return False
    return bool(texts := table.sample(column)) and all(map(_NOTE_NUMBER.fullmatch, texts))


def _is_stray(table: Table, column: int) -> bool:
    """Whether a few numbers stand past the last heading, as a chart's axis or somebody's working does."""
    headed = [at for at in table.value_columns if table.heading(at)]
    if not headed[1:] or column <= headed[-1] or column not in table.value_columns:
        return False
    if any(headed[-1] + table.cell(row, headed[-1]).columns > column for row in table.header_rows):
        return False
    rows = [row for row in table.body_rows[:SAMPLE] if table.text(row, headed[-1])]
    beside = sum(
        bool(table.text(row, column)) for row in rows
    )  # accounts set a total out, on a line of its own
    return len(table.sample(column)) < 2 * beside < len(rows)


def _stands_apart(table: Table, column: int) -> bool:
    """Whether a column is a list of its own beside the table, past an empty one and shorter."""
    is_past = (
        column > table.value_columns[-1] and not table.heading(column - 1) and not table.sample(column - 1)
    )
    return is_past and 2 * len(table.sample(column)) < len(table.sample(table.stub_columns[0]))


def _codes(table: Table, roles: dict[int, str]) -> list[int]:
    """The columns of a long table that only repeat, in code, what its columns of names say."""
    if "name" in roles.values():
        return []
    others = [at for at in table.stub_columns if at not in roles]
    others = [at for at in others if not names_time(table.heading(at)) or not table.sample(at)]
    coded = [at for at in others if all(map(_CODE.fullmatch, table.sample(at)))]
    named = [at for at in table.stub_columns if at not in coded and not names_time(table.heading(at))]
    rows = table.body_rows[:: len(table.body_rows) // SAMPLE + 1]
    names = [[table.text(row, at) for row in rows] for at in named]
    joined = ["\t".join(each) for each in zip(*names, strict=True)]
    keys = [each for each in (*names, joined) if 1 < len(set(each)) < len(rows)]
    texts = {at: [table.text(row, at) for row in rows] for at in coded}
    return [
        at for at in coded if any(len(set(zip(key, texts[at], strict=True))) == len(set(key)) for key in keys)
    ]


def _move(table: Table, roles: dict[int, str]) -> None:
    unread = {at for at, role in roles.items() if role in ("note", "ignored", "code")}
    columns = sorted({*table.stub_columns, *table.value_columns} - unread)
    values = [at for at in columns if roles.get(at, "value" * (at in table.value_columns)) == "value"]
    table.stub_columns, table.value_columns = [at for at in columns if at not in values], values


def check_mended(wanted: tuple[str, ...], found: set[str], what: str) -> None:
    """Refuse a setting under `include` that names nothing in its file, as a misspelt one would."""
    known = set(map(folded, found))
    for name in wanted:
        if folded(name) not in known:
            raise InputError(
                f"there is no {what} {brief(name)}. {did_you_mean(name, found, 'Correct include.')}"
            )
