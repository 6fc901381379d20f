"""Times, ids, intervals, money and division, on which the engines differ."""

import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import UTC, date, datetime
from decimal import Decimal
from pathlib import Path

import pytest

from numguard_spacy import FactSet

WITHIN = "at >= $period_start AND at < $next_period_start"


def on(*kinds):
    return pytest.mark.parametrize("shop", kinds, indirect=True)


def values(shop, query, **figure):
    facts = shop.facts({"name": "probe", "query": query, **figure})
    assert shop.verify().exit_code == 0
    return {", ".join(fact.about.values()): fact.value for fact in facts}


def save(*lines):
    Path("data/log.csv").write_text("\n".join(lines))


@on("duckdb", "postgres")
def test_a_month_does_not_depend_on_the_machines_time_zone(shop):
    rows = (
        "(1, '2026-09-01 00:30:00Z'::timestamptz), (2, '2026-09-30 23:30:00Z'), (4, '2026-10-01 00:30:00Z')"
    )
    query = f"SELECT sum(n) AS value FROM (VALUES {rows}) t(n, seen) WHERE {WITHIN.replace('at ', 'seen ')}"
    Path("spec.json").write_text(json.dumps({"sectors": {"retail": [{"name": "n", "query": query}]}}))
    command = [sys.executable, "-m", "numguard_spacy", "figures", "build", "spec.json", "--db", shop.db]
    zone = dict.fromkeys(("TZ", "PGTZ"), "America/New_York") | {"PGDATESTYLE": "German"}
    subprocess.run([*command, "--period", "2026-09", "--out", "facts"], env=os.environ | zone, check=True)
    assert FactSet.load("facts/retail.json").facts[0].value == 3


@pytest.mark.parametrize(
    "style",
    [
        *("{}T{}:00+02:00", "{} {}:00 -0400", "{} {}:00.250-05", "{}T{}+05:30"),
        *("{}T{}:00Z", "{} {}:00 UTC", "{} {}:00"),
    ],
)
def test_a_csv_timestamp_keeps_the_day_that_it_is_written_with(shop, style):
    moments = [
        ("2026-08-31", "23:30"),
        ("2026-09-01", "00:30"),
        ("2026-09-30", "23:30"),
        ("2026-10-01", "00:30"),
    ]
    save("n,seen", *(f"{2**n},{style.format(*moment)}" for n, moment in enumerate(moments)), "16,")
    within = f"FROM log WHERE {WITHIN.replace('at ', 'seen ')}"
    by_day = values(shop, f"SELECT date_trunc('day', seen) AS day, sum(n) AS value {within} GROUP BY 1")
    assert by_day == {"2026-09-01": 2, "2026-09-30": 4}
    assert values(shop, f"SELECT max(seen) AS value {within}") == {"": date(2026, 9, 30)}


def test_csv_timestamps_are_exact_when_the_clocks_change(shop):
    save("opened,closed", "2026-10-01T00:30:00+02:00,2026-11-01T00:30:00+01:00")
    assert values(shop, "SELECT (epoch(closed) - epoch(opened)) / 3600 AS value FROM log") == {
        "": 31 * 24 + 1
    }
    assert values(shop, "SELECT month(opened) * 100 + month(closed) AS value FROM log") == {"": 1011}
    assert values(shop, "SELECT month(opened AT TIME ZONE 'UTC') AS value FROM log") == {"": 9}


def test_csv_timestamps_of_several_zones_are_read_in_utc(shop):
    save("seen", "2026-09-30T23:30:00-05:00", "2026-10-01T09:30:00+09:00")
    assert values(shop, "SELECT min(month(seen)) AS value FROM log") == {"": 10}


def test_csv_timestamps_with_and_without_an_offset_are_not_mixed(shop):
    save("seen", "2026-09-30 23:30:00-05:00", "2026-09-30 23:30:00")
    assert "only some" in shop.refusal("SELECT count(*) AS value FROM log WHERE seen >= $period_start")


@pytest.mark.parametrize(
    "cells",
    [
        ["12345678901234567890", "12345678901234567891"],
        ["7", "9" * 45, "9" * 44 + "8"],
        ["00345678901234567890", "0345678901234567890"],
        ["12E3", "12000"],
        ["No", "Yes"],
        ["F"],
        ["F", "T"],
        ["false", "true"],
    ],
)
def test_a_csv_cell_stays_as_it_is_written(shop, cells):
    save("code,n", *(f"{cell},1" for cell in cells))
    assert values(shop, "SELECT code, sum(n) AS value FROM log GROUP BY code") == dict.fromkeys(cells, 1)
    assert values(shop, f"SELECT count(*) AS value FROM log WHERE code = '{cells[0]}'") == {"": 1}


