import signal
import sys
import tempfile
import threading
from datetime import date
from decimal import Decimal
from pathlib import Path

import pytest


def on(*kinds):
    return pytest.mark.parametrize("shop", kinds, indirect=True)


everywhere = on("csv", "parquet", "duckdb", "sqlite", "postgres")
each_engine = on("duckdb", "sqlite", "postgres")


@everywhere
def test_a_row_is_a_fact(shop):
    north, south = shop.facts()
    assert north.to_dict() | {"value": None} == {
        **shop.REPEAT_RATE,
        "name": "repeat_rate[2026-09,North]",
        "value": None,
        "period": "2026-09",
        "about": {"region": "North"},
        "sentence": "The repeat purchase rate in North was 41.7%.",
        "sample_size": 36,
    }
    assert abs(north.value - Decimal(1500) / 36) < 1e-12
    assert (south.value, south.is_preliminary, north.is_preliminary) == (25, True, False)
    assert shop.verify().exit_code == 0


@everywhere
def test_parameters_are_bound_and_dates_are_values(shop):
    within = (
        "FROM orders WHERE day >= $period_start AND day < $next_period_start AND month IN ($period, $period)"
    )
    count, last = shop.facts(
        f"-- it's $nothing\nSELECT '$period 5%' AS note, count(*) AS VALUE /* $x */ "
        f"{within} AND region LIKE '%th';",
        {"name": "last", "query": f"SELECT max(day) AS value {within}"},
    )
    assert (count.value, count.about, last.value) == (48, {"note": "$period 5%"}, date(2026, 9, 30))


@each_engine
@pytest.mark.parametrize(
    "query",
    [
        "DELETE FROM orders",
        "DELETE FROM orders RETURNING 1 AS value",
        "UPDATE orders SET amount = 0 RETURNING 1 AS value",
        "SELECT 1 AS value; DELETE FROM orders",
        "COMMIT; DELETE FROM orders; SELECT 1 AS value",
        "WITH gone AS (DELETE FROM orders RETURNING 1) SELECT count(*) AS value FROM gone",
        "CREATE TEMP TABLE copy AS SELECT 1 AS value",
        "SELECT 1 AS value INTO copy",
        "VACUUM INTO 'copy.db'",
        "ATTACH 'other.db' AS other",
        "COPY orders TO 'copy.csv'",
        "PRAGMA user_version = 5",
    ],
)
def test_a_query_cannot_write(shop, query):
    assert "figure 'probe'" in shop.refusal(query)
    assert shop.facts("SELECT count(*) AS value FROM orders WHERE amount > 0").facts[0].value == len(
        shop.ORDERS
    )


@on("csv", "parquet", "duckdb")
@pytest.mark.parametrize(
    "source", ["'private.csv'", "read_csv('data/../private.csv')", "read_text('private.csv')", "glob('*')"]
)
def test_duckdb_reaches_no_other_file(shop, source):
    Path("private.csv").write_text("a,b\n1,2\n")
    assert "no other file" in shop.refusal(f"SELECT count(*) AS value FROM {source}")


def test_duckdb_is_closed_to_the_network_and_to_extensions(shop):
    names = "'enable_external_access', 'autoinstall_known_extensions', 'autoload_known_extensions'"
    query = f"SELECT count(*) AS value FROM duckdb_settings() WHERE name IN ({names}) AND value = 'false'"
    assert shop.facts(query).facts[0].value == 3


@on("postgres")
@pytest.mark.parametrize(
    "query",
    [
        "COPY orders TO '{out}'",
        "SELECT 1 AS value; COMMIT; COPY orders TO '{out}'",
        "DO $$ BEGIN COPY orders TO '{out}'; END $$",
        "SELECT lo_export(lo_from_bytea(0, 'x'), '{out}') AS value",
        "SELECT length(PG_READ_FILE('PG_VERSION')) AS value",
        "SELECT length(U&\"pg_read_fil\\0065\"('PG_VERSION')) AS value",
        "SELECT length(query_to_xml('SELECT 1', true, true, '')::text) AS value",
    ],
)
def test_even_a_postgres_superuser_reaches_no_file(shop, query):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o777)
        assert "figure 'probe'" in shop.refusal(query.format(out=Path(folder, "out")))
        assert not list(Path(folder).iterdir())


@on("postgres")
@pytest.mark.parametrize(
    "address",
    [
        "postgresql://owner:{password}@{host}:{port}/{database}",
        "postgresql+psycopg://owner:{password}@{host}:{port}/{database}",
        "postgres://{host}:{port}/{database}?user=owner&password={password}",
        "host={host} port={port} dbname={database} user=owner password='{password}'",
    ],
)
def test_no_password_reaches_a_file_or_a_message(shop, address):
    port = shop.db.rpartition(":")[2].partition("/")[0]
    right = {"host": "127.0.0.1", "port": port, "database": "postgres", "password": shop.PASSWORD}
    assert len(shop.facts(db=address.format(**right))) == 2
    assert not any(b"Zebra" in content for content in shop.files().values())
    for wrong in ({"password": "wrong-Zebra"}, {"database": shop.PASSWORD}, {"port": "x"}):
        assert "Zebra" not in shop.refusal(db=address.format(**right | wrong))


