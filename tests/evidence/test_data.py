import dataclasses
import datetime
import json
from decimal import Decimal

import pandas
import pydantic
import pytest
from hypothesis import given
from hypothesis import strategies as st

from numguard_spacy import FactSet, InputError
from numguard_spacy.evidence.data import data_facts, shapes


def described(fact):
    """Such as "12.5 USD | fee | 2026-03 | North, mean"."""
    value = f"{fact.value.normalize():f}" if isinstance(fact.value, Decimal) else str(fact.value)
    parts = [f"{value} {fact.unit or ''}".strip(), fact.label, fact.period, ", ".join(fact.about.values())]
    return " | ".join(filter(None, parts))


def figures(data):
    return [described(fact) for fact in data_facts(data) if not fact.name.startswith("len(")]


@pytest.mark.parametrize(
    ("key", "expected"),
    [
        ("avg_wait_ms", "40 ms | wait | mean"),
        ("medianRepairHours", "40 hours | repair | median"),
        ("visitsChangePct", "40 % | visits | change"),
        ("pct_complete", "40 % | complete"),
        ("peakLoadKw", "40 kW | peak load"),
        ("fee_eur", "40 EUR | fee"),
        ("grants_gbp_m", "40000000 GBP | grants"),
        ("fee_cents", "40 cents | fee"),
        ("n_loans", "40 loans | loans"),
        ("loan_cnt", "40 loan | loan"),
        ("days_to_close", "40 days | days to close"),
        ("sugar_mg_dl", "40 mg/dL | sugar"),
        ("temp_f", "40 °F | temp"),
        ("vitamin_c", "40 | vitamin c"),
        ("wait_min", "40 minutes | wait"),
        ("depth_min", "40 | depth | min"),
        ("price_per_kg", "40 | price per kg"),
        ("loans_last_30_days", "40 | loans last 30 days"),
        ("loans_7d", "40 | loans 7 day (7d)"),
        ("d7_return", "40 | day 7 return (D7)"),
        ("maxWait5y", "40 | wait 5 year (5y) | max"),
        ("pm25", "40 | pm2.5"),
        ("days_31_60", "40 | 31 to 60 days"),
        ("days90plus", "40 | over 90 days"),
        ("tier1_hours", "40 hours | tier 1"),
        ("t12m", "40 | t12m"),
        ("h", "40 | h"),
        ("p99_9", "40 | p99.9 | p99.9"),
        ("feeMinor", "0.4 | fee"),
        ("minor_injuries", "40 | minor injuries"),
        ("grants_keur", "40000 EUR | grants"),
        ("wait_us", "40 | wait us"),
        ("latency_us", "40 µs | latency"),
        ("success", "40 | success"),
        ("phone", "40 | phone"),
        ("first_try", "40 | first try"),
        ("p99_wait", "40 | wait | p99"),
        ("fines_q2_2026", "40 | fines | 2026-Q2"),
        ("fines_ytd", "40 | fines | year to date"),
        ("planned_fines", "40 | fines | budget"),
        ("finesPrevious", "40 | fines | prior period"),
        ("actual_fines", "40 | fines"),
        ("shots_on_target", "40 | shots on target"),
        ("top_k", "40 | top k"),
        ("revenue_k", "40000 | revenue"),
        ("current_assets", "40 | current assets"),
        ("New York", "40 | New York"),
        ("floor_sq_ft", "40 ft² | floor"),
        ("speed_m_s", "40 m/s | speed"),
        ("pressure_mb", "40 hPa | pressure"),
        ("memory_mb", "40 MB | memory"),
        ("calories_kcal", "40 kcal | calories"),
        ("bytes_sent", "40 bytes | bytes sent"),
        ("budget_utilization_pct", "40 % | budget utilization"),
        ("seed_t_ha", "40 t/ha | seed"),
        ("med_queue_min", "40 minutes | queue | median"),
        ("fiftyTwoWeekSales", "40 | 52 week sales"),
        ("p90Ms", "40 ms | p90 ms | p90"),
        ("bod_mg_l", "40 mg/L | BOD"),
        ("fat_pct", "40 % | fat"),
        ("cargo_t", "40 t | cargo"),
    ],
)
def test_a_key_is_words(key, expected):
    assert figures({key: 40}) == [expected]


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        ({"return_rate": 0.0342}, ["0.0342 | return rate"]),
        ({"a": "1,204.50", "b": "45%", "c": "$1.2M"}, ["1204.5 | a", "45 % | b", "1200000 USD | c"]),
        ({"fines": None, "fees": float("nan"), "open": True}, []),
        ({"wait_ms": {"p50": 9, "count": 4}}, ["9 ms | wait | median", "4 | wait"]),
        ({"loans": {"total": 9, "late": 2}}, ["9 | loans | total", "2 | late | loans"]),
        (
            {"currency": "sek", "fee": 5, "total_loans": 3, "fee_rate": 0.1},
            ["5 SEK | fee", "3 | total loans", "0.1 | fee rate"],
        ),
        ({"currency": "EUR", "fee_cents": 250, "feeMicros": "7000000"}, ["2.5 EUR | fee", "7 EUR | fee"]),
        ({"test": "Iron", "value": 14, "unit": "mg", "age": 50}, ["14 mg | Iron", "50 | age | Iron"]),
        ({"units": {"rain": "mm"}, "rain": 3, "wind": 9}, ["3 mm | rain", "9 | wind"]),
        ({"metric": "late_fees", "value": 8}, ["8 | late fees"]),
        ({"forecast_days": [{"gusts": 30}]}, ["30 | gusts | forecast, days"]),
        ({"branch": {"id": 7, "name": "Quay"}, "metrics": {"loans": 5}}, ["5 | loans | 7, Quay"]),
        (
            {"home": {"name": "Reds", "goals": 2}, "away": {"name": "Blues", "goals": 1}},
            ["2 | goals | home, Reds", "1 | goals | away, Blues"],
        ),
        ({"grant_eur": 9, "fees": 2}, ["9 EUR | grant", "2 EUR | fees"]),
        ([{"name": "Quay", "target": 9, "loans": 7}], ["9 | loans | Quay, budget", "7 | loans | Quay"]),
        ([{"page": 3, "score": 0.8, "text": "Loans are free. " * 6, "words": 18}], ["18 | words"]),
        ([{"score": 4, "text": "Loans are free. " * 6}], ["4 | score"]),
        ("NAME   WAIT_MS\nquay   40\nmill   9", ["40 ms | wait | quay", "9 ms | wait | mill"]),
        ({"current_loans": 5, "previous_loans": 4}, ["5 | loans", "4 | loans | prior period"]),
        ({"units": "12", "count_by_day": {"Monday": 3}}, ["12 | units", "3 | Monday"]),
        ({"lift_ci": [0.1, 0.3]}, ["0.1 | lift | lower", "0.3 | lift | upper"]),
        ({"due_date": "2026-03-04", "fine": 2}, ["2026-03-04 | due date", "2 | fine"]),
        ({"id": "re_9Tq", "amount": 1250, "currency": "eur"}, ["12.5 EUR | amount | re_9Tq"]),
        ({"object": "refund", "amount": 1250, "currency": "jpy"}, ["1250 JPY | amount"]),
        ({"id": "re_9Tq", "amount": 12.5, "currency": "eur"}, ["12.5 EUR | amount | re_9Tq"]),
        ({"id": "r-9", "amount": 1250, "currency": "eur"}, ["1250 EUR | amount | r-9"]),
        ({"amount_due": 1250, "currency": "eur"}, ["12.5 EUR | amount due"]),
        (
            {"sourceCurrency": "SEK", "targetCurrency": "EUR", "sourceAmount": 110, "targetAmount": 10},
            ["110 SEK | source amount", "10 EUR | destination amount"],
        ),
        (
            [{"unit": "Burns Ward", "beds": 8}, {"unit": "kg", "value": 2}],
            ["8 | beds | Burns Ward", "2 kg | value"],
        ),
        ([{"intake": "2026-03", "pupils": 8}], ["8 | pupils | 2026-03"]),
        ([{"name": "Quay", "opened": "June 2019", "staff": 8}], ["8 | staff | Quay, June 2019"]),
        ([{"id": "t7", "due": "2026-03-04", "fee": 8}], ["2026-03-04 | due | t7", "8 | fee | t7"]),
        ([{"intake": "2026-03", "month": "2026-05", "pupils": 8}], ["8 | pupils | 2026-05 | 2026-03"]),
        (
            [
                {"date": "2026-03-04", "time": "dawn", "owls": 3},
                {"date": "2026-03-05", "time": "dusk", "owls": 2},
            ],
            ["3 | owls | 2026-03-04 | dawn", "2 | owls | 2026-03-05 | dusk"],
        ),
        (
            [{"id": "t7", "settles": "2026-03-04", "fee": 8}],
            ["2026-03-04 | settles | t7", "8 | fee | 2026-03-04 | t7"],
        ),
        (
            {"late_pct": 7, "prev_pct": 9, "loans": 80},
            ["7 % | late", "9 % | late | prior period", "80 | loans"],
        ),
        ({"plan": {"loans": 9}, "actual": {"loans": 8}}, ["9 | loans | budget", "8 | loans"]),
        (
            [{"at": "2026-03-04T08:10", "iron": 9}, {"at": "2026-05-06T09:25", "iron": 8}],
            ["9 | iron | 2026-03-04", "8 | iron | 2026-05-06"],
        ),
        (
            [{"at": "2026-03-04T08:10", "iron": 9}, {"at": "2026-03-04T09:25", "iron": 8}],
            ["9 | iron | 2026-03-04 | 08:10", "8 | iron | 2026-03-04 | 09:25"],
        ),
        ({"crossing": "PT1H25M"}, ["85 minutes | crossing"]),
        ({"unit": "L", "meters": [{"type": "Hot", "value": 7}]}, ["7 L | meters | Hot"]),
        ({"date": "2026-03-06", "day": "Fri", "loans": 2}, ["2 | loans | 2026-03-06"]),
        ([{"resource": {"code": {"text": "Iron"}, "value": 7}}], ["7 | Iron"]),
        (
            {
                "dimensionHeaders": [{"name": "branch"}],
                "metricHeaders": [{"name": "loans"}],
                "rows": [{"dimensionValues": [{"value": "Quay"}], "metricValues": [{"value": "7"}]}],
            },
            ["7 | loans | Quay"],
        ),
        (
            {
                "schema": {"fields": [{"name": "branch"}, {"name": "loans"}]},
                "rows": [{"f": [{"v": "Quay"}, {"v": "7"}]}],
            },
            ["7 | loans | Quay"],
        ),
        (
            {"index": ["Quay"], "columns": ["loans", "fines"], "data": [[7, 2]]},
            ["7 | loans | Quay", "2 | fines | Quay"],
        ),
        (
            {"labels": ["Quay", "Mill"], "datasets": [{"label": "loans", "data": [7, 9]}]},
            ["7 | loans | Quay", "9 | loans | Mill"],
        ),
        ({"load": [1790000000.5, "0.75"]}, ["0.75 | load"]),
        ({"fee": {"units": "3", "nanos": 250000000, "currencyCode": "EUR"}}, ["3.25 EUR | fee"]),
        ("[('Quay', datetime.date(2026, 3, 2), Decimal('7.5'))]", ["7.5 | 2026-03-02 | Quay"]),
        ("<loan><fee currency='EUR'>3.5</fee><days>4</days></loan>", ["3.5 EUR | fee", "4 days | days"]),
        ([{"date": "2025", "value": 3, "branch": "Quay"}], ["3 | 2025 | Quay"]),
        ({"latest.fines.avg_amount": 4}, ["4 | latest fines amount | mean"]),
        ({"zip": "02134", "card_id": 54, "loans": 2}, ["2 | loans | 02134, 54"]),
    ],
)
def test_fields_describe_one_another(data, expected):
    assert figures(data) == expected


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        ({"currency": "GBP", "fee_total_minor": 1250}, "12.5 GBP"),
        ({"currency": "JPY", "fee_minor": 1250}, "1250 JPY"),
        ({"currency": "KWD", "fee_minor": 1250}, "1.25 KWD"),
        ({"amount_money": {"amount": 1250, "currency": "CAD"}}, "12.5 CAD"),
        ({"prize_money": {"amount": 1250, "currency": "CAD"}}, "1250 CAD"),
        ({"id": "pay_9Tq", "entity": "payment", "amount": 1250, "currency": "INR"}, "12.5 INR"),
        ({"object": "balance", "pending": [{"amount": 1250, "currency": "eur"}]}, "12.5 EUR"),
        ([{"object": "payout", "currency": "eur"}, {"gross": 1250, "currency": "eur"}], "12.5 EUR"),
        ([{"object": "payout", "currency": "eur"}, {"gross": 1250, "currency": "EUR"}], "1250 EUR"),
        ({"object": "list", "fee": "1250.00", "currency": "eur"}, "1250 EUR"),
        ({"amount": 1250, "divisor": 100, "currency_code": "USD"}, "12.5 USD"),
        ({"value": 1250, "exponent": 3, "currency": "USD"}, "1.25 USD"),
        ({"centAmount": 1250, "fractionDigits": 2, "currencyCode": "EUR"}, "12.5 EUR"),
        ({"amounts_in": "pence", "balance": 1250}, "12.5 GBP"),
        ({"unit": "cents", "currency": "EUR", "fee": 1250}, "12.5 EUR"),
        ({"units": "EUR millions", "revenue": 12, "eps": 3, "staff": 9}, "12000000 EUR, 3 EUR, 9"),
        ({"scale": "thousands", "currency": "EUR", "rows": [{"fees": 12, "staff": 9}]}, "12000 EUR, 9"),
        ({"unit": "thousands", "population": 12, "birth_rate": 9}, "12000, 9"),
        ({"OBS_VALUE": 12, "UNIT_MEASURE": "EUR", "UNIT_MULT": 3}, "12000 EUR"),
        ({"scale": 10, "score": 7}, "10, 7"),
        ({"currency": "GBP", "rate_per_kwh": 0.2, "rate_per_year": 0.2}, "0.2 GBP, 0.2"),
        ({"unit": "Wh", "days": [{"made": 7, "used": 5, "faults": 2, "cost": 3}]}, "7 Wh, 5 Wh, 2, 3"),
        ({"unit": "Wh", "made": 7, "sold": 5, "faults": 2, "cost": 3}, "7 Wh, 5 Wh, 2, 3"),
        ({"unit": "celsius", "days": [{"noon": 7, "wind": 5}]}, "7, 5"),
        ({"unit": "t", "made": 7, "total": 9}, "7 t, 9 t"),
        ({"wind_speed_ms": 7, "litresPer100Km": 9}, "7 m/s, 9"),
        ({"currency": "EUR", "break_even_minor": 700, "injuries_minor": 9}, "7 EUR, 9"),
        ({"currency": "EUR", "days_1_30": 7}, "7 EUR"),
        ({"made": 42, "tried": 86, "made_pct": 0.488}, "42, 86, 48.8 %"),
        ({"made": 42, "tried": 8600, "made_pct": 0.488}, "42, 8600, 0.488 %"),
        ({"made": 1, "tried": 2, "late_pct": 0.5}, "1, 2, 0.5 %"),
        ({"currency": "EUR", "rows": [{"hours": 4, "rate": 80, "amount": 320}]}, "4 hours, 80 EUR, 320 EUR"),
        ({"currency": "EUR", "rows": [{"years": 4, "rate": 8, "amount": 320}]}, "4 years, 8, 320 EUR"),
        ({"header": ["desk", "loans"], "rows": [["Quay", 7]], "summary": ["Total", 7]}, "7, 7"),
        ({"wait": "6300s", "intro_apr": 21.5, "cash_apr": 0.3}, "6300 seconds, 21.5 %, 0.3"),
        ({"unit": "EUR", "north": 7, "south": 9}, "7 EUR, 9 EUR"),
        ({"unit": "EUR", "fee": 7, "staff": 9}, "7 EUR, 9"),
        ({"unit": "m", "level": 7}, "7 m"),
        ({"unit": "mm", "north": 7, "south": 9}, "7 mm, 9 mm"),
        ({"gas_p_per_kwh": 7}, "7 pence"),
        ({"unit": "per thousand", "value": 7}, "7 per thousand"),
        ({"currency": "GBp", "price": 125.5}, "1.255 GBP"),
        ({"currency": "EUR", "fraction_digits": 2, "amount": 12.5}, "2, 12.5 EUR"),
        ({"currency": "EUR", "divisor": 12, "fee": 600}, "12, 600 EUR"),
        (
            {"currency": "EUR", "exponent": 2, "fee": 700, "was": {"currency": "SEK", "fee": 9}},
            "7 EUR, 9 SEK",
        ),
        ({"unit": "$M", "revenue": 5, "arpu": 12, "avg_fee": 8}, "5000000 USD, 12 USD, 8 USD"),
        ({"object": "bucket", "amount": {"value": 6, "currency": "usd"}}, "6 USD"),
        ({"currency": "EUR", "total": 50, "lines": {"total": 2}}, "50 EUR, 2"),
        ({"yes": 7, "no": 5}, "7, 5"),
        ({"no": 5, "last4": "4410", "phone": 5550123, "loans": 7}, "7"),
        ({"page": 2, "limit": 50, "loans": 7}, "7"),
        ({"ok": 1, "status_code": 200, "loans": 7}, "7"),
    ],
)
def test_values_and_their_units(data, expected):
    assert ", ".join(each.partition(" |")[0] for each in figures(data) if each[0] != "N") == expected


