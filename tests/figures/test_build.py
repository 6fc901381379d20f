import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from numguard_spacy import FactSet, evaluate
from numguard_spacy.figures import build_figures

STORED = Path("facts/retail.json")


def test_a_rebuild_replaces_its_period_and_keeps_all_else(shop):
    shop.facts()
    shop.facts(period="August 2026")
    data = json.loads(STORED.read_text())
    data["facts"][0]["note"] = "Checked against the till."
    data["facts"].append({"name": "target", "value": 40, "period": "2026-09"})
    own = {
        "aliases": {"North": ["the northern region"]},
        "context_values": [3],
        "abs_tol": 0.01,
        "owner": "sales",
    }
    STORED.write_text(json.dumps(data | own))

    shop.fill([("2026-09", "2026-09-01", "North", 1, 5.0)])
    facts = shop.facts()
    assert {fact.name: fact.value for fact in facts} == {
        "repeat_rate[2026-08,North]": 20,
        "repeat_rate[2026-09,North]": 100,
        "target": 40,
    }
    after = json.loads(STORED.read_text())
    assert after["facts"][0] == data["facts"][0]
    assert after.items() >= {"format": 1, **own}.items()


def test_the_order_of_builds_does_not_change_the_file(shop):
    shop.facts(period="2026-08")
    shop.facts()
    before = STORED.read_bytes()
    shop.facts(period="2026-08")
    assert STORED.read_bytes() == before


def test_builds_at_the_same_time_lose_no_period(shop):
    shop.facts("SELECT 1 AS value", period="2026-01")
    with ThreadPoolExecutor(6) as pool:
        list(
            pool.map(lambda month: build_figures("spec.json", "data", f"2026-0{month}", "facts"), range(2, 8))
        )
    assert len(FactSet.load(STORED)) == 7


def test_a_fault_in_one_sector_changes_no_other(shop):
    shop.facts()
    good = [{"name": "one", "query": "SELECT 1 AS value"}]
    bad = [{"name": "none", "query": "SELECT NULL AS value"}]
    assert "support: figure 'none'" in shop.refusal(sectors={"retail": good, "support": bad})
    Path("facts/support.json").write_text('{"format": 2, "facts": []}')
    assert "newer release" in shop.refusal(sectors={"retail": good, "support": good})
    Path("facts/support.json").write_text("{")
    assert "support.json" in shop.refusal(sectors={"retail": good, "support": good})


def test_a_sector_kept_in_another_format_is_not_shadowed(shop):
    Path("facts").mkdir()
    Path("facts/retail.yaml").write_text("[]")
    assert "same sector" in shop.refusal()


@pytest.mark.parametrize(
    "sector", ["../retail", "a/b", "a\\b", ".hidden", "", "NUL", "a\nb", "x" * 300, "a:b"]
)
def test_a_sector_must_be_a_file_name(shop, sector):
    assert "cannot be a file name" in shop.refusal(sectors={sector: [shop.REPEAT_RATE]})


@pytest.mark.parametrize("period", ["../2026", "2026-13", "", "2026-09' OR '1'='1"])
def test_a_period_must_be_one(shop, period):
    assert "2026-Q3" in shop.refusal(period=period)


@pytest.mark.parametrize(
    "change, cause",
    [
        ({"querry": "x"}, "Did you mean 'query'"),
        ({"query": " "}, "no query"),
        ({"name": None}, "figure 1: it has no name"),
        ({"name": "a[b]"}, "bracket"),
        ({"unit": 5}, "unit must be text"),
        ({"sentence": "In {area}, {value}."}, "{area}"),
        ({"sentence": "{value.__class__}"}, "does not give"),
        ({"sentence": "{value"}, "stray brace"),
        ({"sentence": "{value:q}"}, "cannot write"),
    ],
)
def test_a_slip_in_the_spec_is_named(shop, change, cause):
    assert cause in shop.refusal(shop.REPEAT_RATE | change)


def test_a_figure_given_twice_is_a_duplicate(shop):
    assert "duplicate" in shop.refusal(shop.REPEAT_RATE, shop.REPEAT_RATE)


@pytest.mark.parametrize(
    "value, unit, sentence, expected",
    [
        ("125 / 3", "%", "{value}%", "41.7%"),
        ("12.25", "%", "{value}%", "12.25%"),
        ("50.0", "%", "{value}%", "50%"),
        ("1 / 24", None, "{value}", "0.0417"),
        ("1200000", None, "{value} in {period}", "1,200,000 in 2026-09"),
        ("1234.5", "USD", "${value}", "$1,234.50"),
        ("-1000 / 3", "USD", "${value}", "-$333.33"),
        ("125 / 3", "%", "{value:.3f} {{x}}", "41.667 {x}"),
        ("2026", None, "{value:d}", "2026"),
        ("DATE '2026-09-03'", None, "on {value}", "on 3 September 2026"),
    ],
)
def test_a_sentence_shows_its_value_as_a_report_would(shop, value, unit, sentence, expected):
    [fact] = shop.facts(
        {"name": "x", "unit": unit, "sentence": sentence, "query": f"SELECT {value} AS value"}
    )
    assert fact.sentence == expected


@pytest.mark.parametrize(
    "text, checks",
    [
        ("The repeat purchase rate in North was 41.7%.", []),
        ("The repeat purchase rate in North was 20%.", ["attribution"]),
        ("The repeat purchase rate in South was 25%.", ["preliminary"]),
        ("The repeat purchase rate in South was a preliminary 25%.", []),
    ],
)
def test_built_facts_check_a_report(shop, text, checks):
    shop.facts(period="2026-08")
    report = evaluate(text, shop.facts(), period="2026-09")
    assert [finding.check for finding in report.findings] == checks