@pytest.mark.parametrize(
    "address",
    [
        "postgresql://me:a@Zebra@/db",
        "postgresql://:Zebra/x@/db",
        "postgresql://me:%Zebra@/db",
        "postgresql://me:Zebra@[::1/db",
        "postgresql://?password=a@/Zebra",
        "dbname=db password=two Zebra",
        "dbname=db password='Zebra",
        "mysql://me:Zebra@/db",
        "me:Zebra@/db",
        "Server=db;Pwd=Zebra" + "x" * 300,
    ],
)
def test_a_malformed_address_is_neither_tried_nor_quoted(shop, address, monkeypatch):
    monkeypatch.setattr("psycopg.connect", lambda **_: pytest.fail("it tried to connect"))
    message = shop.refusal(db=address)
    assert "Zebra" not in message
    assert "postgresql://" in message


def test_an_address_without_its_quotes_is_not_quoted(shop, monkeypatch):
    monkeypatch.setattr("psycopg.connect", lambda **_: pytest.fail("it tried to connect"))
    done = shop.run("figures", "verify", "facts", "--db", "dbname=db", "password=Zebra")
    assert (done.exit_code, "Zebra" in done.output, "in quotes" in done.output) == (2, False, True)


@each_engine
@pytest.mark.parametrize(
    "query, cause",
    [
        ("SELECT avg(amount) AS value FROM orders WHERE region = 'East'", "null"),
        ("SELECT count(*) AS value FROM orders GROUP BY region", "duplicate rows"),
        ("SELECT region, count(*) AS value FROM orders GROUP BY region, month", "duplicate rows for 'North'"),
        ("SELECT amount AS value FROM orders WHERE region = 'East'", "no rows"),
        ("SELECT count(*) AS n FROM orders", "AS value"),
        ("SELECT 1 AS value, 2 AS value", "same name"),
        ("SELECT '7.5' AS value", "is text"),
        ("SELECT nullif(region, 'South') AS area, count(*) AS value FROM orders GROUP BY 1", "area is null"),
        ("SELECT month AS period, count(*) AS value FROM orders GROUP BY month", "'2026-08'"),
        ("SELECT 1 AS value, -2 AS sample_size", "sample_size"),
        ("SELECT $perod AS value", "perod"),
        ("SELECT 1.0 / 0 AS value", ""),
        ("SELECT sum(price) AS value FROM orders", "price"),
    ],
)
def test_a_bad_result_names_its_figure_and_changes_nothing(shop, query, cause):
    shop.facts()
    message = shop.refusal(query)
    assert "figure 'probe'" in message
    assert cause in message


@on("duckdb", "postgres")
@pytest.mark.parametrize("value", ["'NaN'::float8", "'Infinity'::float8", "true", "interval '1 day'"])
def test_a_value_must_be_a_finite_number(shop, value):
    assert "figure 'probe'" in shop.refusal(f"SELECT {value} AS value")


@on("duckdb", "postgres")
def test_decimals_stay_exact_and_a_rollup_gives_the_total(shop):
    facts = shop.facts(
        "SELECT 12345678901234567890.123456789 AS value",
        {
            "name": "n",
            "sentence": "Orders in {region}: {value}.",
            "query": "SELECT region, count(*) AS value FROM orders GROUP BY ROLLUP (region)",
        },
    )
    assert facts["probe[2026-09]"].value == Decimal("12345678901234567890.123456789")
    assert (facts["n[2026-09]"].about, facts["n[2026-09]"].sentence) == ({}, "Orders in total: 78.")
    assert shop.verify().exit_code == 0


@on("sqlite")
def test_sqlite_reads_by_url_and_with_table_functions(shop):
    query = "SELECT sum(value) AS value FROM json_each('[1, 2]')"
    assert shop.facts(query, db=f"sqlite:///{shop.db}").facts[0].value == 3


@on("csv", "parquet")
def test_one_file_is_a_table_whatever_its_folder_is_called(shop):
    Path("data").rename("a=1 [2026]'s")
    assert len(shop.facts(db=f"a=1 [2026]'s/orders.{shop.kind}")) == 2


def test_a_missing_database_is_not_created(shop):
    assert "no such database" in shop.refusal(db="shop.db")


def test_a_missing_extra_gives_its_command(shop, monkeypatch):
    monkeypatch.setitem(sys.modules, "duckdb", None)
    monkeypatch.delitem(sys.modules, "numguard_spacy.figures.databases.duck", raising=False)
    monkeypatch.delattr("numguard_spacy.figures.databases.duck", raising=False)
    assert 'pip install ".[duckdb]"' in shop.refusal()


@on("csv", "sqlite")
def test_ctrl_c_stops_an_endless_query(shop):
    shop.facts()
    before = shop.files()
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
    timer = threading.Timer(0.5, signal.pthread_kill, (threading.get_ident(), signal.SIGINT))
    timer.start()
    try:
        done = shop.build(
            "WITH RECURSIVE c(x) AS (SELECT 1 UNION ALL SELECT x FROM c) SELECT max(x) AS value FROM c"
        )
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, handler)
    assert (done.exit_code != 0, shop.files()) == (True, before)
