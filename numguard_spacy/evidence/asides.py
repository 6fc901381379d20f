"""Rows and columns that only say more of their neighbour, such as "95% CI" or "% of sales"."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace

from numguard_spacy.evidence.differences import are_near
from numguard_spacy.evidence.figures import shown_figures
from numguard_spacy.evidence.meaning import SECTION_KEYS, Meaning
from numguard_spacy.evidence.steps import Heading, heading_of
from numguard_spacy.evidence.times import NO_TIME
from numguard_spacy.tables import Step, Table
from numguard_spacy.tables.cells import LISTS, NUMBER, words_of
from numguard_spacy.tables.names import is_short_for

_OF_ROW = frozenset(["CI", "SE", "SD", "range", "IQR", "p-value"])
_OF_COLUMN = frozenset(["CI", "SE", "SD", "IQR", "lower", "upper"])  # a p-value compares all the columns
_SHARE_OF = re.compile(r"(?i)(?:as an? )?(?:%|percent(?:age)?) of (?:\w+ ){0,2}(\w+)")
_OF_PLAN = re.compile(r"(?i)(?:%|percent(?:age)?) (?:of|to) (?:budget|plan|target|goal|quota)")
_OWNER_KEYS = ("of", "of 2", "of 3")
_SAMPLE = 20  # rows


def join_row(row: Meaning, above: Meaning, recurs: Callable[[], bool]) -> Meaning | None:
    """The meaning of a row that holds more of the named row above it, or None for any other."""
    if not above.label:
        return None
    unnamed = [each for each in row.roles if not each.name]
    if row.label in (None, above.about.get("section")):
        if any(_OF_ROW.intersection(each.statistics[:1]) for each in unnamed):
            return replace(above, roles=(*row.roles, *(replace(each, statistics=()) for each in above.roles)))
        if any(each.scenario.startswith("change") for each in unnamed):
            return replace(above, roles=row.roles, outer=(), percent_form=row.percent_form)
    elif (
        _is_relative(row.label or "", recurs) or _is_change_at(row, above)
    ) and above.label not in row.about.values():
        key = next((key for key in SECTION_KEYS if key not in row.about), SECTION_KEYS[-1])
        return replace(row, about=row.about | {key: above.label})
    return None


def _is_change_at(row: Meaning, above: Meaning) -> bool:
    """Whether a row is the "Change from baseline" at the visit above it, such as "Week 26"."""
    is_change = words_of(row.label or "")[-3:] == ("change", "from", "baseline")
    visit = above.label or ""
    return (
        is_change
        and row.about == above.about
        and visit[-1:].isdigit()
        and not LISTS["occasions"].isdisjoint(words_of(visit))
    )


def _is_relative(name: str, recurs: Callable[[], bool]) -> bool:
    """Whether a name says what a figure is set against, and not what it is: "% of sales", "Margin"."""
    share = _SHARE_OF.fullmatch(name)
    if share and share[1].lower() in LISTS["wholes_of_shares"]:
        return True
    return bool(share or words_of(name) in (("margin",), ("growth",))) and recurs()


def join_columns(
    table: Table, columns: dict[int, Meaning], read: Callable[[Sequence[Step]], list[Heading]]
) -> None:
    """Give a column such as "95% CI" or "Last year" what it lacks of the column that it goes with."""
    _join_twins(table, columns)
    _join_names(columns)
    _join_scenarios(columns)
    _join_dated(table, columns)
    _tell_forecasts_apart(columns)
    owner = None
    for at in columns:
        steps = table.column_path(at)
        own = read(steps[-1:])
        if not own or own[0].name or not _OF_COLUMN.intersection(own[0].statistics[:1]):
            owner = at if own and own[0].name and own[0].size is None else None
        elif owner and table.column_path(owner)[:-1] == steps[:-1] and _may_qualify(table, at, owner):
            inherited = (replace(each, statistics=(), size=None) for each in columns[owner].roles)
            columns[at] = replace(columns[owner], roles=(*own, *inherited))


def _join_twins(table: Table, columns: dict[int, Meaning]) -> None:
    """Tell columns with the same headings apart by the first of their round: "2026 | % | 2025 | %"."""
    order, twins = list(columns), defaultdict(list)
    for index, at in enumerate(order):
        twins[tuple(step.text for step in table.column_path(at))].append(index)
    single = sorted(indexes[0] for indexes in twins.values() if len(indexes) == 1)
    for path, indexes in twins.items():
        owners = [bisect_left(single, index) - 1 for index in indexes]
        if not (path and indexes[1:]) or owners[0] < 0 or len(set(owners)) < len(owners):
            continue
        gap = indexes[1] - indexes[0] - 1
        is_last = gap and all(index - gap in single for index in indexes)
        for index, nearest in zip(indexes, owners, strict=True):
            own, owner = columns[order[index]], columns[order[index - gap if is_last else single[nearest]]]
            is_timed = any(each.time != NO_TIME or each.scenario for each in own.roles)
            times = (
                ()
                if is_timed
                else [
                    Heading(time=each.time, scenario=each.scenario, is_to_date=each.is_to_date)
                    for each in owner.roles
                ]
            )
            names = [
                name
                for name in (*owner.about.values(), owner.label)
                if name and name not in own.about.values()
            ]
            if own.label or not owner.label:
                own.about = own.about | dict(zip(_OWNER_KEYS, names, strict=False))
            else:
                own.label = owner.label
            own.roles = (*own.roles, *(each for each in times if each.has_role))


def _join_names(columns: dict[int, Meaning]) -> None:
    """Give "Sales budget" and "2025 sales" the label of "Net sales"."""
    labels = dict.fromkeys(each.label for each in columns.values() if each.label and not _compared(each))
    spellings = {label.lower(): label for label in reversed(labels)}
    for column in (each for each in columns.values() if each.label):
        name = column.label or ""
        longer = [label for label in labels if is_short_for(name, label)] if _compared(column) else []
        column.label = spellings.get(name.lower()) or (longer[0] if len(longer) == 1 else name)


def _compared(column: Meaning) -> list[Heading]:
    """The headings that set a column against the actual figures."""
    return [each for each in column.roles if each.scenario not in ("", "actual")]


def _join_scenarios(columns: dict[int, Meaning]) -> None:
    """Give "Plan" and "Last year" the label of "Sales" on their left, and a variance beside them too."""
    owner, is_compared, difference, is_bare_known = None, False, None, False
    for column in columns.values():
        is_bare = not (column.label or column.about)
        is_share = any(each.statistics == ("%",) and each.time == NO_TIME for each in column.roles[:1])
        if difference and is_bare and is_share and not any(each.scenario for each in column.roles):
            column.roles += (Heading(time=difference.time, scenario=difference.scenario),)  # "Change | %"
        scenarios = [each for each in column.roles if each.scenario]
        difference = next(
            (each for each in scenarios if each.scenario.startswith(("change", "variance"))), None
        )
        if owner and _OF_PLAN.fullmatch(column.label or ""):
            continue
        if column.label or not scenarios:
            is_compared = bool(scenarios) or bool(owner and owner.label == column.label)
            owner = column if LISTS["changes"].isdisjoint(words_of(column.label or "")) else None
        elif owner and not is_compared and not _compared(column):  # "Stores | Actual | Budget"
            owner = None
        elif owner and owner.about == column.about and (is_compared if difference else not is_bare_known):
            column.label, is_compared = owner.label, True
        is_bare_known |= is_bare and not column.label and bool(scenarios) and not _compared(column)


def _join_dated(table: Table, columns: dict[int, Meaning]) -> None:
    """Give the one dated column of "Fees | Budget | Oct 2025 | Staff" the label on its left."""
    dated = [at for at, column in columns.items() if any(each.time.dated for each in column.roles)]
    if len(dated) == 1 and not columns[dated[0]].label:
        for at in [at for at, column in columns.items() if at < dated[0] and not _compared(column)][-1:]:
            if columns[at].about == columns[dated[0]].about and are_near(table, at, dated[0]):
                columns[dated[0]].label = columns[at].label


def _tell_forecasts_apart(columns: dict[int, Meaning]) -> None:
    """Keep the names of "FC 6+6" and "FC 9+3", where nothing else differs."""
    alike = defaultdict(list)
    for column in columns.values():
        if any(each.scenario in ("budget", "forecast") and each.word == column.word for each in column.roles):
            roles = (
                (each.time, each.scenario, each.is_to_date, each.is_full_year, each.said)
                for each in column.roles
            )
            alike[column.label, *column.about.values(), *roles].append(column)
    for group in (group for group in alike.values() if len({each.word for each in group}) > 1):
        for column in group:
            column.about = column.about | {"version": column.word}


def _may_qualify(table: Table, aside: int, estimate: int) -> bool:
    """Whether a column's intervals hold the estimates beside them, unlike those of a difference."""
    before = table.value_columns[: table.value_columns.index(estimate)][-1:]
    is_pooled = any(heading_of(table.heading(at), "column").name for at in before)  # "Low | High | SEM"
    if is_pooled and heading_of(table.heading(aside), "column").statistics[:1] in (("SE",), ("SD",)):
        return not LISTS["estimates"].isdisjoint(words_of(table.heading(estimate)))
    for row in (row for row in table.body_rows[:_SAMPLE] if table.kind(row, estimate) == NUMBER):
        ends = [each.value for each in shown_figures(table, row, aside) if each.value is not None]
        values = [each.value for each in shown_figures(table, row, estimate)[:1] if each.value is not None]
        if len(ends) == 2 and values and not min(ends) <= values[0] <= max(ends):
            return False
    return table.heading(aside).lower() not in ("from", "to")