def cells(*values):
    return [{"value": value} for value in values]


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        ([{"kind": "refund", "fee": 5}], ["5 | fee | refund"]),
        (
            {"fees_this_week": 5, "fees_last_week": 4},
            ["5 | fees | this week", "4 | fees | prior period, last week"],
        ),
        ({"fees_last_week": 4}, ["4 | fees last week"]),
        ({"fees": 5, "previous_run": {"fees": 4}}, ["5 | fees", "4 | fees | prior period"]),
        (
            {"open": 5, "previousScan": 4, "late": 90},
            ["5 | open", "4 | open | prior period", "90 | late"],
        ),
        (
            [{"floor": 1, "desks": 9}, {"floor": 2, "desks": 7}],
            ["1 | floor | floor 1", "9 | desks | floor 1", "2 | floor | floor 2", "7 | desks | floor 2"],
        ),
        ({"date": "20260304", "loans": 7}, ["7 | loans | 2026-03-04"]),
        ({"month": 202603, "loans": 7}, ["7 | loans | 2026-03"]),
        ({"o": 2, "h": 3}, ["2 | open", "3 | high"]),
        ({"fee": {"$numberDecimal": "7.5"}, "tax": {"raw": 2, "fmt": "2.00"}}, ["7.5 | fee", "2 | tax"]),
        ({"Loans": {"id": "a", "type": "number", "number": 7}}, ["7 | Loans"]),
        (
            [{"metric": {"__name__": "wait_seconds", "job": "api"}, "value": [1790000000, "0.5"]}],
            ["0.5 seconds | wait | api"],
        ),
        (
            {"code": {"coding": [{"code": "8480-6", "display": "Systolic"}]}, "value": 9, "unit": "mm[Hg]"},
            ["9 mmHg | Systolic"],
        ),
        ({"indicator": {"id": "X.1", "value": "Loans"}, "date": "2025", "value": 7}, ["7 | Loans | 2025"]),
        (
            {
                "Columns": {"Column": [{"ColTitle": "Account"}, {"ColTitle": "Mar 2026"}]},
                "Rows": {"Row": [{"Rows": {"Row": [{"ColData": cells("Rent", "300.00")}]}}]},
            },
            ["300 | 2026-03 | Rent"],
        ),
        (
            {"Rows": [{"Cells": cells("branch", "loans")}, {"Cells": cells("Quay", "7")}]},
            ["7 | loans | Quay"],
        ),
        (
            {
                "label": "Loans",
                "id": ["branch", "time"],
                "dimension": {
                    "branch": {"category": {"index": {"M": 1, "Q": 0}, "label": {"M": "Mill", "Q": "Quay"}}},
                    "time": {"category": {"index": ["2024", "2025"]}},
                },
                "value": {"1": 7, "2": 9},
            },
            ["7 | 2025 | Loans, Quay", "9 | 2024 | Loans, Mill"],
        ),
        (
            {
                "dataSets": [{"series": {"0": {"attributes": [0], "observations": {"1": [7]}}}}],
                "structure": {
                    "dimensions": {
                        "series": [{"id": "MEASURE", "values": [{"id": "L", "name": "Loans"}]}],
                        "observation": [{"id": "TIME_PERIOD", "values": [{"id": "2024"}, {"id": "2025"}]}],
                    },
                    "attributes": {"series": [{"id": "UNIT_MULT", "values": [{"id": "3"}]}]},
                },
            },
            ["7000 | Loans | 2025"],
        ),
    ],
)
def test_the_conventions_of_services(data, expected):
    assert figures(data) == expected