def test_a_long_id_is_seen_however_late_it_comes(shop):
    save("late,small", *[",1"] * 500, *(f"{10**19 + n},{10**19 + n}" for n in range(2)))
    assert values(shop, "SELECT count(DISTINCT late) * count(DISTINCT small) AS value FROM log") == {"": 6}


def test_csv_flags_and_long_numbers_still_add_up(shop):
    save("paid,sent,wei", "TRUE,Yes,10000000000000000001", "FALSE,No,1", "FALSE,No,-0")
    query = "SELECT sum(wei) + count_if(paid) + count(*) FILTER (sent) AS value FROM log"
    assert values(shop, query) == {"": 10**19 + 4}


def sqlite_log(shop, store):
    moments = ["2026-08-31 23:59:59", "2026-09-01", "2026-09-30", "2026-10-01"]
    rows = [(2**n, store(datetime.fromisoformat(each).replace(tzinfo=UTC))) for n, each in enumerate(moments)]
    with closing(sqlite3.connect(shop.db)) as connection, connection:
        connection.execute("CREATE TABLE log (n, at)")
        connection.executemany("INSERT INTO log VALUES (?, ?)", [*rows, (16, None)])


@on("sqlite")
@pytest.mark.parametrize(
    "store",
    [
        lambda moment: int(moment.timestamp()),
        lambda moment: moment.timestamp(),
        lambda moment: int(moment.timestamp()) * 1000,
        lambda moment: int(moment.timestamp()) * 10**9,
        lambda moment: str(int(moment.timestamp())),
        lambda moment: moment.timestamp() / 86400 + 2440587.5,
        lambda moment: int(f"{moment:%Y%m%d}"),
        lambda moment: f"{moment:%F %T}",
        lambda moment: f"{moment:%F %T}" if moment.month == 8 else moment.timestamp(),
    ],
)
def test_sqlite_compares_a_date_however_it_is_stored(shop, store):
    sqlite_log(shop, store)
    for source in [
        f"log WHERE {WITHIN}",
        "log l WHERE $period_start <= l.\"at\" AND NOT [at] >= date($period_start, '+1 month') -- it's\n",
        "log WHERE at BETWEEN '2026-09-01' AND datetime('2026-09-30')",
        "(SELECT n, at AS t FROM log) WHERE CASE WHEN t + 0 IS NULL THEN 0 ELSE t < '2026-10' END "
        "AND coalesce(t, t) >= :period_start",
        "log WHERE SUBSTR(at, 1, 7) = $period",
        "log WHERE at LIKE $period || '%'",
        "log WHERE at LIKE '2026-09-%'",
        "log WHERE strftime('%Y-%m', at) = $period",
        "log WHERE date(at) >= $period_start AND date(at, 'start of month') < $next_period_start;",
    ]:
        assert shop.facts(f"SELECT sum(n) AS value FROM {source}").facts[0].value == 6, source


@on("sqlite")
def test_sqlite_leaves_a_query_that_reads_unix_time_itself(shop):
    sqlite_log(shop, lambda moment: int(moment.timestamp()))
    for condition in [
        "at >= unixepoch($period_start) AND at < unixepoch($next_period_start)",
        WITHIN.replace("at ", "datetime(at, 'unixepoch') "),
    ]:
        assert values(shop, f"SELECT sum(n) AS value FROM log WHERE {condition}") == {"": 6}
    assert values(shop, f"SELECT max(at) - min(at) AS value FROM log WHERE {WITHIN}") == {"": 29 * 86400}
    first, _ = shop.facts(f"SELECT date(at), sum(n) AS value FROM log WHERE {WITHIN} GROUP BY 1")
    assert first.about == {"date(at)": "2026-09-01"}


@on("sqlite")
@pytest.mark.parametrize("stored", ["30/09/2026", "Sep 30, 2026", 46295, 202609])
def test_sqlite_refuses_to_compare_a_date_with_what_is_none(shop, stored):
    sqlite_log(shop, lambda _: stored)
    assert f"{stored!r} as a date" in shop.refusal(f"SELECT count(*) AS value FROM log WHERE {WITHIN}")


