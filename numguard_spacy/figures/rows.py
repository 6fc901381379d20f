"""A query's result, read as values with their facets."""

import re
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from typing import Any, NamedTuple

from numguard_spacy.errors import InputError, brief
from numguard_spacy.facts.fact import canonical_period
from numguard_spacy.figures.databases import Database
from numguard_spacy.quantities.period import Period
from numguard_spacy.quantities.quantity import Unit

_NOT_FACETS = ("value", "sample_size", "period")
# Without one of these, a null facet is a gap in the data, and must not pass for the total.
_ADDS_TOTALS = re.compile(r"\b(?:rollup|cube|grouping\s+sets|union)\b", re.IGNORECASE)
_DATE = re.compile(r"\d{4}-\d\d-\d\d")  # SQLite's dates are text
_MICROSECONDS = 1_000_000

Facets = tuple[str | None, ...]


class Row(NamedTuple):
    value: Any  # as the database gave it
    sample_size: Any


class Rows(NamedTuple):
    columns: list[str]  # of the facets
    by_facets: dict[Facets, Row]


def run_query(database: Database, query: str, period: Period | None, unit: Unit | None) -> Rows:
    """The result of a query for one period. An interval is given in `unit`."""
    columns, records = database.run(query, _parameters(period) if period else {})
    keys = [column.lower() for column in columns]
    if "value" not in keys:
        raise InputError(f"its query gives no column named value, only {brief(columns)}. Add AS value.")
    if len(set(keys)) < len(keys):
        raise InputError(f"its query gives two columns the same name: {brief(columns)}")
    value_at = keys.index("value")
    size_at, period_at = (keys.index(key) if key in keys else None for key in ("sample_size", "period"))
    if period_at is not None:
        for other in {record[period_at] for record in records}:
            if canonical_period(other or "") != str(period):
                raise InputError(
                    f"its query gives a row for {brief(other)}. Keep to $period, which is {period}."
                )
    facets_at = [at for at, key in enumerate(keys) if key not in _NOT_FACETS]
    by_facets: dict[Facets, Row] = {}
    for record in records:
        facets = tuple([_facet(record[at]) for at in facets_at])
        if facets in by_facets:
            raise InputError(
                f"its query gives duplicate rows{_for_facets(facets)}. Select a column that tells them apart."
            )
        by_facets[facets] = Row(_value(record[value_at], unit), None if size_at is None else record[size_at])
    return Rows([columns[at] for at in facets_at], by_facets)


def require_complete(rows: Rows, query: str) -> None:
    """Refuse a result that is empty, or has text for a value, or a null anywhere but in a total's facet."""
    if not rows.by_facets:
        raise InputError("its query gives no rows. Check that the data has this period, spelled this way.")
    has_totals = _ADDS_TOTALS.search(query)
    has_sizes = any(row.sample_size is not None for row in rows.by_facets.values())
    for facets, row in rows.by_facets.items():
        if row.value is None:
            raise InputError(f"its value is null{_for_facets(facets)}. Check the data, or use coalesce().")
        if isinstance(row.value, str) and not _DATE.match(row.value):  # max() of text puts 7 above 20
            raise InputError(
                f"its value {brief(row.value)} is text{_for_facets(facets)}. Cast the column to a number."
            )
        if has_sizes and row.sample_size is None:
            raise InputError(f"its sample_size is null{_for_facets(facets)}")
        if None in facets and not has_totals:
            column = rows.columns[facets.index(None)]
            raise InputError(
                f"a row's {column} is null or empty. Leave it out, or name it: coalesce({column}, 'Other')."
            )


def _for_facets(facets: Facets) -> str:
    named = ", ".join(brief(facet) for facet in facets if facet)
    return named and f" for {named}"


def _parameters(period: Period) -> dict[str, str | date]:
    return {
        "period": str(period),
        "period_start": date.fromordinal(period.first),
        "next_period_start": date.fromordinal(min(period.last + 1, date.max.toordinal())),
    }


def _value(item: object, unit: Unit | None) -> object:
    if not isinstance(item, timedelta):
        return item
    if not unit or unit.kind != "time":
        raise InputError("its value is an interval. Give the figure a unit of time, such as hours or days.")
    return Decimal(item // timedelta.resolution) / (_MICROSECONDS * unit.factor)


def _facet(item: object) -> str | None:
    """The same spelling from every database."""
    if isinstance(item, str):
        return item.strip() or None
    if isinstance(item, bool):
        return str(item).lower()
    if isinstance(item, float | Decimal):
        return f"{Decimal(str(item)).normalize():f}"
    if isinstance(item, datetime):
        return str(item.date() if item.time() == time.min else item.replace(tzinfo=None))
    return None if item is None else str(item)