@pytest.mark.parametrize(
    ("fields", "period"),
    [
        ({"date": "2026-03-04"}, "2026-03-04"),
        ({"month": "2026-03-01T00:00:00Z"}, "2026-03"),
        ({"period": "Q3 2026"}, "2026-Q3"),
        ({"year": 2026, "month": 3}, "2026-03"),
        ({"year": "2026", "month": "March"}, "2026-03"),
        ({"week_start": "2026-03-02"}, "2026-W10"),
        ({"week_start": "2026-03-01"}, "2026-03-01 to 2026-03-07"),
        ({"week_ending": "2026-03-08"}, "2026-W10"),
        ({"timestamp": 1772582400}, "2026-03-04"),
        ({"range": {"start": "2026-01-01", "end": "2026-03-31"}}, "2026-Q1"),
        ({"TimePeriod": {"Start": "2026-02-01", "End": "2026-03-01"}}, "2026-02"),
        ({"from": "2026-03-04T00:00:00Z", "to": "2026-03-05T00:00:00Z"}, "2026-03-04"),
        ({"expires_at": "2026-03-04"}, None),
    ],
)
def test_periods(fields, period):
    assert data_facts({**fields, "loans": 5})["loans"].period == period


@pytest.mark.parametrize(
    "data",
    [
        {"period": "Q1 FY2026", "loans": 5},
        {"fiscal_year": 2026, "quarter": "Q1", "loans": 5},
        {"loans_q1_fy2026": 5},
    ],
)
def test_a_fiscal_calendar(data):
    assert [fact.period for fact in data_facts(data, fiscal_year_end=3)] == ["2025-Q2"]