@on("duckdb", "postgres")
@pytest.mark.parametrize(
    "interval, unit, value",
    [
        ("interval '1 day 12 hours'", "days", "1.5"),
        ("timestamp '2026-09-01' - timestamp '2026-09-02 00:30'", "h", "-24.5"),
        ("interval '1 day' - interval '0.25 seconds'", "seconds", "86399.75"),
        ("age(timestamp '2026-09-01', timestamp '2023-03-01')", "years", "3.5"),
        ("interval '-14 months'", "months", "-14"),
    ],
)
def test_an_interval_is_given_in_the_figures_unit(shop, interval, unit, value):
    assert values(shop, f"SELECT {interval} AS value", unit=unit) == {"": Decimal(value)}


@on("duckdb")
@pytest.mark.parametrize("unit", [None, "orders"])
def test_an_interval_needs_a_unit_of_time(shop, unit):
    figure = {"name": "wait", "unit": unit, "query": "SELECT interval '1 day' AS value"}
    assert "such as hours or days" in shop.refusal(figure)


@on("postgres")
@pytest.mark.parametrize("amount", ["1234567.89", "-0.05", "92233720368547758.07"])
def test_postgres_money_is_exact(shop, amount):
    assert values(shop, f"SELECT sum(({amount})::money) AS value", unit="USD") == {"": Decimal(amount)}


@on("csv", "duckdb")
def test_duckdb_pivots(shop):
    rows = "(SELECT region FROM orders WHERE month = $period AND day >= $period_start)"
    query = (
        f"SELECT 'é;' AS note, North - South AS value FROM (PIVOT {rows} ON region USING count(*)); -- end"
    )
    assert values(shop, query) == {"é;": 24}


@on("csv")
@pytest.mark.parametrize(
    "query",
    [
        "CREATE TABLE copy AS {}",
        "WITH p AS ({}) DELETE FROM orders",
        "DELETE FROM orders; SELECT 1 AS value FROM ({})",
        "WITH gone AS (DELETE FROM orders RETURNING 1) SELECT count(*) AS value FROM gone, ({})",
        "WITH gone AS (DELETE FROM orders RETURNING 1) SELECT count(*) AS value FROM gone",
    ],
)
def test_a_pivot_lets_no_write_through(shop, query):
    assert "figure 'probe'" in shop.refusal(query.format("PIVOT orders ON region USING count(*)"))


@on("sqlite", "postgres")
def test_a_division_that_drops_a_remainder_is_refused(shop):
    for value in ("100 * sum(is_repeat) / (count(*) + 1)", "round(1.0 * (7/2), 1)", "(SELECT 1 / 3)"):
        assert "drops a remainder" in shop.refusal(
            f"SELECT {value} AS value FROM orders GROUP BY month LIMIT 1"
        )


@on("duckdb", "sqlite", "postgres")
@pytest.mark.parametrize(
    "query, expected",
    [
        ("SELECT 1.0 * 7 / 2 AS value /* 1/2 */", {"": 3.5}),
        ("SELECT '1/2' AS part, 8 / 2 AS value", {"1/2": 4}),
        ("SELECT floor(7 / 2) AS value", {"": 3}),
        ("SELECT count(*) AS value FROM orders WHERE is_repeat < 4 / 2", {"": 78}),
    ],
)
def test_other_divisions_are_the_same_everywhere(shop, query, expected):
    assert values(shop, query) == expected


@on("sqlite", "postgres")
def test_whole_division_may_still_make_bands_and_positions(shop):
    assert values(shop, "SELECT 34 / 10 * 10 AS band, 1 AS value") == {"30": 1}
    assert values(shop, "SELECT length(substr('abcde', 5 / 2)) AS value WHERE 3 / 2 = 1") == {"": 4}


def test_a_build_never_replaces_its_spec(shop):
    Path("facts").mkdir()
    spec = json.dumps({"sectors": {"retail": [shop.REPEAT_RATE]}})
    Path("facts/retail.json").write_text(spec)
    done = shop.run(
        "figures", "build", "facts/retail.json", "--db", "data", "--period", "2026-09", "--out", "facts"
    )
    assert (done.exit_code, Path("facts/retail.json").read_text()) == (2, spec)
    assert "would overwrite the input" in done.stderr
