"""The time zone in which a query sees days and months. It comes from the data, never from the machine."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from numguard_spacy.figures.databases.interface import quoted

UTC = "UTC"
WITHOUT_OFFSET = r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?"
WITH_OFFSET = rf"({WITHOUT_OFFSET}) ?(?:Z|UTC|([-+])(\d\d):?(\d\d)?)"

_WRITTEN = f"regexp_extract({{column}}, '{WITH_OFFSET}', 1)::TIMESTAMP"
_SIGN, _HOURS, _MINUTES = (f"regexp_extract({{column}}, '{WITH_OFFSET}', {group})" for group in (2, 3, 4))
_OFFSET = f"to_minutes(({_SIGN} || 1)::INT * (60 * (0 || {_HOURS})::INT + (0 || {_MINUTES})::INT))"
# A zone changes its offset at most once in a month, so the first and last times at each offset stand for all.
_SAMPLES = """
    SELECT unnest([min(written), max(written)]) AS sample, sample - ahead
    FROM (SELECT {written} AS written, {offset} AS ahead FROM {table} WHERE {column} IS NOT NULL)
    GROUP BY date_trunc('month', written), ahead
"""
_FITTING_ZONE = """
    SELECT name FROM pg_timezone_names(), (SELECT unnest($written) AS written, unnest($utc) AS utc)
    GROUP BY name HAVING bool_and(timezone(name, timezone('UTC', utc)) = written) ORDER BY name LIMIT 1
"""


class OffsetColumn(NamedTuple):
    """A CSV column of timestamps with offsets. Each sample is a time as it is written, and in UTC."""

    table: str
    name: str
    samples: frozenset[tuple[datetime, datetime]]


def read_offsets(connection: DuckDBPyConnection, table: str, name: str) -> OffsetColumn:
    """Turn a text column into moments in time. DuckDB's own cast knows few spellings of an offset."""
    column = quoted(name)
    written, offset = (part.replace("{column}", column) for part in (_WRITTEN, _OFFSET))
    sampling = _SAMPLES.format(written=written, offset=offset, table=quoted(table), column=column)
    samples = connection.execute(sampling).fetchall()
    moment = f"timezone('UTC', {written} - {offset})"
    connection.execute(f"ALTER TABLE {quoted(table)} ALTER {column} TYPE TIMESTAMPTZ USING {moment}")
    return OffsetColumn(table, name, frozenset(samples))


def zone_of(connection: DuckDBPyConnection, columns: Iterable[OffsetColumn]) -> str:
    """A zone in which each timestamp of these columns reads as it is written, or else UTC."""
    samples = {sample for column in columns for sample in column.samples}
    if all(written == utc for written, utc in samples):
        return UTC
    written, utc = map(list, zip(*samples, strict=True))
    found = connection.execute(_FITTING_ZONE, {"written": written, "utc": utc}).fetchone()
    return str(found[0]) if found else UTC