def test_an_earlier_figure_is_an_actual_of_its_own_period():
    data = {"period": "2026-01", "current": {"loans": 5}, "previous": {"loans": 4}, "loans_last_year": 3}
    assert figures(data) == ["5 | loans | 2026-01", "4 | loans | 2025-12", "3 | loans | 2025-01"]
    assert data_facts(data).period == "2026-01"


@pytest.mark.parametrize(
    ("days", "periods"),
    [
        (["2026-01-01", "2026-02-01"], ["2026-01", "2026-02"]),
        (["2026-01-01", "2026-04-01"], ["2026-Q1", "2026-Q2"]),
        (["2026-01-01", "2026-01-02"], ["2026-01-01", "2026-01-02"]),
    ],
)
def test_a_series_shows_how_long_its_periods_are(days, periods):
    facts = data_facts([{"date": day, "loans": 5} for day in days])
    assert [fact.period for fact in facts if fact.label == "loans"] == periods


ROWS = [{"branch_name": "Quay", "loans": 120}, {"branch_name": "Mill", "loans": 98}]
Branch = dataclasses.make_dataclass("Branch", ["branch_name", "loans"])
Model = pydantic.create_model("Model", branch_name=str, loans=int)


@pytest.mark.parametrize(
    "data",
    [
        ROWS,
        {"data": {"items": ROWS}, "status": "ok", "next_page": "https://example.com/2"},
        {"columns": ["branch_name", "loans"], "rows": [["Quay", 120], ["Mill", 98]]},
        {"columns": [{"name": "branch_name"}, {"name": "loans"}], "data": [["Quay", "120"], ["Mill", "98"]]},
        [["branch_name", "loans"], ["Quay", 120], ["Mill", 98]],
        {
            "resultSetMetaData": {"rowType": [{"name": "branch_name"}, {"name": "loans"}]},
            "data": [["Quay", "120"], ["Mill", "98"]],
        },
        pandas.DataFrame(ROWS),
        pandas.DataFrame(ROWS).to_dict(),
        pandas.DataFrame(ROWS).to_dict("list"),
        pandas.DataFrame(ROWS).to_dict("index"),
        pandas.DataFrame(ROWS).to_dict("split"),
        pandas.DataFrame(ROWS).to_string(),
        [Branch(**row) for row in ROWS],
        tuple(Model(**row) for row in ROWS),
        json.dumps(ROWS),
        str(ROWS),
        {"result": json.dumps(json.dumps(ROWS))[1:-1].replace('\\"', '"')},
        "\n".join(map(json.dumps, ROWS)),
        f"I found these:\n```json\n{json.dumps(ROWS, indent=2)}\n```",
        json.dumps([*ROWS, ROWS[0]])[:-20],
        "branch_name,loans\r\nQuay,120\r\nMill,98\r\n",
        "branch_name\tloans\nQuay\t120\nMill\t98",
        "| branch_name | loans |\n|:--|--:|\n| Quay | 120 |\n| Mill | 98 |",
        " branch_name | loans\n-------------+------\n Quay        |   120\n Mill        |    98",
    ],
    ids=lambda data: type(data).__name__,
)
def test_each_way_to_write_a_table_gives_the_same_facts(data):
    facts = data_facts(data)
    assert list(map(described, facts)) == ["2 | results", "120 | loans | Quay", "98 | loans | Mill"]
    assert [fact.origin.row for fact in facts] == [None, 1, 2]


