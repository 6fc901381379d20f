import json
from pathlib import Path

import pytest


def store(*facts):
    Path("facts").mkdir(exist_ok=True)
    Path("facts/retail.json").write_text(json.dumps(facts))


@pytest.mark.parametrize("shop", ["csv", "sqlite", "postgres"], indirect=True)
def test_verify_names_each_change_and_writes_nothing(shop):
    shop.facts(period="2026-08")
    shop.facts()
    august = [row for row in shop.ORDERS if row[0] == "2026-08"]
    shop.fill(
        [*august, ("2026-09", "2026-09-01", "North", 1, 1.0), ("2026-09", "2026-09-01", "East", 0, 1.0)]
    )
    before = shop.files()
    done = shop.verify()
    north, south, east, total = done.stdout.splitlines()
    assert "repeat_rate[2026-09,North] was 41.666" in north and "is now 100" in north
    assert "South] was 25" in south and "no longer gives" in south
    assert "repeat_rate[2026-09,East] is a new row" in east
    assert (total, done.exit_code, shop.files()) == ("3 figures checked, 3 changed.", 1, before)
    assert shop.verify("--period", "Aug 2026").exit_code == 0


def test_a_new_sample_size_is_a_change(shop):
    shop.facts()
    shop.fill(shop.ORDERS * 3)
    assert "had a sample of 12, which is now 36" in shop.verify().stdout


@pytest.mark.parametrize(
    "stored, now, exit_code",
    [
        (0.6, "0.1::double + 0.2::double + 0.3::double", 0),
        (100000, "100000.00000133288::double", 0),
        (0, "sum(x) FROM (VALUES (0.1::double), (0.2), (-0.3)) t(x)", 0),
        (25000000000000.01, "25000000000000.04::double", 0),
        (41.666666666666664, "41.66666666666666666667", 0),
        (2500000000.01, "2500000000.02::double", 1),
        (10**15, "1000000000000001", 1),
        (1e-12, "2e-12", 1),
        (41.66667, "41.66668::double", 1),
        (5, "NULL", 1),
        (5, "1 / 0", 1),
        ("2026-09-30", "DATE '2026-09-30'", 0),
        ("2026-09-30", "DATE '2026-09-29'", 1),
    ],
)
def test_only_the_noise_of_floats_is_no_change(shop, stored, now, exit_code):
    store({"name": "x", "value": stored, "query": f"SELECT (SELECT {now}) AS value"})
    assert shop.verify().exit_code == exit_code


def test_verify_never_passes_what_it_did_not_run(shop):
    typed = {"name": "target", "value": 40}
    store(typed)
    assert (shop.verify().exit_code, "has a query" in shop.verify().stderr) == (2, True)
    store(typed, {"name": "x", "value": 1, "query": "SELECT 1 AS value"})
    assert "for lack of a query: 1" in shop.verify().stdout
    store({"name": "x", "value": 1, "query": "COPY orders TO 'copy.csv'"})
    assert (shop.verify().exit_code, Path("copy.csv").exists()) == (2, False)


def test_trace_shows_where_a_number_comes_from(shop):
    shop.facts()
    done = shop.run("trace", "41.7%", "--facts", "facts")
    for shown in (
        "repeat_rate[2026-09,North]",
        "41.6666",
        "sample size  36",
        *shop.REPEAT_RATE["query"].split("\n"),
    ):
        assert shown in done.stdout
    assert "South" not in done.stdout
    assert "12 (preliminary)" in shop.run("trace", "25%", "--facts", "facts/retail.json").stdout


@pytest.mark.parametrize(
    "number, names",
    [
        ("42%", ["rate"]),
        ("41.7", ["rate"]),
        ("41.6%", []),
        ("42", ["rate", "stores"]),
        ("$1.2M", ["revenue"]),
        ("€1.2M", []),
        ("1,234,567", ["revenue"]),
        ("-8.4%", ["change"]),
        ("8.4%", ["change"]),
        ("-42%", []),
        ("2026", ["visits"]),
        ("17", ["stores"]),
        ("30 September 2026", ["closed"]),
    ],
)
def test_trace_reads_a_number_as_the_check_does(shop, number, names):
    store(
        {"name": "rate", "value": 41.666, "unit": "%"},
        {
            "name": "stores",
            "value": 42,
            "unit": "stores",
            "sentence": "We have 42 stores in 17 towns.\x1b[2J",
        },
        {"name": "revenue", "value": 1234567, "unit": "USD"},
        {"name": "change", "value": -8.4, "unit": "%"},
        {"name": "visits", "value": 2026},
        {"name": "closed", "value": "2026-09-30"},
    )
    done = shop.run("trace", number, "--facts", "facts")
    assert [line.split()[-1] for line in done.stdout.splitlines() if line.startswith("facts")] == names
    assert (done.exit_code, "\x1b" in done.stdout) == (0 if names else 1, False)


def test_trace_wants_one_number(shop):
    shop.facts()
    assert "not one number" in shop.run("trace", "revenue", "--facts", "facts").stderr


def test_trace_takes_several_files_and_shows_a_facts_cell(shop):
    origin = {"file": "pack.xlsx", "table": "Sales", "cell": "D7"}
    Path("a.json").write_text(json.dumps([{"name": "units", "value": 812, "origin": origin}]))
    Path("b.json").write_text(json.dumps([{"name": "visits", "value": 812}]))
    done = shop.run("trace", "812", "--facts", "a.json", "--facts", "b.*")
    assert "origin       pack.xlsx, Sales, D7" in done.stdout and "b.json: visits" in done.stdout