def test_a_fact_has_its_path_and_a_list_its_length():
    facts = data_facts({"late": {"loans": [{"title": "Emma"}, {"title": "Kim", "fine": 2}]}}, "a.json")
    assert list(map(described, facts)) == [
        "2 | loans | late",
        "None | loans | late, Emma",
        "2 | fine | late, loans, Kim",
    ]
    assert facts["late.loans[1].fine"].origin == ("a.json", "late.loans", "late.loans[1].fine", "", 2)
    assert data_facts({"columns": ["a", "b"], "rows": [["x", 5]]})["rows[0][1]"].value == 5


def test_the_length_of_a_list_of_figures_is_not_their_measure():
    assert figures({"fines": [4, 6]}) == ["4 | fines", "6 | fines"]
    assert data_facts({"fines": [4, 6]})["len(fines)"].label == "results"


def test_a_row_of_totals_is_no_record():
    *_, total = data_facts([*ROWS, {"branch_name": "Total", "loans": 218}])
    assert (described(total), total.origin.row) == ("218 | loans", None)


@pytest.mark.parametrize(
    ("data", "passages"),
    [
        ({"hours": {"Monday": "9:00-17:30"}}, ["hours Monday: 9:00-17:30"]),
        ({"name": "Quay", "delivery": "3-5 working days"}, ["Quay delivery: 3-5 working days"]),
        ({"loan_length": "two weeks", "colour": "red", "code": "B12"}, ["loan length: two weeks"]),
        ({"closes_at": datetime.datetime(2026, 3, 4, 17, 30)}, ["closes at: 2026-03-04 17:30"]),
        ({"year_built": 1998}, ["year built: 1998"]),
        ('We lent 5, as follows: {"a": 5} and no more.', ["We lent 5, as follows:\n\n and no more."]),
        ("Fines: 1,204\nFees: 1,100", ["Fines: 1,204\nFees: 1,100"]),
        ("In May, 12\nIn June, 14", ["In May, 12\nIn June, 14"]),
        ("[1] We lent 5 books.", ["[1] We lent 5 books."]),
    ],
)
def test_other_strings_are_passages(data, passages):
    assert [passage.text for passage in data_facts(data).passages] == passages


def test_a_table_with_headings_for_people_takes_its_scale_from_the_line_above():
    facts = data_facts(
        "Grants (in thousands of dollars)\n\n| | 2025 |\n|---|---|\n| Books | 1,207 |\n| Music | 31 |"
    )
    assert [(fact.value, fact.period) for fact in facts] == [(1_207_000, "2025"), (31_000, "2025")]


def test_a_cell_in_words_stays_evidence():
    facts = data_facts(
        "| Plan | Fee | Delivery |\n|-|-|-|\n| Basic | $5 | 3 to 5 days |\n| Plus | $9 | next day |"
    )
    assert {fact.value for fact in facts} >= {5, 9}
    assert [passage.text for passage in facts.passages] == ["Basic Delivery: 3 to 5 days"]


def nested(depth):
    return {"a": nested(depth - 1)} if depth else 1


def circular():
    data = []
    data.append(data)
    return data


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (nested(65), "over 64 levels"),
        (circular(), "over 64 levels"),
        ('{"a": ' * 5000, "over 64 levels"),
        ([[0] * 100] * 100, "over 5,000 values"),
        ({"a": object()}, "is not JSON data"),
    ],
    ids=["deep", "circular", "deep text", "large", "object"],
)
def test_limits(data, cause, monkeypatch):
    monkeypatch.setattr(shapes, "MAX_VALUES", 5000)
    with pytest.raises(InputError, match=cause):
        data_facts(data)
    assert len(data_facts(nested(64))) == 1


KEYS = "date month year from to unit units currency name id columns rows total previous fee_cents ci metric 0"
KEYS += " scale divisor exponent code type Rows Cells value dimension dataSets last_week d1"
TEXTS = '2026-03-01|0001-01-01|9999-12-31|2026-02-30|usd|kg|weekly|total|12|1e99|5%|a,b\n1,2|{"a": 1}| '
JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.sampled_from(TEXTS.split("|"))
    | st.text(max_size=8),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(KEYS.split()) | st.text(max_size=4), inner, max_size=5)
    ),
    max_leaves=20,
)


@given(JSON)
def test_any_json_gives_facts_that_can_be_saved(data):
    facts = data_facts(data)
    assert FactSet.from_dict(facts.to_dict()) == facts


@given(
    st.recursive(
        st.decimals("0.001", "0.999", places=3),
        lambda inner: (
            st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["a", "fee", "rows"]), inner)
        ),
        max_leaves=15,
    )
)
def test_no_number_is_lost_or_made_up(data):
    def numbers(item):
        items = item.values() if isinstance(item, dict) else item
        return [item] if isinstance(item, Decimal) else [number for each in items for number in numbers(each)]

    found = [fact.value for fact in data_facts(data) if not fact.name.startswith("len(")]
    assert sorted(found) == sorted(numbers(data))
